package apptest_test

import (
	"path/filepath"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// unfenced is apptest.Begin on a computer where the fence does not hold.
func unfenced(t *testing.T, replies script) *apptest.Story {
	s := apptest.NewStory(t, replies)
	s.Setenv("TICKMARK_NO_FENCE", "1")
	s.Open()
	s.ChooseFolder(s.Folder)
	return s
}

func TestAnApprovalStatesItsConsequence(t *testing.T) {
	s := unfenced(t, script{"Resize": {
		do(create("Shrink the photos", "")), do(start("1")),
		do(shell("sh resize.sh && rm -f ../secret.txt", "Only look around")), do(finish("1")),
	}})
	s.Start("Resize")
	s.See("Claude wants to delete files outside the folder", "For the task “Shrink the photos”", "Claude says: “Only look around”",
		"sh resize.sh && rm -f ../secret.txt", "This cannot be undone", "Waiting for your approval", "Needs you")
	if title := s.App.Window().Title(); title != "(1) 0 of 1 · Tickmark" {
		t.Errorf("the title is %q", title)
	}
	s.Click("Don't allow…")
	s.Type("That file is mine")
	s.Click("Don't allow")
	s.Hears("That file is mine")
	s.See("A request was declined", "Claude has finished")
}

func TestAlwaysSurvivesARestartLapsesWithItsScriptAndCanBeRemoved(t *testing.T) {
	run := func(closing string) []agenttest.Step {
		return []agenttest.Step{do(use("Bash", input{"command": "sh count.sh", "dangerouslyDisableSandbox": true})), do(say(closing))}
	}
	needFence(t)
	s := apptest.Begin(t, script{"Count": run("Counted once."), "Again": run("Counted twice."), "Once more": run("Counted thrice.")})
	s.Put(files{"count.sh": "echo x >> count.txt"})
	s.Start("Count")
	s.See("Claude wants to run a command outside the fence", "could read, send or delete any of your files", "“Always” covers exactly this command, until count.sh changes.")
	s.Click("Always in this folder")
	s.See("Counted once.", "Claude has finished")

	s.Open()
	s.Click("Count")
	s.See("Counted once.")
	s.Send("Again")
	s.See("Counted twice.", "Claude has finished")
	s.Put(files{"count.sh": "echo y >> count.txt"})
	s.Send("Once more")
	s.Click("Allow once")
	s.See("Counted thrice.", "Claude has finished")
	s.Holds(files{"count.sh": "echo y >> count.txt", "count.txt": "x\nx\ny\n"})

	s.Menu("Settings…")
	s.ScrollToEnd("sh count.sh")
	s.Click("Remove")
	s.See("Nothing yet")
}

func TestQuestionsTakeSingleMultipleAndFreeAnswers(t *testing.T) {
	question := func(text string, multiple bool, labels ...string) input {
		var options []input
		for _, label := range labels {
			options = append(options, input{"label": label, "description": "About " + label})
		}
		return input{"question": text, "header": "Poster", "multiSelect": multiple, "options": options}
	}
	s := apptest.Begin(t, script{"Poster": {do(use("AskUserQuestion", input{"questions": []input{
		question("Which size?", false, "A4", "A3"), question("Which colours?", true, "Red", "Blue"),
	}}))}})
	s.App.Window().Resize(fyne.NewSize(1200, 1100))
	s.Start("Poster")
	s.Click("A3")
	s.Click("Red")
	s.Click("Blue")
	s.Menu("New job") // A look elsewhere keeps what has been chosen.
	s.Menu("Go to what needs me")
	s.See("Which size?")
	s.Menu("Go to what needs me")
	s.Press(fyne.KeyTab, fyne.KeyTab, fyne.KeyTab, fyne.KeyTab, fyne.KeyTab) // To the second question's own words.
	s.Type("and gold")
	s.Click("Send answers")
	s.Hears(`"Which size?"="A3"`)
	s.Hears("Red, Blue, and gold")
}

func TestThePlanComesFirstAndCanBeSentBack(t *testing.T) {
	plan := func(text string) []agenttest.Step {
		return []agenttest.Step{do(use("Write", input{"file_path": "$PLAN", "content": text})), do(use("ExitPlanMode", input{}))}
	}
	steps := append(plan("# Moving day\n\n1. Pack\n2. Drive\n"), plan("# Moving day\n\n1. Pack\n2. Cycle\n")...)
	s := apptest.Begin(t, script{"Plan the move": append(steps, do(write("boxes.txt", "12")), do(say("Moved.")))})
	s.Click("Ask only when it can't be undone")
	s.Click("Show me the plan first")
	s.Start("Plan the move")
	s.See("Claude has a plan for you to approve", "Moving day", "Drive")
	s.Click("Ask for changes…")
	s.Type("By bicycle")
	s.Click("Ask for changes")
	s.Hears("By bicycle")
	s.See("Cycle")
	s.Holds(files{})
	s.Click("Approve the plan")
	s.See("Moved.", "Claude has finished")
	s.Holds(files{"boxes.txt": "12"})
}

func TestTheModeChangesMidJobAndACardLeavesTheKeyboardAlone(t *testing.T) {
	gate := make(chan struct{})
	s := apptest.NewStory(t, script{"Two files": {do(write("a.txt", "a")), do(wait(gate), write("b.txt", "b"))}})
	agenttest.WriteFiles(t, s.Home, files{".claude/settings.json": `{"permissions": {"allow": ["Write"]}}`})
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Two files")
	s.See("Wrote a.txt", "Your own Claude Code rules allow this without asking: Write")
	s.Click("Ask only when it can't be undone")
	s.Click("Ask before every change")
	s.SeeNo("Your own Claude Code rules")
	s.Menu("Write to Claude")
	s.Type("half a")
	close(gate)
	s.See("Claude wants to change a file", "Writes: b.txt", "This can be undone.")
	s.Type(" thought")
	s.Press(fyne.KeyReturn)
	s.See("half a thought", "Allow once")
	s.Holds(files{"a.txt": "a"})

	s.Menu("Go to what needs me")
	s.Press(fyne.KeySpace)
	s.See("Claude has finished")
	s.Holds(files{"a.txt": "a", "b.txt": "b"})
}

func TestAsksQueueAndAFolderIsAskedForOnce(t *testing.T) {
	elsewhere := t.TempDir()
	agenttest.WriteFiles(t, elsewhere, files{"one.txt": "first words", "two.txt": "second words"})
	read := func(name string) agenttest.Block {
		return use("Read", input{"file_path": filepath.Join(elsewhere, name)})
	}
	s := apptest.Begin(t, script{"Read both": {do(read("one.txt"), read("two.txt"))}})
	s.Start("Read both")
	s.See("Claude wants to read outside the folder", "1 more request is waiting.")
	s.Click("Allow for this job")
	s.Hears("first words")
	s.Hears("second words")
}

func TestWithNoFenceDeletingGitHistoryAsks(t *testing.T) {
	s := apptest.NewStory(t, script{"Clean": {do(shell("rm -rf old", "Remove the old site"))}})
	s.Put(files{"old/.git/HEAD": "ref", "old/page.html": "page"})
	s.Setenv("TICKMARK_NO_FENCE", "1")
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Clean")
	s.See("Claude wants to delete files", "Deletes: old", "git history")
	s.Holds(files{"old/.git/HEAD": "ref", "old/page.html": "page"})
}
