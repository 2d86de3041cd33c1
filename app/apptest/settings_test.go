package apptest_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/app/apptest"
	"tickmark/app/logfile"
)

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
	s.Click("Undo the job")
	s.See("This job is undone")
}

func TestSettingsAndTheWindowsSizeAreRemembered(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Open()
	s.App.Window().Resize(fyne.NewSize(1100, 1000))
	s.Menu("Settings…")
	s.Click("Ask only when it can't be undone")
	s.Click("Ask before every change")
	s.ClickLast("As the system")
	s.Click("Español")
	s.Open()
	s.See("¿Qué debe hacer Claude?", "Preguntar antes de cada cambio")
	if size := s.App.Window().Canvas().Size(); size != fyne.NewSize(1100, 1000) {
		t.Errorf("the window is %v", size)
	}
}

func TestDiagnosticsHoldNothingThatWasTypedAndACrashIsMentioned(t *testing.T) {
	s := apptest.NewStory(t, script{"secret recipe": {do(write("recipe.txt", "saffron"))}})
	log, err := logfile.Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	s.Config.Log, log.Crash = log, "/logs/crash.txt"
	s.Open()
	s.See("Tickmark closed unexpectedly last time", "/logs/crash.txt")
	s.ChooseFolder(s.Folder)
	s.Start("My secret recipe")
	s.See("Claude has finished")
	s.Menu("About")
	s.Click("Copy diagnostics")
	s.See("The diagnostics are copied")
	text := s.Config.Toolkit.Clipboard().Content()
	if !strings.Contains(text, "Tickmark 1.2.3") || !strings.Contains(text, "a job ended") {
		t.Errorf("the diagnostics lack the version or the log:\n%s", text)
	}
	for _, private := range []string{"recipe", "saffron", "dummy", s.Home} {
		if strings.Contains(text, private) {
			t.Errorf("the diagnostics hold %q:\n%s", private, text)
		}
	}
}
