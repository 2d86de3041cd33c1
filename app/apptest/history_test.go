package apptest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

func TestSeveralJobsAreSupervisedFromTheSidebar(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{
		"Asking job":  {do(write("../outside.txt", "x"))},
		"Working job": {do(create("Read dates", "Reading dates")), do(start("1")), do(wait(gate), finish("1"))},
		"Queued job":  {do(say("My turn."))},
	})
	s.App.SetInFront(false)
	s.Start("Asking job")
	s.See("Allow once")
	s.Asks("notify Asking job: Waiting for your approval")
	s.Menu("Write to Claude")
	s.Type("a draft for the first")

	photos := s.NewFolder("Photos")
	s.Menu("New job")
	s.ChooseFolder(photos)
	s.Start("Working job")
	s.See("Photos · 0 of 1 · Reading dates")
	s.SeeNo("a draft for the first")
	s.Menu("New job")
	s.ChooseFolder(photos)
	s.Start("Queued job")
	s.See("Waiting its turn", "Needs you Asking job", "Working Working job")
	close(gate)
	s.See("My turn.", "Earlier Queued job Photos · done · today Working job")
	s.Asks("notify Working job: Photos · done")

	s.Click("Asking job")
	s.See("Allow once", "a draft for the first")
}

func TestJobsAndDraftsAreKeptAndCanBeFoundAndRenamed(t *testing.T) {
	s := apptest.Begin(t, script{"Translate": {do(create("デザートを翻訳する", ""), write("crème.txt", "x"), finish("1"))}})
	s.Start("Translate")
	s.See("Claude has finished")
	s.Menu("New job")
	s.ChooseFolder(s.Folder)
	s.Start("Something else")
	s.See("OK.", "Earlier Something else")
	s.Menu("Rename…")
	s.Type(" entirely")
	s.Click("Rename")
	s.See("Something else entirely")
	s.Menu("New job")
	s.Type("an unsent request")

	s.Open()
	s.See("an unsent request", "Translate", "Something else entirely")
	for _, query := range []string{"翻訳", "creme", "transl"} {
		s.Menu("Search")
		s.Type(query)
		s.Until("only the first job", func() bool { return s.Shows("Translate") && !s.Shows("Something else") })
		s.Press(fyne.KeyEscape)
		s.See("Something else entirely")
	}
	s.Type("zebra")
	s.See("No job holds those words.")
}

func TestOpeningOneOfClaudeCodesOwnTranscripts(t *testing.T) {
	website := agenttest.Scenario(t, "website")
	s := apptest.Begin(t, website.Replies)
	s.Start(website.Prompts[0])
	s.See("Claude has finished")
	s.Open()
	s.Picks, _ = filepath.Glob(filepath.Join(s.Home, ".claude", "projects", "*", "*.jsonl"))
	s.Menu("Open…")
	s.See("Read-only", "3 of 3 tasks done", "Create the home page")
	s.SeeNo("Ask for a change")
	s.Click("Conversation")
	s.See("Wrote about.html")

	s.Picks = []string{filepath.Join(s.Folder, "index.html")}
	s.Menu("Open…")
	s.See("This file holds no job")
}

func TestExportingMarkdown(t *testing.T) {
	s := tidy(t)
	s.Picks = []string{filepath.Join(t.TempDir(), "report.md")}
	s.Click("Export…")
	s.Click("Markdown")
	s.See("The report is saved")
	report, _ := os.ReadFile(s.Picks[0])
	for _, want := range []string{"# Tidy up", "✓ Clear out", "- Deleted: photos/cake.jpg", "> All tidy."} {
		if !strings.Contains(string(report), want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
}

func TestThePreferencesOfFormat1StillHold(t *testing.T) {
	s := apptest.NewStory(t, nil)
	if err := os.CopyFS(s.Config.Backend.Data, os.DirFS("../supervisor/testdata/format-1")); err != nil {
		t.Fatal(err)
	}
	s.Open()
	s.See("Preguntar antes de cada cambio", "Tidy the folder")
	if size := s.App.Window().Canvas().Size(); size != fyne.NewSize(1100, 700) {
		t.Errorf("the window is %v", size)
	}
}
