package supervisor_test

import (
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/paths"
)

func TestFolderNamesAsTyped(t *testing.T) {
	const name = "Café 2026 (コピー) [a]"
	s := newStory(t, nil)
	s = s.beside(s.NewFolder(name))
	address := url.URL{Scheme: "file", Path: "/" + filepath.ToSlash(s.Folder)}
	for _, typed := range []string{s.Folder + " ", `"` + s.Folder + `"`, "~/" + name + "/", "‘" + s.Folder + "’\n", address.String()} {
		folder, err := paths.TypedFolder(typed, s.Home)
		s.must(err)
		s.equal(typed, folder, s.Folder)
	}
	s.save(files{"a.tmp": "a"})
	for typed, want := range map[string]error{" ": paths.ErrNoFolder, s.path("no"): paths.ErrFolderGone, s.path("a.tmp"): paths.ErrNotAFolder} {
		_, err := s.app.Jobs.Start(job.Description{Folder: typed, Options: s.options, Message: message.Message{Text: "Hello"}})
		s.fails(err, want)
	}
	var err error
	s.job, err = s.app.Jobs.Start(job.Description{Folder: "~/" + name + " ", Options: s.options, Message: s.prompt(write("メニュー.txt", "m"), shell("rm *.tmp"))})
	s.must(err)
	s.lists(s.ends(tracker.Done).All, "added メニュー.txt", "deleted a.tmp")
}

func TestClaudeCodeIsFoundHoweverItsPathIsTyped(t *testing.T) {
	s := newStory(t, nil)
	want := filepath.Join(s.Home, "my tools", filepath.Base(s.Claude))
	s.must(os.Mkdir(filepath.Dir(want), 0o700))
	s.must(os.WriteFile(want, []byte("program"), 0o700))
	native := filepath.Join("~", "my tools", filepath.Base(want)) // On Windows it has backslashes.
	for _, typed := range []string{native, " " + want + " \n", `"` + want + `" `, "'~/my tools/claude'", "“~/my tools/”", "~/my tools"} {
		s.app.Claude.Use(typed)
		plan, err := s.app.Claude.Plan(agent.Launch{Folder: s.Folder})
		s.must(err)
		s.equal(typed, plan.Program.Path, want)
	}
}

func TestJobsInOneFolderTakeTurns(t *testing.T) {
	s := newStory(t, files{"inner/keep": ""})
	inner := s.beside(s.path("inner"))
	inner.start(write("early.txt", "e"))
	inner.ends(tracker.Done)
	gate := make(chan struct{})
	s.start(think(gate, write("first.txt", "1")))
	s.thinking()
	inner.followUp(write("second.txt", "2"))
	dropped := s.beside(s.Folder)
	dropped.start(write("never.txt", ""))
	for _, queued := range []*story{inner, dropped} {
		queued.until("it is queued", func(v *job.View) bool { return v.Hold == tracker.HeldInQueue })
	}
	preview, err := inner.job.Preview(wholeJob)
	s.must(err)
	s.equal("a preview while queued", len(preview.Items), 1)
	dropped.stop()
	close(gate)
	s.lists(s.ends(tracker.Done).All, "added first.txt")
	s.lists(inner.ends(tracker.Done).All, "added early.txt", "added second.txt")
	s.equal("the stopped job ran", s.exists("never.txt"), false)
}

func TestAQueuedFollowUpOutlivesItsIdleProcess(t *testing.T) {
	s := newStory(t, nil)
	s.start(shell(nameClaude))
	s.ends(tracker.Done)
	gate, other := make(chan struct{}), s.beside(s.Folder)
	other.start(think(gate, write("first.txt", "1")))
	other.thinking()
	s.followUp(write("second.txt", "2"))
	s.until("it is queued", func(v *job.View) bool { return v.Hold == tracker.HeldInQueue })
	claude, err := os.FindProcess(s.claudesID())
	s.must(err)
	s.must(claude.Kill())
	s.eventually("it is gone", func() bool { return !agenttest.Alive(claude.Pid) })
	close(gate)
	s.ends(tracker.Done)
	s.equal("the follow-up ran", s.exists("second.txt"), true)
}

func TestEightJobsAtOnce(t *testing.T) {
	s := newStory(t, nil)
	s.start(unfenced("sh unanswered.sh"))
	s.asked()
	gate := make(chan struct{})
	var others []*story
	for i := range 7 {
		other := s.beside(s.NewFolder(fmt.Sprint("project", i)))
		other.start(shell(nameClaude), plan("Write"), task(1, think(gate, write(fmt.Sprint(i), "x"))))
		others = append(others, other)
	}
	for _, other := range others {
		other.thinking()
	}
	s.equal("live", len(s.app.Jobs.Jobs().Live), 8)
	claude, err := os.FindProcess(others[0].claudesID())
	s.must(err)
	s.must(claude.Kill())
	close(gate)
	others[0].ends(tracker.Failed)
	for i, other := range others[1:] {
		other.ends(tracker.Done)
		other.lists(other.receipt(1).Changes, fmt.Sprint("added ", i+1))
	}
	s.asked()
}

func TestAnIdleJobGivesUpItsProcessAndResumes(t *testing.T) {
	s := newStory(t, nil, func(s *story) { s.config.IdleAfter = 1 })
	s.start(plan("Bake"), task(1))
	first := s.ends(tracker.Done)
	s.job.Rename("  Sunday\n buns ")
	s.job.Release()
	<-s.job.Done()
	found, err := s.app.Jobs.Search("sunday")
	s.must(err)
	s.equal("found", found, map[string]bool{s.job.ID: true})

	s.reopen(s.job.ID)
	s.followUp(plan("Slice"), task(2))
	view := s.ends(tracker.Done)
	s.equal("the same job", []any{view.Title, view.Conversation, view.Counts.Done}, []any{"Sunday buns", first.Conversation, 2})
	s.equal("remembered", s.told(first.Request), 1)
}
