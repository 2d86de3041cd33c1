package supervisor_test

import (
	"os"
	"path/filepath"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/paths"
)

// give adds a folder with some files to those of the story's jobs.
func (s *story) give(name string, change bool, content files) *story {
	other := s.beside(s.NewFolder(name))
	other.save(content)
	s.more = append(s.more, paths.Extra{Path: other.Folder, Change: change})
	return other
}

func TestAMoveBetweenTwoFoldersIsAMoveAndIsUndone(t *testing.T) {
	for name, adjust := range map[string]func(*story){"fenced": needsFence, "unfenced": noFence} {
		t.Run(name, func(t *testing.T) {
			s := newStory(t, files{"ledger.txt": "ledger"}, adjust)
			inbox := s.give("Inbox", true, files{"scan.pdf": "scan", "old.txt": "old", "todo.txt": "a"})
			before, theirs := s.snapshot(), inbox.snapshot()
			s.start(plan("File", "Note"), task(1, shell("mv ../Inbox/scan.pdf filed.pdf && rm ../Inbox/old.txt")),
				task(2, read(inbox.path("todo.txt")), do(agenttest.Use("Write", agenttest.Input{"file_path": inbox.path("todo.txt"), "content": "b"}))))
			view := s.ends(tracker.Done)
			s.heard("may read and change the folder")
			s.lists(s.receipt(1).Changes, "moved ↗ Inbox/scan.pdf filed.pdf", "deleted ↗ Inbox/old.txt")
			s.lists(s.receipt(2).Changes, "changed ↗ Inbox/todo.txt")
			s.equal("elsewhere, and by others", []any{view.All.Elsewhere, view.Foreign.Any()}, []any{[]string(nil), false})
			lost, err := s.app.Copies.LastCopies(view.ID)
			s.must(err)
			s.equal("last copies", lost, []string{"↗ Inbox/old.txt", "↗ Inbox/todo.txt"})

			s.restart()
			s.goBack(s.only(1))
			inbox.holds(files{"scan.pdf": "scan", "old.txt": "old", "todo.txt": "b"})
			s.goBack(wholeJob)
			s.equal("both folders", []files{s.snapshot(), inbox.snapshot()}, []files{before, theirs})
			s.followUp()
			s.ends(tracker.Unfinished)
			s.heard(inbox.path("old.txt"))
		})
	}
}

func TestAFolderToReadIsReadUnaskedAndNeverChanged(t *testing.T) {
	s := newStory(t, nil, needsFence)
	statements, inbox := s.give("Statements", false, files{"bank.csv": "12 buns"}), s.give("Inbox", true, files{"a.txt": "a"})
	s.start(read(statements.path("bank.csv")), shell("cp ../Statements/bank.csv . ; rm ../Statements/bank.csv; mv ../Inbox away; mv $PWD ../Inbox/; mkdir '↗ Inbox'; true"))
	s.lists(s.ends(tracker.Done).All, "added bank.csv")
	s.heard("12 buns")
	statements.holds(files{"bank.csv": "12 buns"})
	inbox.holds(files{"a.txt": "a"})
}

func TestJobsThatShareAFurtherFolderTakeTurns(t *testing.T) {
	s, gate := newStory(t, nil), make(chan struct{})
	other := s.give("Inbox", true, nil)
	s.start(think(gate, say("Filed.")))
	s.thinking()
	other.start(write("b.txt", "b"))
	other.until("it is queued", func(v *job.View) bool { return v.Phase() == tracker.PhaseQueued })
	close(gate)
	s.lists(s.ends(tracker.Done).All)
	other.lists(other.ends(tracker.Done).All, "added b.txt")
}

func TestAFolderIsAddedLaterAndThenGoesMissing(t *testing.T) {
	s := newStory(t, files{"a.txt": "a"})
	s.start(write("b.txt", "b"))
	s.ends(tracker.Done)
	inbox := s.give("Inbox", true, files{"scan.pdf": "scan"})
	s.fails(s.job.SetMore([]paths.Extra{{Path: s.NewFolder("project/inner"), Change: true}}), paths.ErrOverlap)
	s.must(os.Remove(s.path("inner")))
	s.fails(s.job.SetMore([]paths.Extra{{Path: s.Home}}), paths.ErrTooWide)
	s.must(s.job.SetMore(s.more))
	s.fails(s.job.SetMore(nil), job.ErrFolderKept)
	s.followUp(shell("mv ../Inbox/scan.pdf ."))
	view := s.ends(tracker.Done)
	s.heard("may read and change the folder")
	s.lists(view.All, "added b.txt", "moved ↗ Inbox/scan.pdf scan.pdf")
	s.lists(view.Foreign)

	renamed := s.beside(filepath.Join(s.Home, "Post"))
	s.must(os.Rename(inbox.Folder, renamed.Folder))
	_, err := s.job.Preview(wholeJob)
	s.fails(err, paths.ErrFolderGone)
	s.must(s.job.Relocate(renamed.Folder))
	s.goBack(wholeJob)
	s.holds(files{"a.txt": "a"})
	renamed.holds(files{"scan.pdf": "scan"})
}

func TestAMoveBetweenTwoDisksIsUndone(t *testing.T) {
	s := newStory(t, nil, needsFence)
	stick, err := os.MkdirTemp("/dev/shm", "stick")
	if err != nil {
		t.Skip("it needs a second disk")
	}
	t.Cleanup(func() { _ = os.RemoveAll(stick) })
	s.save(files{"photo.jpg": "photo"})
	s.more = []paths.Extra{{Path: stick, Change: true}}
	before := s.snapshot()
	s.start(shell("mv photo.jpg " + stick))
	s.lists(s.ends(tracker.Done).All, "moved photo.jpg ↗ "+filepath.Base(stick)+"/photo.jpg")
	s.goBack(wholeJob)
	s.equal("the folder", s.snapshot(), before)
	s.beside(stick).holds(files{})
}
