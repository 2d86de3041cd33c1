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

func TestAnUndoneTaskSaysSoAndTheNextReplyIsShown(t *testing.T) {
	s := tidy(t)
	s.Click("Clear out")
	s.Click("Go back to before this task…")
	s.Click("Go back")
	s.See("You went back to an earlier state", "You took this task back", "cake.jpg")
	s.SeeNo("Bring back")

	s.On("What now", do(say("The photos are back.")))
	s.Send("What now")
	s.See("The photos are back.")
	s.SeeNo("Claude will be told")
}

func TestGoingBackWhileTheJobRuns(t *testing.T) {
	s := apptest.Begin(t, script{"Write it": {do(create("Write", "Writing")), do(start("1"), write("a.txt", "a")), do(wait(never))}})
	s.Start("Write it")
	s.Click("Go back to before this task…")
	s.See("Claude is stopped first.", "a.txt")
	s.Click("Go back")
	s.See("You went back to an earlier state", "Undone")
	s.Holds(files{})
}

func TestWhatChangesWhileAPreviewIsOpenIsPreviewedToo(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"Write it": {
		do(create("Write", "Writing")), do(start("1"), write("a.txt", "a")), do(wait(gate), write("b.txt", "b")), do(wait(never)),
	}})
	s.Start("Write it")
	s.Click("Go back to before this task…")
	s.See("Claude is stopped first.", "a.txt")
	close(gate)
	s.Hears("b.txt")
	s.Click("Go back")
	s.See("Go back to before “Write”?", "a.txt", "b.txt")
	s.Holds(files{"a.txt": "a", "b.txt": "b"})
	s.Click("Go back")
	s.See("You went back to an earlier state")
	s.Holds(files{})
}

func TestAfterUndoingAJobClaudeCanDoItAgainOrAnotherWay(t *testing.T) {
	s := tidy(t)
	s.Click("Undo the job…")
	s.Click("Go back")
	s.See("This job is undone")
	s.On("Only a list", do(create("Write a list", "")), do(start("3"), write("list.txt", "a list"), finish("3")), do(say("Listed.")))
	s.Send("Only a list")
	s.See("Claude has finished", "1 of 1 task done", "Undone")

	s.On("Clear gently", do(start("2"), shell("rm notes.txt", "Delete the notes"), finish("2")), do(say("Cleared.")))
	s.Send("Clear gently")
	s.See("Cleared.", "2 of 2 tasks done", "1 file deleted")
	s.Click("Clear out")
	s.Click("Go back to before this task…")
	s.Click("Go back")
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
	plan, err := journal.Preview(ctx, 1)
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
	s.Click("Start afresh")
	s.See("Listed.", "Earlier plan", "Current plan", "1 of 1 task done")
	s.Click("Clear out")
	s.Click("Go back to before this task…")
	s.See("This takes back 2 tasks")
	s.Click("Go back")
	s.See("You went back to an earlier state")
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
