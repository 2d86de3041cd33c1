package apptest_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/app/apptest"
)

func tidy(t *testing.T) *apptest.Story {
	t.Helper()
	s := apptest.NewStory(t, tidying)
	s.Put(untidy())
	s.Open()
	s.ChooseFolder(s.Folder)
	s.See("4 files · a copy is saved")
	s.Start("Tidy up")
	s.See("Claude has finished", "2 files deleted")
	s.Holds(tidied())
	return s
}

func TestReceiptsAndGoingBackToBeforeATask(t *testing.T) {
	s := tidy(t)
	s.Click("Clear out")
	s.See("notes.txt → diary.txt", "cake.jpg", "Ran “Clear out the folder”")
	s.Click("prices.txt")
	s.See("+1 −1", "old", "new")
	s.Click("Earlier version")
	s.Until("the earlier version", func() bool { return len(s.Outside()) > 0 })
	if earlier := strings.TrimPrefix(s.Outside()[0], "open "); apptest.Files(t, filepath.Dir(earlier))["prices.txt"] != "old\n" {
		t.Errorf("%s is not the earlier version", earlier)
	}

	s.Click("Go back to before this task…")
	s.See("Go back to before “Clear out”?", "This takes back 1 task")
	s.Holds(tidied())
	s.Click("Go back")
	s.See("1 of 2 tasks done", "Undone")
	s.Holds(afterFirstTask())

	s.Click("Undo going back…")
	s.Click("Go back")
	s.See("2 of 2 tasks done")
	s.Holds(tidied())
}

func TestUndoingAJobKeepsWhatThePersonChangedUnlessTheyChoose(t *testing.T) {
	s := tidy(t)
	s.Put(files{"prices.txt": "mine\n", "letter.txt": "dear\n"})
	s.Click("Undo the job…")
	s.See("Conflict", "Also changed outside this job")
	s.Click("Go back")
	s.See("This job is undone")
	want := untidy()
	want["prices.txt"], want["letter.txt"] = "mine\n", "dear\n"
	s.Holds(want)

	s.Click("All changes")
	s.See("Changed outside this job", "letter.txt")
	s.Click("Undo the job…")
	s.See("Conflict")
	s.Click("prices.txt")
	s.Click("Go back")
	s.See("No file in the folder is changed by this job.")
	want["prices.txt"] = "old\n"
	s.Holds(want)

	s.On("What now", do(say("Nothing.")))
	s.Send("What now")
	s.Hears("gone back to an earlier state")
}

func TestBringingBackOneFile(t *testing.T) {
	s := tidy(t)
	s.Click("All changes")
	s.Click("Bring back")
	s.Click("Go back")
	s.See("Undo going back…")
	want := tidied()
	want["photos/bread.jpg"] = "bread"
	s.Holds(want)
}

func TestBringingBackAFolderOfManyRenamedPhotos(t *testing.T) {
	s := apptest.NewStory(t, script{"Rename": {do(shell("mv a b && mv c d", "Rename the albums"))}})
	before := files{}
	for i := range 1000 {
		before[fmt.Sprintf("a/%04d.jpg", i)], before[fmt.Sprintf("c/%04d.jpg", i)] = fmt.Sprint("a", i), fmt.Sprint("c", i)
	}
	s.Put(before)
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Rename")
	s.See("Claude has finished", "2000 files", "a/0000.jpg → b/0000.jpg")
	s.Click("Choose files to bring back")
	s.Tick("b")
	s.Click("Bring back 1000 files…")
	s.Click("Go back")
	s.See("Undo going back…")
	if got := apptest.Files(t, s.Folder); len(got) != 2000 || got["a/0999.jpg"] != "a999" || got["d/0999.jpg"] != "c999" {
		t.Errorf("one album should be back, and the other left: %d files", len(got))
	}
}

func TestGoingBackByKeyboardAlone(t *testing.T) {
	s := tidy(t)
	s.Menu("Go to what needs me")
	s.Press(fyne.KeySpace)
	s.See("Undo the whole job?")
	s.Press(fyne.KeyTab, fyne.KeyTab, fyne.KeyTab, fyne.KeySpace) // The list, Cancel, Go back.
	s.See("This job is undone")
	s.Holds(untidy())
}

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
