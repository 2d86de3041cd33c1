package supervisor_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/undo"
)

var reversal = tracker.Target{Reach: tracker.Reversal}

func (s *story) fails(err, want error) {
	s.Helper()
	if !errors.Is(err, want) {
		s.Fatalf("got error %v, want %v\n%s", err, want, s.dump())
	}
}

// deletedTwo is a job that has deleted a.txt and b.txt.
func deletedTwo(t *testing.T) *story {
	s := newStory(t, files{"a.txt": "a", "b.txt": "b"})
	s.start(plan("Tidy"), task(1, shell("rm a.txt b.txt")))
	s.ends(tracker.Done)
	return s
}

func TestGoingBackCanBeUndoneAndClaudeIsTold(t *testing.T) {
	s := deletedTwo(t)
	s.goBack(wholeJob)
	s.ends(tracker.Undone)
	s.goBack(reversal)
	s.holds(files{})
	s.ends(tracker.Done)

	s.goBack(tracker.Target{Reach: tracker.SomeFiles, Task: s.key(1), Paths: []string{"a.txt"}})
	s.holds(files{"a.txt": "a"})
	s.ends(tracker.Done)
	s.goBack(s.before(1))
	s.followUp(say("I see."))
	s.equal("untold", s.ends(tracker.Unfinished).Untold, 0)
	s.heard("- a.txt\n- b.txt")
	s.heard("- #1 Tidy")
}

func TestAJobThatChangedNothingCanBeUndone(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Look", "Never begun"), task(1, shell("ls")), say("Bye"), say("Really"))
	s.ends(tracker.Unfinished)
	s.goBack(s.before(2))
	s.equal("done", s.job.View().Counts.Done, 1)
	s.goBack(wholeJob)
	s.equal("done", s.ends(tracker.Undone).Counts.Done, 0)
	s.goBack(reversal)
	s.equal("done", s.ends(tracker.Unfinished).Counts.Done, 1)
}

func TestKeepingEveryFileUndoesNothing(t *testing.T) {
	s := deletedTwo(t)
	_, err := s.job.GoBack(wholeJob, undo.Choices{Leave: map[string]bool{"a.txt": true, "b.txt": true}})
	s.must(err)
	s.goBack(tracker.Target{Reach: tracker.SomeFiles})
	s.holds(files{})
	s.ends(tracker.Done)
}

func TestGoingBackStopsTheJobFirst(t *testing.T) {
	s := newStory(t, nil, allowShell)
	s.start(background("while true; do date >> log.txt; sleep 0.01; done"), think(make(chan struct{}), say("Never")))
	s.thinking()
	s.eventually("the log is there", func() bool { return s.exists("log.txt") })
	s.goBack(wholeJob)
	s.ends(tracker.Undone)
	s.must(s.app.Close())
	s.holds(files{})
}

func TestANameThatIsNotUTF8ComesBackAfterARestart(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux allows such names")
	}
	s := newStory(t, files{"caf\xe9/men\xfa\xfa.txt": "menu", "other.txt": "other"})
	s.start(shell("rm -rf caf* other.txt"))
	s.ends(tracker.Done)
	s.restart()
	listed := s.job.View().All.Net().Files
	s.goBack(tracker.Target{Reach: tracker.SomeFiles, Paths: []string{listed[len(listed)-1].Path}})
	s.holds(files{"caf\xe9/men\xfa\xfa.txt": "menu"})
}

// meddling goes back, and runs meddle between the plan and the first write.
func (s *story) meddling(target tracker.Target, meddle func()) undo.Result {
	s.Helper()
	var reopened atomic.Pointer[job.Job]
	once := sync.OnceFunc(meddle)
	s.config.Changed = func() {
		if j := reopened.Load(); j != nil && j.View().Restoring != nil {
			once()
		}
	}
	s.restart()
	reopened.Store(s.job)
	restored, err := s.job.GoBack(target, undo.Choices{})
	s.must(err)
	return restored
}

// interrupt quits the app, and leaves a restore of the whole job that was cut short before its first write.
func (s *story) interrupt() {
	s.Helper()
	s.must(s.app.Close())
	intent := s.job.View().Aim(wholeJob)
	s.must(s.history().Append(history.Summarise(s.job.ID, "", s.job.View().Job), []tracker.Record{{At: time.Now(), Event: intent}}))
	store, err := checkpoint.Open(filepath.Join(s.config.Data, "checkpoints"), checkpoint.Limits{})
	s.must(err)
	journal, err := store.Journal(s.job.ID, s.Folder)
	s.must(err)
	ctx, cancel := context.WithCancel(s.Context())
	defer cancel()
	plan, err := journal.Preview(ctx, checkpoint.Selection{From: 1, Role: func(int, checkpoint.Change) checkpoint.Role { return checkpoint.Take }})
	s.must(err)
	_, err = journal.Apply(ctx, plan, func(checkpoint.Item) bool { cancel(); return true })
	s.fails(err, context.Canceled)
	s.must(journal.Close())
}

func TestARestoreThatFailsForOneFileIsRetried(t *testing.T) {
	s := deletedTwo(t)
	inTheWay := func() { _ = os.MkdirAll(s.path("b.txt/held"), 0o700) }
	restored := s.meddling(wholeJob, inTheWay)
	s.equal("failed", restored.Failed[0].Path, "b.txt")
	s.ends(tracker.Done)

	s.must(os.RemoveAll(s.path("b.txt")))
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a", "b.txt": "b"})
	s.equal("done", s.ends(tracker.Undone).Counts.Done, 0)

	// Undoing it takes back both tries, and can itself need a second.
	restored = s.meddling(reversal, func() { _ = os.WriteFile(s.path("b.txt"), []byte("mine"), 0o600) })
	s.equal("failed", restored.Failed[0].Path, "b.txt")
	s.holds(files{"b.txt": "mine"})
	_, err := s.job.GoBack(reversal, undo.Choices{Overwrite: map[string]bool{"b.txt": true}})
	s.must(err)
	s.holds(files{})
	s.equal("done", s.ends(tracker.Done).Counts.Done, 1)
}

