package apptest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
	"tickmark/app/instance"
)

func TestASheetDoesNotOutliveItsJobsPage(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(create("Export", "Exporting")), do(start("1")), do(wait(never))}})
	s.Start("Slow job")
	s.Click("Add a task…")
	s.Type("Print it")
	s.App.Launch(instance.Launch{Folder: s.NewFolder("Other")})
	s.See("What should Claude do?", "Other")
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

func TestAButtonPressedTwiceSendsItsMessageOnce(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(wait(never))}, "where you left": {do(say("Exported."))}})
	s.Start("Slow job")
	s.Hears("Slow job")
	s.Click("Stop")
	s.See("You stopped this job")
	s.Menu("Go to what needs me")
	s.Press(fyne.KeySpace, fyne.KeySpace)
	s.See("Claude has finished")
	s.Click("Conversation")
	s.See("Continue where you left off.")
	if got := strings.Count(s.Screen(), "Continue where you left off."); got != 1 {
		t.Errorf("the message went %d times", got)
	}
}

func TestAPromptThatCannotStartIsKeptApartFromTheDraft(t *testing.T) {
	s := apptest.NewStory(t, script{"Say hello": {do(say("Hello!"))}})
	s.Open()
	s.Type("Delete the photos")
	s.Claude = filepath.Join(s.Home, "nowhere")
	s.Open()
	s.App.Launch(instance.Launch{Folder: s.Folder, Prompt: "Say hello"})
	s.See("Claude Code could not be found", "Say hello")
	s.Picks = []string{s.Rig.Claude}
	s.Click("Locate it…")
	s.See("Hello!")
	if s.Heard("Delete the photos") {
		t.Error("the draft went along")
	}
	s.Open()
	s.See("Delete the photos")
}

func TestANewJobIsListedDespiteASearch(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(wait(never))}})
	s.Menu("Search")
	s.Type("croissant")
	s.See("No job holds those words.")
	s.Start("Slow job")
	s.See("· working")
}

func TestAMessageWhoseAttachmentHasGoneIsKept(t *testing.T) {
	s := apptest.Begin(t, script{"Say hello": {do(say("Hello!"))}, "Use this": {do(say("Used."))}})
	s.Start("Say hello")
	s.See("Claude has finished")
	logo := filepath.Join(s.Home, "logo.txt")
	s.App.Drop([]fyne.URI{storage.NewFileURI(logo)})
	s.See("logo.txt")
	s.Send("Use this")
	s.See("“logo.txt” could not be attached", "Use this")
	if err := os.WriteFile(logo, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s.Click("Send")
	s.See("Used.")
}

func TestTheLanguageChangesWithAJobOpen(t *testing.T) {
	s := tidy(t)
	s.App.Window().Resize(fyne.NewSize(1200, 1300))
	s.Menu("Write to Claude")
	s.Type("Half a thought")
	s.Menu("Settings…")
	s.ClickLast("As the system")
	s.Click("English")
	s.Click("Close")
	s.See("Half a thought", "Claude has finished")
	s.Click("Undo the job…")
	s.Click("Go back")
	s.See("This job is undone")
}

func TestANewFolderWhoseNameIsTakenSaysSo(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Open()
	s.Press(fyne.KeyTab, fyne.KeyTab, fyne.KeySpace)
	s.Click("New folder…")
	s.Type(filepath.Base(s.Folder))
	s.Picks = []string{filepath.Dir(s.Folder)}
	s.Click("Continue")
	s.See("That name is taken")
}

func TestAClaudeCodeThatNeverAnswersCanBeStopped(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude, s.Config.Supervisor.Patience = agenttest.StandIn(t, agenttest.SkipInitialize(), agenttest.Freeze()), time.Millisecond
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Say hello")
	s.Click("Stop")
	s.See("You stopped this job", "Continue")
	s.Click("Conversation")
	s.See("Claude did not get this")
}
