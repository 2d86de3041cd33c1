package supervisor_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/tracker/undo"
)

// allowShell is a rule of the person's own that lets every command through.
var allowShell = settings(`{"permissions": {"allow": ["Bash"]}}`)

// awaitSignal is a command that waits for signal.
func (s *story) awaitSignal() string {
	return fmt.Sprintf(`touch "$TMPDIR/waiting"; until test -e %s/signal; do sleep 0.02; done`, s.Home)
}

// inScratch returns where a file that a command has put in its $TMPDIR is, or nothing.
func (s *story) inScratch(name string) string {
	for _, dir := range []string{"tickmark-*/scratch", "."} {
		if found, _ := filepath.Glob(filepath.Join(filepath.Dir(s.Home), dir, name)); found != nil {
			return found[0]
		}
	}
	return ""
}

// isWaiting reports whether a command has come to its awaitSignal since it was last asked.
func (s *story) isWaiting() bool { return os.Remove(s.inScratch("waiting")) == nil }

func (s *story) commandWaits() { s.Helper(); s.eventually("the command waits", s.isWaiting) }

func (s *story) signal() { s.Helper(); agenttest.WriteFiles(s.TB, s.Home, files{"signal": ""}) }

func TestGoingBackOverShellChangesIsExact(t *testing.T) {
	s := newStory(t, files{"photos/a.jpg": "A", "photos/é.jpg": "E", "notes.txt": "one\r\ntwo", "list.txt": "flour", ".env": "key", ".gitignore": ".env"})
	s.must(os.Chmod(s.path("notes.txt"), 0o755))
	s.must(os.Mkdir(s.path("photos/empty"), 0o750))
	atStart, gate := s.snapshot(), make(chan struct{})
	s.start(plan("Write", "Tidy"), task(1, write("index.html", "Home")),
		think(gate, task(2, shell("rm -rf photos .env"), shell("mv notes.txt old.txt"), shell("echo sugar > list.txt"))))
	s.thinking()
	afterFirst := s.snapshot()
	close(gate)
	s.ends(tracker.Done)
	s.lists(s.receipt(1).Changes, "added index.html")
	s.lists(s.receipt(2).Changes, "deleted .env", "deleted photos/a.jpg", "deleted photos/é.jpg", "deleted photos/empty",
		"moved notes.txt old.txt", "changed list.txt")

	atEnd := s.snapshot()
	preview, err := s.job.Preview(s.before(1))
	s.must(err)
	s.equal("tasks that go too", preview.Tasks, []tracker.Key{s.key(1), s.key(2)})
	s.equal("after the preview", s.snapshot(), atEnd)
	s.goBack(s.before(2))
	s.equal("before task 2", s.snapshot(), afterFirst)
	s.equal("done", s.ends(tracker.Unfinished).Counts.Done, 1)
	s.goBack(wholeJob)
	s.equal("before the job", s.snapshot(), atStart)
}

func TestTheLastCommandOfATaskStaysWithIt(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, allowShell)
	s.start(plan("One", "Two"), mark(1, "in_progress"), do(
		agenttest.Shell("head -c 60000000 /dev/urandom > slow-to-save", ""),
		agenttest.Update("1", "completed"), agenttest.Update("2", "in_progress"), agenttest.Shell("rm a.txt", ""),
	), mark(2, "completed"))
	s.ends(tracker.Done)
	s.goBack(s.before(2))
	s.equal("both are there", s.exists("slow-to-save") && s.exists("a.txt"), true)
}

func TestScriptsSubagentsAndLooseWork(t *testing.T) {
	s := newStory(t, files{"tidy.sh": "rm old.txt; echo new > new.txt", "old.txt": "old"}, noFence, allowShell)
	atStart, outside := s.snapshot(), s.NewFolder("elsewhere")+"/out.txt"
	helper := s.prompt(write("helper.txt", "h"), shell("rm new.txt"))
	s.start(write("loose.txt", "l"), plan("Script", "Helper", "Both", "At once"),
		task(1, shell("sh tidy.sh"), shell("echo out > "+outside)),
		task(2, do(agenttest.Use("Agent", agenttest.Input{
			"description": "Help", "prompt": helper.Text, "subagent_type": "general-purpose", "run_in_background": false,
		}))),
		task(3, task(4, write("shared.txt", "s"))))
	view := s.ends(tracker.Done)
	s.lists(view.Receipt(tracker.NoTask).Changes, "added loose.txt")
	s.lists(s.receipt(1).Changes, "deleted old.txt", "added new.txt")
	s.equal("outside", s.receipt(1).Elsewhere, []string{outside})
	s.lists(s.receipt(2).Changes, "added helper.txt", "deleted new.txt")
	s.lists(view.Receipt(tracker.SeveralTasks).Changes, "added shared.txt")
	s.lists(view.Foreign)
	s.goBack(wholeJob)
	s.equal("before the job", s.snapshot(), atStart)
}

func TestBackgroundWorkKeepsItsOwnTask(t *testing.T) {
	s := newStory(t, files{"old.txt": "old"}, allowShell)
	later := "sh -c '" + s.awaitSignal() + "; rm old.txt'"
	s.start(plan("Build", "Write"), task(1, background(later)), task(2, write("page.txt", "p")))
	view := s.until("Claude has replied", func(v *job.View) bool { return v.Replied })
	s.equal("the work's task", view.Work[0].Owner, s.key(1))
	s.signal()
	s.ends(tracker.Done)
	s.lists(s.receipt(1).Changes, "deleted old.txt")
	s.lists(s.receipt(2).Changes, "added page.txt")
	s.goBack(wholeJob)
	s.holds(files{"old.txt": "old"})
}

