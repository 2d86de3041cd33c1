package apptest_test

import (
	"encoding/json"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// page is the part of the window between the sidebar and the right pane.
var page = image.Rect(240, 140, 1150, 740)

func outcome(w *apptest.Window) string {
	var report struct{ Outcome string }
	out, _ := w.Command("report", "--json", "last").Output()
	_ = json.Unmarshal(out, &report) // Before there is a job, there is no outcome.
	return report.Outcome
}

func endsAs(w *apptest.Window, want string) {
	w.Until("the outcome "+want, func() bool { return outcome(w) == want })
}

func checkWebsite(t *testing.T, w *apptest.Window) {
	t.Helper()
	w.SeeTitle("3 of 3")
	endsAs(w, "done")
	if got := slices.Sorted(maps.Keys(apptest.Files(t, w.Folder))); !slices.Equal(got, []string{"about.html", "index.html", "style.css"}) {
		t.Errorf("the folder holds %q", got)
	}
}

func TestTypingARequestAndPressingStartInTheRealWindow(t *testing.T) {
	website := agenttest.Scenario(t, "website")
	w := apptest.NewWindow(t, website.Replies)
	w.Open(w.Folder)
	w.Do("type", "--delay", "5", website.Prompts[0])
	w.ClickPrimary(page)
	checkWebsite(t, w)
	if !w.Heard(website.Prompts[0]) {
		t.Error("the model did not get the request as it was typed")
	}
	logs, _ := filepath.Glob(filepath.Join(w.Home, ".local/share/tickmark/logs/*.log"))
	var logged string
	for _, path := range logs {
		text, _ := os.ReadFile(path)
		logged += string(text)
	}
	if !strings.Contains(logged, "a job ended") || strings.Contains(logged, "static website") || strings.Contains(logged, "sans-serif") {
		t.Errorf("the log should tell of the job without its words:\n%s", logged)
	}
}

func TestAPromptOnTheCommandLineNeedsNoClick(t *testing.T) {
	website := agenttest.Scenario(t, "website")
	w := apptest.NewWindow(t, website.Replies)
	w.Open("--prompt", website.Prompts[0], w.Folder)
	checkWebsite(t, w)
}

func TestASecondLaunchHandsItsJobToTheFirst(t *testing.T) {
	website := agenttest.Scenario(t, "website")
	w := apptest.NewWindow(t, website.Replies)
	w.Open()
	w.Run("--prompt", website.Prompts[0], `"~/`+filepath.Base(w.Folder)+`" `)
	checkWebsite(t, w)
}

func TestGoingBackByClicksInTheRealWindowAndThenFromTheCommandLine(t *testing.T) {
	w := apptest.NewWindow(t, tidying)
	agenttest.WriteFiles(t, w.Folder, untidy())
	w.Open("--prompt", "Tidy up", w.Folder)
	w.SeeTitle("2 of 2")
	endsAs(w, "done")
	w.Click(500, 270)  // The second task.
	w.Click(1014, 731) // Undo this task…
	w.ClickPrimary(image.Rect(780, 400, 950, 740))
	w.SeeTitle("1 of 2")
	if got := apptest.Files(t, w.Folder); !maps.Equal(got, afterFirstTask()) {
		t.Fatalf("the folder holds %q", got)
	}

	if preview := w.Run("restore", "last"); !strings.Contains(preview, "index.txt") || len(apptest.Files(t, w.Folder)) != len(afterFirstTask()) {
		t.Fatalf("the preview should name the file and change nothing:\n%s", preview)
	}
	if done := w.Run("restore", "--task", "1", "--yes", "last"); !strings.Contains(done, "Undo task") {
		t.Fatalf("the task should be named:\n%s", done)
	}
	if got := apptest.Files(t, w.Folder); !maps.Equal(got, untidy()) || outcome(w) != "undone" {
		t.Fatalf("the job is %s, and the folder holds %q", outcome(w), got)
	}
	w.SeeTitle("0 of 2")
}

func TestAKilledAppLeavesItsJobOnRecordAsStopped(t *testing.T) {
	w := apptest.NewWindow(t, script{"Go slowly": {do(create("One", ""), create("Two", "")), do(finish("1"), start("2")), do(wait(never))}})
	w.Open("--prompt", "Go slowly", w.Folder)
	w.SeeTitle("1 of 2")
	w.Until("the running job's report", func() bool { return strings.Contains(w.Run("report", "last"), "Started “Two”") })
	if got := outcome(w); got != "running" {
		t.Fatalf("the job is %s", got)
	}
	w.Kill()
	if report := w.Run("report", "last"); outcome(w) != "stopped" || !strings.Contains(report, "Started, never marked done") {
		t.Fatal(report)
	}
}

func TestWithoutADisplayThePersonIsToldWhy(t *testing.T) {
	w := apptest.NewWindow(t, nil)
	w.Setenv("DISPLAY", "")
	if out, err := w.Command().CombinedOutput(); err == nil || !strings.Contains(string(out), "OpenGL") {
		t.Fatalf("%v: %s", err, out)
	}
}

func TestACommandPrintsOnlyItsAnswerInTheCLocale(t *testing.T) {
	w := apptest.NewWindow(t, nil)
	w.Setenv("LANG", "C.UTF-8")
	if out := w.Run("--version"); strings.Count(out, "\n") != 1 {
		t.Errorf("it printed %q", out)
	}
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

func TestTheRealClipboardTakesASelectionAndGivesALargePicture(t *testing.T) {
	w := apptest.NewWindow(t, script{"Sum": {do(say("The **total** is 12."))}})
	w.Open("--prompt", "Sum", w.Folder)
	endsAs(w, "done")
	w.Until("the answer on the clipboard", func() bool {
		w.Do("mousemove", "240", "150", "mousedown", "1", "mousemove", "400", "200", "mousemove", "700", "400", "mouseup", "1", "key", "ctrl+c")
		copied, _ := w.Tool("xclip", "-o", "-selection", "clipboard").Output()
		return strings.HasSuffix(string(copied), "The total is 12.")
	})

	// X11 hands over so much in pieces.
	picture := strings.Repeat("\x89PNG", 1<<20)
	owner := w.Tool("xclip", "-quiet", "-selection", "clipboard", "-target", "image/png")
	owner.Stdin = strings.NewReader(picture)
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = owner.Process.Kill(), owner.Wait() }()
	w.Until("the picture on the clipboard", func() bool {
		targets, _ := w.Tool("xclip", "-o", "-selection", "clipboard", "-target", "TARGETS").Output()
		return strings.Contains(string(targets), "image/png")
	})
	w.Do("key", "ctrl+l", "ctrl+v")
	w.Until("the picture to be sent", func() bool {
		w.Do("key", "ctrl+Return")
		return w.Heard("Pasted picture.png")
	})
	kept, _ := filepath.Glob(filepath.Join(w.Home, ".local/share/tickmark/attachments/*/*/*"))
	if len(kept) != 1 || apptest.Files(t, kept[0])["Pasted picture.png"] != picture {
		t.Errorf("the picture is not whole in %q", kept)
	}
}
