package apptest_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/app/apptest"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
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
	s.ClickLast("prices.txt")
	s.See("old", "new")
	s.Click("Before")
	s.Click("Earlier version")
	s.Until("the earlier version", func() bool { return len(s.Outside()) > 0 })
	if earlier := strings.TrimPrefix(s.Outside()[0], "open "); apptest.Files(t, filepath.Dir(earlier))["prices.txt"] != "old\n" {
		t.Errorf("%s is not the earlier version", earlier)
	}

	s.Press(fyne.KeyEscape)
	s.Click("Undo this task…")
	s.See("Undo “Clear out”?", "2 photos come back", "1 file moves back")
	s.Holds(tidied())
	s.Click("Undo this task")
	s.See("1 of 2 tasks done", "Undone")
	s.Holds(afterFirstTask())

	s.Click("Reverse the undo…")
	s.Click("Reverse it")
	s.See("2 of 2 tasks done")
	s.Holds(tidied())
}

func TestUndoingAJobKeepsWhatThePersonChangedUnlessTheyChoose(t *testing.T) {
	s := tidy(t)
	s.Put(files{"prices.txt": "mine\n", "letter.txt": "dear\n"})
	s.Click("Undo the job…")
	s.See("1 file stays as it is", "Also changed outside this job")
	s.Click("Undo the job")
	s.See("This job is undone, but for 1 change that stays")
	want := untidy()
	want["prices.txt"], want["letter.txt"] = "mine\n", "dear\n"
	s.Holds(want)

	s.Click("All changes")
	s.See("Changed outside this job", "letter.txt")
	s.Click("Undo the job…")
	s.Tick("1 file stays as it is")
	s.See("1 file is undone all the same")
	s.Click("Undo the job")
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
	s.Click("Bring it back")
	s.See("You brought back photos/bread.jpg", "Partly undone: 1 of 4 brought back", "1 of 2 tasks done · 1 partly undone", "1 file deleted")
	s.Click("Clear out")
	s.Click("This task")
	s.See("Brought back")
	s.Click("Log")
	s.See("Finished “Clear out”")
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
	s.See("Claude has finished", "2000 photos", "a/0000.jpg → b/0000.jpg")
	s.Click("Choose files to bring back")
	s.Tick("b")
	s.Click("Bring back 1000 files…")
	s.Click("Bring them back")
	s.See("You brought back 1000 files")
	if got := apptest.Files(t, s.Folder); len(got) != 2000 || got["a/0999.jpg"] != "a999" || got["d/0999.jpg"] != "c999" {
		t.Errorf("one album should be back, and the other left: %d files", len(got))
	}
}

func TestGoingBackByKeyboardAlone(t *testing.T) {
	s := tidy(t)
	s.Menu("Go to what needs me")
	s.Press(fyne.KeySpace)
	s.See("Undo the whole job?")
	s.Press(fyne.KeyTab, fyne.KeyTab, fyne.KeyTab, fyne.KeySpace) // The list, Keep as it is, Undo the job.
	s.See("This job is undone")
	s.Holds(untidy())
}

func TestAnUndoneTaskSaysSoAndTheNextReplyIsShown(t *testing.T) {
	s := tidy(t)
	s.Click("Clear out")
	s.Click("Undo this task…")
	s.Click("Undo this task")
	s.See("You undid “Clear out”", "You took this task back", "cake.jpg")
	s.SeeNo("Bring back")

	s.On("What now", do(say("The photos are back.")))
	s.Send("What now")
	s.See("The photos are back.")
	s.SeeNo("Claude will be told")
}

func TestGoingBackWhileTheJobRuns(t *testing.T) {
	s := apptest.Begin(t, script{"Write it": {do(create("Write", "Writing")), do(start("1"), write("a.txt", "a")), do(wait(never))}})
	s.Start("Write it")
	s.Click("Undo this task…")
	s.See("Claude is stopped first.", "a.txt")
	s.Click("Undo this task")
	s.See("This job is undone", "Undone")
	s.Holds(files{})
}

