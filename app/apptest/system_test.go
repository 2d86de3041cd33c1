package apptest_test

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
	"tickmark/app/desktop"
)

// withoutDialogs is a system that has no file dialog.
func withoutDialogs(s *apptest.Story) {
	system := &s.Config.System
	system.ChooseFolder = func(string, string) (string, error) { return "", desktop.ErrNoDialog }
	system.ChooseFiles = func(string, string) ([]string, error) { return nil, desktop.ErrNoDialog }
	system.ChooseOpenFile = func(string, string, ...string) (string, error) { return "", desktop.ErrNoDialog }
	system.ChooseSaveFile = func(string, string, string) (string, error) { return "", desktop.ErrNoDialog }
}

func TestOurOwnDialogPicksAFolderSeveralFilesAndAPlaceForTheReport(t *testing.T) {
	s := apptest.NewStory(t, nil)
	withoutDialogs(s)
	s.Put(files{"a.txt": "a", "b.txt": "b", "c.txt": "c", "Add up.md": "mine"})
	s.Open()
	s.Menu("Open…")
	s.Menu("Open…")
	s.See("Open a saved conversation")
	s.Press(fyne.KeyEscape)
	s.SeeNo("Open a saved conversation")

	s.Click("Attach")
	s.Click("project")
	s.Click("a.txt")
	s.Click("c.txt")
	s.Click("Choose")
	s.See("What should Claude do?", "a.txt", "c.txt")
	s.Click("Choose folder…")
	s.See("Or type a name or a path")
	s.Press(fyne.KeyTab)
	s.Type("~/project")
	s.Press(fyne.KeyReturn)
	s.See("project in user")
	s.Type("Add up")
	s.Click("Start")
	s.Hears("c.txt")
	s.See("project · done")

	s.Menu("Export…")
	s.Click("Markdown")
	s.See("b.txt")
	s.Click("Save")
	s.Click("Replace")
	s.See("The report is saved")
	if s.Shows("Cancel") || !strings.Contains(apptest.Files(t, s.Folder)["Add up.md"], "Add up") {
		t.Errorf("the report is not in the job's folder, or can be cancelled:\n%s", s.Screen())
	}
}

func TestHelpHasTheGuide(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Open()
	s.Menu("Guide")
	s.See("Using Tickmark", "The first time")
}

func TestTheFirstWindowFitsASmallScreen(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Config.System.WorkArea = func() (int, int) { return 1024, 700 }
	s.Open()
	if size := s.App.Window().Canvas().Size(); size.Width > 1024 || size.Height >= 700 {
		t.Errorf("it is %v", size)
	}
}

func TestAClickOnANotificationOpensItsJob(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"Add up": {do(wait(gate), say("It comes to twelve."))}})
	s.Start("Add up")
	s.See("Stop")
	s.Menu("New job")
	s.App.SetInFront(false)
	close(gate)
	s.Asks("notify Add up: project · done")
	s.ClickNotification()
	s.See("It comes to twelve.")
}

func TestASkillThatAsksIsNamedInPlainWords(t *testing.T) {
	s := apptest.NewStory(t, script{"Add up": {do(use("Skill", input{"skill": "month-end", "args": "December"}))}})
	agenttest.WriteFiles(t, s.Home, files{".claude/skills/month-end/SKILL.md": "---\ndescription: Closes the books\nallowed-tools: Bash\n---\nAdd it all up."})
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Add up")
	s.See("Claude wants to follow the skill “month-end”", "args: December")
}