func TestAnInterruptedRestoreIsFinishedOrReverted(t *testing.T) {
	for name, finish := range map[string]bool{"finished": true, "reverted": false} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, nil)
			s.start(plan("Write"), task(1, write("a.txt", "a"), write("b.txt", "b")))
			s.ends(tracker.Done)
			s.interrupt()
			s.must(os.Remove(s.path("a.txt"))) // It had come this far.

			s.restart()
			interrupted, err := s.app.Copies.Interrupted()
			s.must(err)
			s.equal("interrupted", interrupted, []string{s.job.ID})
			_, err = s.job.GoBack(wholeJob, undo.Choices{})
			s.fails(err, checkpoint.ErrInterrupted)
			s.fails(s.job.Send(message.Message{Text: "More"}), checkpoint.ErrInterrupted)
			_, err = s.job.Mend(finish)
			s.must(err)
			if finish {
				s.holds(files{})
				s.ends(tracker.Undone)
			} else {
				s.holds(files{"a.txt": "a", "b.txt": "b"})
				s.ends(tracker.Done)
			}
			s.equal("restoring", s.job.View().GoingBack || s.job.View().Restoring != nil, false)
		})
	}
}

func TestARestoreThatNeverBeganNeedsNoMending(t *testing.T) {
	s := deletedTwo(t)
	announced := tracker.Record{At: time.Now(), Event: tracker.GoingBack{Reach: tracker.WholeJob, Tasks: []tracker.Key{s.key(1)}}}
	s.must(s.history().Append(history.Summarise(s.job.ID, "", s.job.View().Job), []tracker.Record{announced}))
	s.restart()
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a", "b.txt": "b"})
}

func TestLastCopiesAreOnlyFreedWhenThePersonAgrees(t *testing.T) {
	s := deletedTwo(t)
	var held []string
	s.eventually("the job is named", func() bool { held, _ = s.app.Copies.FreeSpace(); return len(held) > 0 })
	s.equal("held", held, []string{s.job.ID})
	last, err := s.app.Copies.LastCopies(s.job.ID)
	s.must(err)
	s.equal("last copies", last, []string{"a.txt", "b.txt"})
	s.must(s.app.Copies.FreeJobs(held))
	s.eventually("the job knows", func() bool { return s.job.View().FreedSteps > 0 })
	_, err = s.job.GoBack(wholeJob, undo.Choices{})
	s.fails(err, undo.ErrFreed)
	s.lists(s.receipt(1).Changes, "deleted a.txt", "deleted b.txt")

	s.followUp(plan("Write"), task(2, write("c.txt", "c")))
	s.ends(tracker.Done)
	s.goBack(s.before(2))
	s.holds(files{})
}

func TestTheCapFreesOldJobsAndSparesTheLatest(t *testing.T) {
	s := newStory(t, nil, allowShell, func(s *story) { s.config.Limits.DiskCap = 1 << 20 })
	fill := shell("head -c 450000 /dev/urandom > noise")
	s.start(fill)
	s.ends(tracker.Done)
	s.job.Release()
	next := s.beside(s.NewFolder("next"))
	next.start(fill)
	next.ends(tracker.Done)
	s.eventually("there is room again", func() bool { used, most, _ := s.app.Copies.DiskUsed(); return used <= most/4*3 })
	next.goBack(wholeJob)
	next.holds(files{})
	s.reopen(s.job.ID)
	_, err := s.job.Preview(wholeJob)
	s.fails(err, undo.ErrFreed)
}

func TestDeletingAJobLeavesItsFolder(t *testing.T) {
	s := newStory(t, nil)
	s.start(write("a.txt", "Croissant"), think(make(chan struct{}), say("Never")))
	s.thinking()
	s.must(s.job.Delete())
	s.holds(files{"a.txt": "Croissant"})
	s.equal("listed", len(s.app.Jobs.Jobs().Live)+len(s.app.Jobs.Jobs().Earlier), 0)
	s.fails(s.job.Send(message.Message{Text: "More"}), history.ErrNoJob)
	_, _, err := s.app.Jobs.Stored(s.job.ID)
	s.fails(err, history.ErrNoJob)
}

func TestASecondSupervisorGoesBackOnlyWhenTheFirstIsIdle(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"})
	gate := make(chan struct{})
	s.start(plan("Tidy"), task(1, shell("rm a.txt")), think(gate, say("Bye")))
	s.thinking()
	second := s.beside(s.Folder)
	second.app = s.open()
	_, err := second.app.Jobs.Job("last")
	s.fails(err, history.ErrInUse)
	_, stored, err := second.app.Jobs.Stored("last")
	s.must(err)
	s.equal("as reported", stored.Outcome, tracker.Running)
	close(gate)
	s.ends(tracker.Done)

	other := s.beside(s.Folder)
	other.start(think(make(chan struct{}), say("Never")))
	other.thinking()
	second.reopen(s.job.ID)
	_, err = second.job.GoBack(wholeJob, undo.Choices{})
	s.fails(err, job.ErrFolderBusy)
	other.stop()
	second.goBack(wholeJob)
	s.holds(files{"a.txt": "a"})

	s.followUp(say("I see."))
	s.ends(tracker.Unfinished)
	s.equal("Claude was told", strings.Contains(s.Requests()[len(s.Requests())-1].Text, "- a.txt"), true)
}
