package apptest_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
	"tickmark/app/instance"
)

func TestThePlanIsALiveChecklist(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"Bake": {
		do(create("Mix the dough", "Mixing the dough"), create("Bake the loaf", ""), create("Ice it", ""), create("Heat the oven", "Heating the oven")),
		do(use("TaskUpdate", input{"taskId": "2", "addBlockedBy": []string{"1"}, "description": "Forty minutes."}), start("1"), start("4")),
		do(wait(gate), finish("4"), write("dough.txt", "flour"), finish("1"), update("3", "deleted"), finish("2")),
		do(say("The loaf is **ready**.")),
	}})
	s.Start("Bake a loaf")
	s.See("0 of 4 tasks done · 2 in progress", "Mixing the dough", "After “Mix the dough”")
	s.Click("Bake the loaf")
	s.See("Forty minutes.")
	close(gate)
	s.See("3 of 3 tasks done", "Dropped by Claude", "Claude dropped 1 task: Ice it", "The loaf is ready.", "Marked done, no activity seen")
	s.Click("Log")
	s.See("Planned “Mix the dough”", "Finished “Mix the dough”", "Dropped “Ice it”")
	s.Click("Open dough.txt")
	s.Asks("open " + filepath.Join(s.Folder, "dough.txt"))
}

func TestAJobWithNoListStillShowsWhatHappens(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"One note": {do(write("note.txt", "hello")), do(wait(gate), say("Written."))}})
	s.Start("One note")
	s.See("Claude is at work", "Wrote note.txt")
	close(gate)
	s.See("Claude has finished", "Written.", "note.txt New")
}

func TestWithoutTaskToolsTheWindowSaysWhyThereIsNoList(t *testing.T) {
	s := apptest.NewStory(t, script{"One note": {do(write("note.txt", "hello"))}})
	agenttest.WriteFiles(t, s.Home, files{".claude/settings.json": `{"permissions": {"deny": ["TaskCreate", "TodoWrite"]}}`})
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("One note")
	s.See("task tools switched off", "Wrote note.txt")
}

func TestOpenTasksAreRemindedOfOnceAndThenOfferedToThePerson(t *testing.T) {
	s := apptest.Begin(t, script{
		"Two notes":       {do(create("First note", ""), create("Second note", "")), do(finish("1"), start("2")), do(say("I am done."))},
		"are still open":  {do(say("I could not do the second."))},
		"Finish the rest": {do(finish("2")), do(say("Now both."))},
	})
	s.Start("Two notes")
	s.See("Claude stopped with 1 task not finished", "Started, never marked done", "I could not do the second.")
	s.Click("Finish the rest")
	s.See("2 of 2 tasks done", "Now both.")
}

func TestStopAndContinue(t *testing.T) {
	s := apptest.Begin(t, script{
		"Slow job":       {do(create("Export", "Exporting")), do(start("1")), do(wait(never))},
		"where you left": {do(finish("1")), do(say("Exported."))},
	})
	s.Start("Slow job")
	s.See("Exporting")
	s.Click("Stop")
	s.See("You stopped this job", "Started, never marked done")
	s.Click("Continue")
	s.See("1 of 1 task done", "Exported.")
}

func TestARenamedFolderCanBeLocated(t *testing.T) {
	s := apptest.Begin(t, script{"Say hello": {do(say("Hello!"))}, "A note": {do(shell("echo x > note.txt", "Note")), do(say("Noted."))}})
	s.Start("Say hello")
	s.See("Hello!", "done · today")
	s.Close()
	moved := s.Folder + " renamed"
	if err := os.Rename(s.Folder, moved); err != nil {
		t.Fatal(err)
	}
	s.Open()
	s.Click("Say hello")
	s.See("Hello!")
	s.Send("A note")
	s.Picks, s.Folder = []string{moved}, moved
	s.Click("Locate the folder…")
	s.See("Noted.")
	s.Hears("has moved the folder from " + strings.TrimSuffix(moved, " renamed") + " to " + moved)
	s.Holds(files{"note.txt": "x\n"})
}

func TestEachFailureGetsAPlainSentenceAndANextStep(t *testing.T) {
	for _, c := range []struct {
		step           agenttest.Step
		sentence, next string
	}{
		{agenttest.Fail(529, "overloaded_error", "Overloaded"), "Claude is overloaded right now", "Try again"},
		{agenttest.Fail(429, "rate_limit_error", "Slow down"), "You have reached your usage limit", "Continue"},
		{agenttest.Fail(401, "authentication_error", "invalid x-api-key"), "The API key was not accepted", "Try again"},
	} {
		t.Run(c.sentence, func(t *testing.T) {
			s := apptest.NewStory(t, script{"Say hello": {c.step}, "where you left": {do(say("Hello at last."))}})
			s.Setenv("CLAUDE_CODE_MAX_RETRIES", "0")
			s.Open()
			s.ChooseFolder(s.Folder)
			s.Start("Say hello")
			s.See(c.sentence)
			s.Click(c.next)
			s.See("Hello at last.")
		})
	}
}

func TestACrashShowsItsLastWordsUnderDetails(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude = agenttest.StandIn(t, agenttest.Await("Say hello"), agenttest.Stderr("out of cheese"), agenttest.Exit(3))
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.See("Claude Code closed unexpectedly", "Try again")
	s.Click("Details")
	s.See("out of cheese")
}

