package apptest_test

import (
	"archive/zip"
	"bytes"
	"context"
	"image"
	"image/png"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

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
	s.Click("Go back to before this task…")
	s.Click("Go back")
	s.See("Undone")
	s.Holds(files{"a.txt": "a"})
}

// documents returns a Word file, an Excel file and a picture, which all differ with the price.
func documents(t *testing.T, price string) files {
	t.Helper()
	var word, picture bytes.Buffer
	archive := zip.NewWriter(&word)
	part, _ := archive.Create("word/document.xml")
	_, _ = part.Write([]byte(`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Bread costs ` +
		price + `</w:t></w:r></w:p></w:body></w:document>`))
	_ = archive.Close()
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, len(price))))
	book := excelize.NewFile()
	_ = book.SetCellValue("Sheet1", "B2", price)
	sheet, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return files{"menu.docx": word.String(), "prices.xlsx": sheet.String(), "loaf.png": picture.String()}
}

func TestReceiptsShowParagraphsCellsAndPictures(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Put(documents(t, "two euros"))
	fresh := s.NewFolder("Fresh")
	agenttest.WriteFiles(t, fresh, documents(t, "three euros"))
	s.On("Raise", do(shell("cp '"+filepath.ToSlash(fresh)+"'/* .", "Copy the new prices")))
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Raise the prices")
	s.Click("Allow once")
	s.See("Claude has finished")
	s.Click("menu.docx")
	s.See("Bread costs two euros", "Bread costs three euros")
	s.Click("prices.xlsx")
	s.See("B2", "two euros", "three euros")
	s.Click("loaf.png")
	s.See("Before", "After")
	s.SeeNo("Before:")
}

func TestAKilledJobWithATodoListGoesBackFromTheCommandLine(t *testing.T) {
	todos := func(first, second string) agenttest.Block {
		return use("TodoWrite", input{"todos": []input{
			{"content": "Write the index", "activeForm": "Writing", "status": first}, {"content": "Clear out", "activeForm": "Clearing", "status": second},
		}})
	}
	w := apptest.NewWindow(t, script{"Tidy up": {
		do(todos("in_progress", "pending"), write("index.txt", "an index\n")),
		do(todos("completed", "in_progress"), shell("rm -rf photos && mv notes.txt diary.txt && echo new > prices.txt", "Clear out")),
		do(wait(never)),
	}})
	w.Setenv("CLAUDE_CODE_ENABLE_TASKS", "0")
	agenttest.WriteFiles(t, w.Folder, untidy())
	w.Open("--prompt", "Tidy up", w.Folder)
	w.Until("the receipt", func() bool {
		out, _ := w.Command("report", "last").Output()
		return strings.Contains(string(out), "Deleted: photos/cake.jpg")
	})
	if out, err := w.Command("restore", "--yes", "last").CombinedOutput(); err == nil || !strings.Contains(string(out), "Stop it") {
		t.Fatalf("a job at work should be refused: %s", out)
	}
	w.Kill()
	w.Run("restore", "--before-task", "2", "--yes", "last")
	if got := apptest.Files(t, w.Folder); !maps.Equal(got, afterFirstTask()) {
		t.Fatalf("the folder holds %q", got)
	}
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
	data := s.Config.Supervisor.Data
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

func TestCopiesCanBeFreedAfterTheHistoryWasSetAside(t *testing.T) {
	s := tidy(t)
	s.Close()
	if err := os.Remove(filepath.Join(s.Config.Supervisor.Data, history.FileName)); err != nil {
		t.Fatal(err)
	}
	s.Open()
	freeSpace(s)
	s.See("Free the rest too?", "cake.jpg")
	s.Click("Free them too")
	s.See("Appearance")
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
