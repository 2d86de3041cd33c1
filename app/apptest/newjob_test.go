package apptest_test

import (
	"os"
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"tickmark/app/apptest"
	"tickmark/app/instance"
)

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

func TestTypingIntoAPromptThatCouldNotStartKeepsTheDraft(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Open()
	s.Type("Sort the photos")
	s.Claude = filepath.Join(s.Home, "nowhere")
	s.Open()
	s.App.Launch(instance.Launch{Folder: s.Folder, Prompt: "Say hello"})
	s.See("Claude Code could not be found", "Say hello")
	s.Type("x")
	s.Open()
	s.See("Sort the photos", "Say hello")
}

func TestANewJobIsListedDespiteASearch(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(wait(never))}})
	s.Menu("Search")
	s.Type("croissant")
	s.See("No job holds those words.")
	s.Start("Slow job")
	s.See("· working")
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

func TestStartersAndANewFolder(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Open()
	s.Click("Explain this folder")
	s.Press(fyne.KeyTab, fyne.KeyTab, fyne.KeySpace) // Choose folder…, then the menu beside it.
	s.Click("New folder…")
	s.Type("Menus: spring")
	s.Picks = []string{s.Home}
	s.Click("Continue")
	s.See("Menus spring", "0 files")
	s.Click("Start")
	s.Hears("explain in plain words")
}

func TestAnEmptyRequestOrAMissingFolderKeepsWhatWasTyped(t *testing.T) {
	s := apptest.NewStory(t, script{"Say hello": {do(say("Hello!"))}})
	s.Open()
	s.Click("Start")
	s.See("Say what Claude should do")
	s.Start("Say hello")
	s.See("Choose a folder first", "Say hello")
	gone := s.NewFolder("Gone")
	s.ChooseFolder(gone)
	s.See("a copy is saved")
	if err := os.Rename(gone, gone+" too"); err != nil {
		t.Fatal(err)
	}
	s.Click("Start")
	s.See("The folder is not there any more", "Say hello")
	s.App.Drop([]fyne.URI{storage.NewFileURI(s.NewFolder("Café 2026 (コピー)"))})
	s.See("Café 2026 (コピー)")
	s.Click("Start")
	s.See("· done ·", "Hello!")
}