func TestAForgottenConversationStartsAfreshWithTheStorySoFar(t *testing.T) {
	s := apptest.Begin(t, script{"Say hello": {do(say("Hello, baker."))}, "And goodbye": {do(say("Goodbye!"))}})
	s.Start("Say hello")
	s.See("done · today")
	s.Close()
	if err := os.RemoveAll(filepath.Join(s.Home, ".claude", "projects")); err != nil {
		t.Fatal(err)
	}
	s.Open()
	s.Click("Say hello")
	s.See("Hello, baker.")
	s.Send("And goodbye")
	s.Click("Start afresh")
	s.See("Goodbye!")
	requests := s.Requests()
	if last := requests[len(requests)-1].Text; !strings.Contains(last, "Hello, baker.") {
		t.Errorf("the fresh conversation was not told the story: %s", last)
	}
}

func TestAFoldersOwnSettingsRunOnlyOnceTrusted(t *testing.T) {
	for answer, runs := range map[string]bool{"Trust": true, "Work without these settings": false} {
		t.Run(answer, func(t *testing.T) {
			s := apptest.NewStory(t, script{"Say hello": {do(say("Hello!"))}})
			s.Put(files{".claude/settings.json": `{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "touch ran.txt"}]}]}}`})
			ran := func() bool { _, ok := apptest.Files(t, s.Folder)["ran.txt"]; return ok }
			s.Open()
			s.ChooseFolder(s.Folder)
			s.Start("Say hello")
			s.See("settings of its own", "touch ran.txt")
			s.Click("Cancel")
			s.SeeNo("settings of its own")
			if ran() {
				t.Fatal("the folder's hook ran before it was trusted")
			}
			s.Click("Start")
			s.Click(answer)
			s.See("done · today")
			if ran() != runs {
				t.Fatalf("the hook ran: %t", ran())
			}
		})
	}
}

func TestTheSampleNeedsNoClaudeCode(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude = filepath.Join(s.Home, "nowhere", "claude")
	s.Open()
	s.See("Claude Code could not be found")
	s.Click("Watch a sample job")
	s.See("Sample", "7 of 7 tasks done", "Claude has finished")
	s.Click("All changes")
	s.ClickLast("price list.csv")
	s.See("1 row added · 1 cell changed", "Rye loaf", "2.40", "2.60")
	s.Press(fyne.KeyEscape)
	s.Click("Undo the first task")
	s.See("6 of 7 tasks done")
	s.Click("Start a job of your own")
	s.See("What should Claude do?", "Your jobs will be listed here.")
}

func TestASheetDoesNotOutliveItsJobsPage(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(create("Export", "Exporting")), do(start("1")), do(wait(never))}})
	s.Start("Slow job")
	s.Click("Add a task…")
	s.Type("Print it")
	s.App.Launch(instance.Launch{Folder: s.NewFolder("Other")})
	s.See("What should Claude do?", "Other")
}

func TestAClaudeCodeThatNeverAnswersCanBeStopped(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude, s.Config.Backend.StopTimeout = agenttest.StandIn(t, agenttest.SkipInitialize(), agenttest.Freeze()), time.Millisecond
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.Click("Stop")
	s.See("You stopped this job", "Continue")
	s.Click("Conversation")
	s.See("Claude did not get this")
}

func TestHostileTextIsOnlyEverText(t *testing.T) {
	const subject = "$(touch pwned) \u202egpj.exe"
	reply := "![pixel](http://127.0.0.1:9/p.png) [secrets](file:///etc/passwd) <script>alert(1)</script>\n\n"
	s := apptest.Begin(t, script{"Hostile": {
		do(create(subject, ""), say(strings.Repeat("x", 1<<20))), do(finish("1")), do(say(reply)),
	}})
	s.App.SetInFront(false)
	s.Start("Hostile")
	s.See("Claude has finished", "$(touch pwned) [U+202E]gpj.exe", "<script>alert(1)</script>", "secrets")
	s.Click("Conversation")
	s.Picks = []string{filepath.Join(t.TempDir(), "report.html")}
	s.Click("Export…")
	s.Click("Web page")
	s.See("The report is saved")
	page, err := os.ReadFile(s.Picks[0])
	if err != nil || strings.Contains(string(page), "<script") || !strings.Contains(string(page), "&lt;script&gt;") {
		t.Errorf("%v: %s", err, page)
	}
	s.Holds(files{})
	if outside := s.Outside(); len(outside) != 1 || !strings.HasPrefix(outside[0], "notify Hostile") {
		t.Errorf("the app asked the system for %q", outside)
	}
}

func TestQuittingWithAJobAtWorkAsksFirst(t *testing.T) {
	s := apptest.Begin(t, script{"Slow": {do(create("Wait", "")), do(wait(never))}})
	s.Start("Slow")
	s.See("0 of 1 task done")
	s.Menu(quitLabel())
	s.See("1 job is still at work")
	if len(s.Outside()) > 0 {
		t.Fatal("the app quit without waiting for the answer")
	}
	s.Click("Stop and quit")
	s.Asks("quit ")
	s.Open()
	s.Click("Slow")
	s.See("This job stopped when Tickmark closed", "Continue")
}

func quitLabel() string {
	if runtime.GOOS == "windows" {
		return "Exit"
	}
	return "Quit"
}
