package supervisor_test

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
)

func TestAFrozenClaudeIsEnded(t *testing.T) {
	s := newStory(t, nil, func(s *story) { s.config.StopTimeout = 1 })
	s.app.Claude.Use(agenttest.StandIn(t, agenttest.Print(standInInit), agenttest.Freeze()))
	s.start()
	s.until("it has begun", func(v *job.View) bool { return v.Conversation != "" })
	s.stop()
}

func TestACrashKeepsTheMessage(t *testing.T) {
	s := newStory(t, nil)
	s.app.Claude.Use(agenttest.StandIn(t, agenttest.Stderr("Out of cheese"), agenttest.Exit(3)))
	s.start(write("a.txt", "a"))
	s.equal("ending", s.ends(tracker.Failed).Ending, tracker.Ending{Cause: tracker.ByCrash, Detail: "Out of cheese"})
	s.app.Claude.Use(filepath.Join(s.Home, "missing"))
	s.fails(s.job.Continue(goOn), setup.ErrMissing)
	s.app.Claude.Use(s.Claude)
	s.must(s.job.Continue(goOn))
	s.lists(s.ends(tracker.Done).All, "added a.txt")
}

func TestSignedOut(t *testing.T) {
	s := newStory(t, nil, func(s *story) { s.Rig.Setenv("ANTHROPIC_API_KEY", "") })
	s.must(s.app.Claude.Check())
	s.equal("signed in", s.app.Claude.Readiness().SignedIn, false)
	s.start(write("a.txt", "a"))
	s.equal("fault", s.ends(tracker.Failed).Ending.Fault, agent.FaultSignedOut)

	s.Rig.Setenv("ANTHROPIC_API_KEY", "dummy")
	s.restart()
	s.must(s.job.Continue(goOn))
	s.ends(tracker.Done)
	s.heard(s.job.View().Request)
}

func TestOverloaded(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Bake"), mark(1, "in_progress"), reply{agenttest.Fail(529, "overloaded_error", "Overloaded")})
	s.equal("fault", s.ends(tracker.Failed).Ending.Fault, agent.FaultOverloaded)
	s.must(s.job.Continue(s.prompt(mark(1, "completed"))))
	s.ends(tracker.Done)
}

func TestAForgottenConversationIsRetold(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Bake"), task(1, write("a.txt", "a")), say("The bread is in the oven."))
	s.ends(tracker.Done)
	s.restart()
	s.must(os.RemoveAll(filepath.Join(s.Home, ".claude", "projects")))
	s.followUp(plan("Slice"), task(1, write("b.txt", "b")))
	s.equal("fault", s.ends(tracker.Failed).Ending.Fault, agent.FaultForgotten)
	s.must(s.job.Continue(goOn))
	view := s.ends(tracker.Done)
	s.equal("retold", s.told("You: The bread is in the oven."), 1)
	s.equal("rows", len(view.Rows), 2)
	s.goBack(wholeJob)
	s.holds(files{})
}

func TestAFolderThatIsRenamedInMidJobIsLocated(t *testing.T) {
	s := newStory(t, files{"old.txt": "old"})
	gate := make(chan struct{})
	s.start(shell("rm old.txt"), write("a.txt", "a"), think(gate, write("b.txt", "b")))
	s.thinking()
	s.eventually("the write is on record", func() bool { return len(s.job.View().All.Net().Files) == 2 })
	s.must(os.Rename(s.Folder, s.Folder+" 2"))
	close(gate)
	s.equal("cause", s.ends(tracker.Failed).Ending.Cause, tracker.ByMissingFolder)
	s.equal("made again", s.exists(""), false)
	s.fails(s.job.Send(message.Message{Text: "More"}), paths.ErrFolderGone)
	_, err := s.job.GoBack(wholeJob, undo.Choices{})
	s.fails(err, paths.ErrFolderGone)

	s.Folder += " 2"
	s.must(s.job.Relocate(s.Folder))
	s.followUp(shell("touch c.txt"))
	s.lists(s.ends(tracker.Done).All, "deleted old.txt", "added a.txt", "added c.txt")
	s.goBack(wholeJob)
	s.holds(files{"old.txt": "old"})
}

func TestAFolderThatBecomesReadOnly(t *testing.T) {
	s := deletedTwo(t)
	s.must(os.Chmod(s.Folder, 0o500))
	defer func() { s.must(os.Chmod(s.Folder, 0o700)) }()
	if os.WriteFile(s.path("probe"), nil, 0o600) == nil {
		t.Skip("this user can write to a read-only folder")
	}
	s.followUp(write("c.txt", "c"))
	s.lists(s.ends(tracker.Done).All, "deleted a.txt", "deleted b.txt")
	restored, err := s.job.GoBack(wholeJob, undo.Choices{})
	s.must(err)
	s.equal("failed", len(restored.Failed), 2)
	s.ends(tracker.Done)
	s.must(os.Chmod(s.Folder, 0o700))
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a", "b.txt": "b"})
}

func TestWhatAFailedLookMissedIsStillTheJobs(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"}, allowShell)
	s.start(shell("rm a.txt; " + s.awaitSignal()))
	s.commandWaits()
	store := filepath.Join(s.config.Data, "checkpoints")
	s.must(os.Rename(store, store+" away"))
	s.must(os.WriteFile(store, nil, 0o600))
	s.signal()
	s.equal("trouble", s.ends(tracker.Done).Protection.Trouble, tracker.TroubleOther)
	s.must(s.app.Close())
	s.must(os.Remove(store))
	s.must(os.Rename(store+" away", store))
	s.restart()
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a"})
}

func TestAHistoryThatCannotBeWrittenStopsTheJob(t *testing.T) {
	s := newStory(t, nil)
	db, err := sql.Open("sqlite", filepath.Join(s.config.Data, history.FileName)+"?_pragma=busy_timeout(10000)")
	s.must(err)
	defer func() { s.must(db.Close()) }()
	gate := make(chan struct{})
	s.start(write("a.txt", "a"), think(gate, think(make(chan struct{}), say("Never"))))
	s.thinking()
	_, err = db.Exec(`CREATE TRIGGER no_room BEFORE INSERT ON events BEGIN SELECT raise(FAIL, 'the disk is full'); END`)
	s.must(err)
	close(gate)
	view := s.ends(tracker.Failed)
	s.equal("ending", []any{view.Ending.Cause, view.Unstored != nil}, []any{tracker.ByStorage, true})
	s.equal("a new job is refused", s.tryStart() != nil, true)
	_, err = s.job.GoBack(wholeJob, undo.Choices{})
	s.equal("going back is refused", err != nil, true)

	_, err = db.Exec(`DROP TRIGGER no_room`)
	s.must(err)
	s.eventually("all is stored", func() bool { return s.job.View().Unstored == nil })
	s.restart()
	s.lists(s.ends(tracker.Failed).All, "added a.txt")
	s.goBack(wholeJob)
	s.holds(files{})
}
