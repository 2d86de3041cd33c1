package apptest_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/storage"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

func TestAMessageWaitsUntilClaudeTakesIt(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{
		"Invitation":   {do(say("Thinking about the ink, at length."), wait(gate), write("card.txt", "black"))},
		"Make it blue": {do(say("Blue it is."))},
	})
	s.Start("Invitation")
	s.Click("Conversation")
	s.See("Thinking about the ink")
	s.Send("Make it blue")
	s.See("Waiting for Claude")
	close(gate)
	s.See("Blue it is.", "Claude has finished")
	s.SeeNo("Waiting for Claude")
	s.Click("Wrote card.txt")
	s.See("File created")
}

func TestSkippingAndAddingAreRequestsUntilClaudeConfirms(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{
		"Party":      {do(create("Invite", "Inviting"), create("Decorate", "")), do(start("1")), do(wait(gate), write("list.txt", "all"))},
		"add a task": {do(update("2", "deleted"), create("Bake a cake", "")), do(finish("1"), finish("3"))},
	})
	s.Start("Party")
	s.See("Inviting")
	s.Click("Decorate")
	s.Click("Skip this task")
	s.See("Skip requested")
	s.Click("Add a task…")
	s.Type("Bake a cake")
	s.Click("Add")
	s.See("Bake a cake Requested", "0 of 2 tasks done")
	close(gate)
	s.See("2 of 2 tasks done", "Dropped by Claude")
	s.SeeNo("Requested")
	s.Hears(`skip task #2`)
}

func TestPauseHoldsClaudeBeforeTheNextTaskChangesAnything(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{"Two files": {
		do(create("Write a", "Writing a"), create("Write b", "")), do(start("1")),
		do(wait(gate), write("a.txt", "a"), finish("1"), start("2"), write("b.txt", "b"), finish("2")),
	}})
	s.Start("Two files")
	s.See("Writing a")
	s.Click("Pause after this task")
	s.See("Claude will pause")
	close(gate)
	s.See("Claude changes nothing more until you continue.", "1 of 2 tasks done")
	s.Holds(files{"a.txt": "a"})
	s.Click("Continue")
	s.See("Claude has finished")
	s.Holds(files{"a.txt": "a", "b.txt": "b"})
}

func TestALimitEndsInAClearStateWithContinue(t *testing.T) {
	var steps []agenttest.Step
	for range 30 {
		steps = append(steps, do(use("TaskList", input{})))
	}
	s := apptest.Begin(t, script{"Long job": steps, "where you left": {do(say("Through."))}})
	s.Click("No limit")
	s.Click("Stop after 25 steps")
	s.Start("Long job")
	s.See("Claude reached your limit on steps", "about $", "Billed to an API key")
	s.Click("Continue")
	s.See("Through.")
}

func TestTheModelComesFromClaudeCodesOwnList(t *testing.T) {
	s := apptest.Begin(t, nil)
	s.Click("More")
	s.Click("Model and effort…")
	s.Click("Usual model")
	s.Click("Sonnet")
	s.Click("Close")
	s.Start("Hello")
	s.See("· done ·")
	if model := s.Requests()[0].Model; !strings.Contains(model, "sonnet") {
		t.Errorf("the model was %s", model)
	}
}

func TestRetriesAreShown(t *testing.T) {
	s := apptest.Begin(t, script{"Hello": {agenttest.Fail(529, "overloaded_error", "Overloaded")}})
	s.Start("Hello")
	s.See("Claude is busy. Trying again at ")
}

func TestAUsageWarningGivesTheTimeOfTheReset(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Claude = agenttest.StandIn(t, agenttest.Await("Hello"),
		agenttest.Print(`{"type":"rate_limit_event","rate_limit_info":{"status":"allowed_warning","resetsAt":4102444800}}`))
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Hello")
	s.See("You are close to your usage limit. It resets")
}

func TestSubagentsAndBackgroundWorkShowUnderTheirTaskUntilStopped(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.Begin(t, script{
		"Audit": {
			do(create("Survey", "Surveying")), do(start("1")),
			do(use("Agent", input{"description": "Count files", "prompt": "HELPER count", "subagent_type": "general-purpose", "run_in_background": false})),
			do(use("Bash", input{"command": "sleep 600", "description": "Keep watch", "run_in_background": true})), do(say("Watching.")),
		},
		"HELPER count": {do(wait(gate), say("Counted."))},
	})
	s.Start("Audit")
	s.See("Surveying A helper is working on “Count files”")
	close(gate)
	s.See("Surveying Still running: Keep watch", "Work goes on in the background")
	s.Click("Stop")
	s.See("You stopped this job")
	s.SeeNo("Still running")
}

func TestAttachmentsReachClaudeWithoutAQuestion(t *testing.T) {
	s := apptest.Begin(t, nil)
	elsewhere := t.TempDir()
	agenttest.WriteFiles(t, elsewhere, files{"menu.txt": "rye", "hours.txt": "nine"})
	s.Picks = []string{filepath.Join(elsewhere, "menu.txt")}
	s.Click("Attach")
	s.See("menu.txt")
	s.App.Drop([]fyne.URI{storage.NewFileURI(filepath.Join(elsewhere, "hours.txt"))})
	s.See("hours.txt")
	s.Paste(strings.Repeat("a long paste ", 1000))
	s.See("Pasted text.txt")
	s.Start("Use these")
	s.See("· done ·")
	s.Hears("hours.txt")

	copies, _ := filepath.Glob(filepath.Join(s.Config.Backend.Data, "attachments", "*", "*", "*", "Pasted text.txt"))
	if len(copies) != 1 {
		t.Fatalf("the paste is stored as %q", copies)
	}
	s.On("Read it", do(use("Read", input{"file_path": copies[0]})))
	s.Send("Read it")
	s.Hears("a long paste a long paste")
}

func TestAButtonPressedTwiceSendsItsMessageOnce(t *testing.T) {
	s := apptest.Begin(t, script{"Slow job": {do(wait(never))}, "where you left": {do(say("Exported."))}})
	s.Start("Slow job")
	s.Hears("Slow job")
	s.Click("Stop")
	s.See("You stopped this job")
	s.Menu("Go to what needs me")
	s.Press(fyne.KeySpace, fyne.KeySpace)
	s.See("· done ·")
	s.See("Continue where you left off.")
	if got := strings.Count(s.Screen(), "Continue where you left off."); got != 1 {
		t.Errorf("the message went %d times", got)
	}
}

func TestAMessageWhoseAttachmentHasGoneIsKept(t *testing.T) {
	s := apptest.Begin(t, script{"Say hello": {do(say("Hello!"))}, "Use this": {do(say("Used."))}})
	s.Start("Say hello")
	s.See("· done ·")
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

func TestALimitThatIsBeingRetriedSaysSo(t *testing.T) {
	s := apptest.Begin(t, script{"Hello": {agenttest.Fail(429, "rate_limit_error", "slow down")}})
	s.Start("Hello")
	s.See("Claude is busy, or you have reached a usage limit. Trying again at ")
}