func TestACommandThatTimesOutStaysWatched(t *testing.T) {
	s := newStory(t, files{"old.txt": "old"}, allowShell)
	later := "sh -c '" + s.awaitSignal() + "; rm old.txt'"
	s.start(do(agenttest.Use("Bash", agenttest.Input{"command": later, "timeout": 200})))
	s.until("it goes on in the background", func(v *job.View) bool { return v.Replied && len(v.Work) > 0 })
	s.signal()
	s.lists(s.ends(tracker.Done).All, "deleted old.txt")
}

func TestACommandThatOutlivesItsCallIsStillTheJobs(t *testing.T) {
	s := newStory(t, files{"old.txt": "old"}, allowShell)
	gate := make(chan struct{})
	s.start(shell("("+s.awaitSignal()+"; rm old.txt) > /dev/null 2>&1 &"), think(gate, say("Bye")))
	s.thinking()
	s.signal()
	s.eventually("the file is gone", func() bool { return !s.exists("old.txt") })
	close(gate)
	s.lists(s.ends(tracker.Done).All, "deleted old.txt")
}

func TestThePersonsOwnChangesStay(t *testing.T) {
	s := newStory(t, files{"make.sh": "echo made > made.txt", "both.txt": "first"}, noFence)
	gate := make(chan struct{})
	s.start(plan("Work"), task(1, shell("echo claude > both.txt"), think(gate, shell("sh make.sh"))))
	s.thinking()
	s.save(files{"thinking.txt": "1"})
	close(gate)
	s.asked()
	s.save(files{"asking.txt": "2"})
	s.allow()
	s.ends(tracker.Done)
	s.save(files{"between.txt": "3"})
	s.followUp(shell("touch more.txt"))
	s.lists(s.ends(tracker.Done).Foreign, "added thinking.txt", "added asking.txt", "added between.txt")
	s.save(files{"after.txt": "4", "both.txt": "mine"})

	s.goBack(wholeJob)
	want := files{"make.sh": "echo made > made.txt", "both.txt": "mine", "thinking.txt": "1", "asking.txt": "2", "between.txt": "3", "after.txt": "4"}
	s.holds(want)
	preview, err := s.job.Preview(wholeJob)
	s.must(err)
	s.equal("the conflict", []any{len(preview.Items), preview.Items[0].Path, preview.Items[0].Conflict}, []any{1, "both.txt", true})
	_, err = s.job.GoBack(wholeJob, undo.Choices{Overwrite: map[string]bool{"both.txt": true}})
	s.must(err)
	want["both.txt"] = "first"
	s.holds(want)
}

func TestACacheTagDoesNotHideADeletion(t *testing.T) {
	s := newStory(t, files{"photos/a.jpg": "A"})
	s.start(write("photos/CACHEDIR.TAG", "Signature: 8a477f597d28d172789f06886806bc55"), shell("rm -rf photos"))
	s.ends(tracker.Done)
	s.goBack(wholeJob)
	s.holds(files{"photos/a.jpg": "A"})
}

func TestChecksAndCostPerTask(t *testing.T) {
	s := newStory(t, files{"bin/pytest": "#!/bin/sh\nexit $1\n"}, allowShell)
	s.must(os.Chmod(s.path("bin/pytest"), 0o700))
	s.start(plan("Pass", "Fail", "Hide"),
		task(1, shell("bin/pytest 1"), shell("bin/pytest 0"), shell("ls"), shell("ls")),
		task(2, shell("bin/pytest 1")), task(3, shell("bin/pytest 1 | tail")))
	view := s.ends(tracker.Done)
	s.equal("verdicts", []tracker.Check{s.receipt(1).Check, s.receipt(2).Check, s.receipt(3).Check},
		[]tracker.Check{tracker.CheckPassed, tracker.CheckFailed, tracker.NotChecked})
	var sum float64
	for _, receipt := range view.Receipts() {
		sum += receipt.USD
	}
	s.equal("the receipts add up", math.Abs(sum-view.USD) < 1e-9, true)
	s.equal("more work costs more", s.receipt(1).USD > s.receipt(2).USD && s.receipt(2).USD > 0, true)
}

func TestEarlierVersionsCanBeOpened(t *testing.T) {
	s := newStory(t, files{"list.txt": "flour\n"})
	s.start(shell("echo sugar >> list.txt && cat list.txt"))
	view := s.ends(tracker.Done)
	change := view.All.Net().Files[0]
	path, err := s.app.Copies.Earlier(change)
	s.must(err)
	content, err := os.ReadFile(path)
	s.must(err)
	s.equal("the earlier version", string(content), "flour\n")
	compared, err := s.app.Documents.CompareChange(t.Context(), change)
	s.must(err)
	s.equal("what changed", compared.Changes, []compare.Change{{Unit: compare.Blocks, Op: compare.Added, At: 1, Count: 1}})
	output, err := s.job.Output(view.Entries.At(1).Call.ID)
	s.must(err)
	s.equal("the output", output, "flour\nsugar")
}
