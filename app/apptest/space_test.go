package apptest_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"tickmark/app/apptest"
	"tickmark/tracker/history"
)

func TestDeletingAJobNamesItsLastCopiesAndLeavesTheFolder(t *testing.T) {
	s := tidy(t)
	s.Menu("Delete…")
	s.See("last copies of 3 files", "photos/cake.jpg", "prices.txt")
	s.Click("Delete")
	s.See("Your jobs will be listed here.")
	s.Holds(tidied())
}

func freeSpace(s *apptest.Story) {
	s.Menu("Settings…")
	s.ScrollToEnd("Free space…")
	s.Click("Free space…")
	s.Click("Free space")
}

func TestFreeingSpaceAsksBeforeALastCopyGoes(t *testing.T) {
	s := tidy(t)
	s.Open()
	freeSpace(s)
	s.See("Free the rest too?", "cake.jpg")
	s.Click("Free them too")
	s.Click("Close")
	s.Click("Tidy up")
	s.See("going back is no longer possible", "2 files deleted")
	s.SeeNo("Undo the job…")
}

func TestWorkAfterFreeingSpaceCanBeTakenBack(t *testing.T) {
	s := apptest.Begin(t, script{
		"First":  {do(write("a.txt", "a"))},
		"Second": {do(create("Write b", "")), do(start("1"), write("b.txt", "b"), finish("1")), do(say("Both."))},
	})
	s.Start("First")
	s.See("Claude has finished")
	s.Open()
	freeSpace(s)
	s.Click("Close")
	s.Click("First")
	s.See("going back is no longer possible")
	s.Send("Second")
	s.See("Both.", "only its later tasks can be taken back")
	s.Click("Undo this task…")
	s.Click("Undo this task")
	s.See("Undone")
	s.Holds(files{"a.txt": "a"})
}

func TestCopiesCanBeFreedAfterTheHistoryWasSetAside(t *testing.T) {
	s := tidy(t)
	s.Close()
	if err := os.Remove(filepath.Join(s.Config.Backend.Data, history.FileName)); err != nil {
		t.Fatal(err)
	}
	s.Open()
	freeSpace(s)
	s.See("Free the rest too?", "cake.jpg")
	s.Click("Free them too")
	s.See("Appearance")
	if packs, err := os.ReadDir(filepath.Join(s.Config.Backend.Data, "checkpoints", "packs")); err != nil || len(packs) > 0 {
		t.Errorf("%d packs are left: %v", len(packs), err)
	}
}

func TestTheCopiesOfAFolderThatWasOnlyChosenAreFreed(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Put(files{"a.txt": "a"})
	clock := withClock(s, time.Now())
	packs := func() []string {
		found, _ := filepath.Glob(filepath.Join(s.Config.Backend.Data, "checkpoints", "packs", "*.pack"))
		return found
	}
	s.See("1 file · a copy is saved")
	first := packs()
	s.ChooseFolder(s.NewFolder("other"))
	s.See("0 files · a copy is saved")
	s.Until("the first folder's copies to go", func() bool {
		clock.Advance(time.Minute)
		return len(first) > 0 && !slices.ContainsFunc(packs(), func(pack string) bool { return slices.Contains(first, pack) })
	})
}