func TestWhatChangesWhileAPreviewIsOpenIsPreviewedToo(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"Write it": {
		do(create("Write", "Writing")), do(start("1"), write("a.txt", "a")), do(wait(gate), write("b.txt", "b")), do(wait(never)),
	}})
	s.Start("Write it")
	s.Click("Undo this task…")
	s.See("Claude is stopped first.", "a.txt")
	close(gate)
	s.Hears("b.txt")
	s.Click("Undo this task")
	s.See("Undo “Write”?", "a.txt", "b.txt")
	s.Holds(files{"a.txt": "a", "b.txt": "b"})
	s.Click("Undo this task")
	s.See("This job is undone")
	s.Holds(files{})
}

func TestAfterUndoingAJobClaudeCanDoItAgainOrAnotherWay(t *testing.T) {
	s := tidy(t)
	s.Click("Undo the job…")
	s.Click("Undo the job")
	s.See("This job is undone")
	s.On("Only a list", do(create("Write a list", "")), do(start("3"), write("list.txt", "a list"), finish("3")), do(say("Listed.")))
	s.Send("Only a list")
	s.See("Claude has finished", "1 of 1 task done", "Undone")

	s.On("Clear gently", do(start("2"), shell("rm notes.txt", "Delete the notes"), finish("2")), do(say("Cleared.")))
	s.Send("Clear gently")
	s.See("Cleared.", "2 of 2 tasks done", "1 file deleted")
	s.Click("Clear out")
	s.Click("Undo this task…")
	s.Click("Undo this task")
	s.See("1 of 2 tasks done")
	want := untidy()
	want["list.txt"] = "a list"
	s.Holds(want)
}

func TestTheNextStartOffersToFinishAnInterruptedRestore(t *testing.T) {
	s := tidy(t)
	s.Close()
	data := s.Config.Backend.Data
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	jobs, err := history.Open(data)
	must(err)
	job, err := jobs.Job("last")
	must(err)
	must(jobs.Append(job, []tracker.Record{{At: job.Time(), Event: tracker.GoingBack{Reach: tracker.WholeJob, Tasks: []tracker.Key{1, 2}}}}))
	must(jobs.Close())
	store, err := checkpoint.Open(filepath.Join(data, "checkpoints"), checkpoint.DefaultLimits())
	must(err)
	journal, err := store.Journal(job.ID, job.Folder)
	must(err)
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	plan, err := journal.Preview(ctx, checkpoint.Selection{From: 1, Role: func(int, checkpoint.Change) checkpoint.Role { return checkpoint.Take }})
	must(err)
	_, _ = journal.Apply(ctx, plan, func(checkpoint.Item) bool { interrupt(); return true })
	must(journal.Close())

	s.Open()
	s.See("Going back was interrupted")
	s.Click("Finish going back")
	s.See("This job is undone")
	s.Holds(untidy())
}

func TestGoingBackIntoAnEarlierPlan(t *testing.T) {
	s := tidy(t)
	s.Close()
	if err := os.RemoveAll(filepath.Join(s.Home, ".claude", "projects")); err != nil {
		t.Fatal(err)
	}
	s.Open()
	s.Click("Tidy up")
	s.See("Claude has finished")
	s.On("Add a list", do(create("Write a list", "")), do(start("1"), write("list.txt", "a list"), finish("1")), do(say("Listed.")))
	s.Send("Add a list")
	s.App.Window().Resize(fyne.NewSize(1200, 1100))
	s.Click("Start afresh")
	s.See("Listed.", "Write a list", "1 of 1 task done")
	s.Click("Clear out")
	s.Click("Undo this task…")
	s.Click("This task and the 1 after it")
	s.Click("Undo 2 tasks")
	s.See("You went back to before “Clear out”")
	s.Holds(afterFirstTask())
}

func TestAPreviewIsNotShownOverAnotherPage(t *testing.T) {
	s := tidy(t)
	s.Click("Undo the job…")
	s.Menu("New job")
	s.On("Say hello", do(say("Hello!")))
	s.ChooseFolder(s.NewFolder("Other"))
	s.Start("Say hello")
	s.See("Hello!")
}
