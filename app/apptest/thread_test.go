package apptest_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

func TestFollowUpsAddToOnePageAndEachCanBeUndone(t *testing.T) {
	s := apptest.Begin(t, script{
		"A list":    {do(create("Write the list", ""), start("1"), write("list.txt", "rye"), write("make.py", "x"), finish("1")), do(say("The list is there."))},
		"How long":  {do(use("Read", input{"file_path": "$PROJECT/list.txt"})), do(say("One line."))},
		"Add spelt": {do(write("more.txt", "spelt")), do(say("Added."))},
	})
	s.App.Window().Resize(fyne.NewSize(1200, 1000))
	s.Start("A list, please")
	s.See("Claude has finished")
	s.Send("How long is it?")
	s.See("One line.", "Ask for a change…")
	s.Send("Add spelt")
	s.See("A list, please Undo… Write the list", "list.txt New · 1 line The list is there. Copy How long is it? One line. Copy Add spelt Undo…",
		"more.txt New · 1 line Added.")
	s.ClickLast("Undo…")
	s.See("1 file is removed")
	s.Click("Undo this request")
	s.SeeNo("more.txt New")
	s.Holds(files{"list.txt": "rye", "make.py": "x"})
}

func TestAPlainQuestionIsAQuestionAndItsAnswer(t *testing.T) {
	s := apptest.Begin(t, script{"What is": {do(say("Flour and water."))}})
	s.Start("What is bread?")
	s.See("What is bread? Flour and water. Copy Ask for a change…")
}

func TestWhatClaudeSaysOnTheWayIsUnderItsTask(t *testing.T) {
	s := apptest.Begin(t, script{"Bake": {
		do(create("Mix", ""), create("Prove", "")), do(start("1"), write("a.txt", "a"), finish("1")),
		do(say("Now it has to rise."), start("2")), do(say("It takes an hour."), write("b.txt", "b"), finish("2")), do(say("All done.")),
	}})
	s.Start("Bake")
	s.See("Claude has finished")
	s.Click("Prove")
	s.See("Now it has to rise. It takes an hour. Wrote b.txt")
	s.Click("Mix")
	s.SeeNo("Now it has to rise.")
	s.Click("Conversation")
	s.See("Now it has to rise.")
}

func TestOpenTasksGoAlongWithTheRequestThatTakesThemUp(t *testing.T) {
	s := apptest.Begin(t, script{
		"Slow job":       {do(create("Read", ""), create("Export", "Exporting"), create("Print", "")), do(finish("1"), start("2")), do(wait(never))},
		"where you left": {do(finish("2")), do(wait(never))},
	})
	s.Start("Slow job")
	s.See("Exporting")
	s.Click("Stop")
	s.Click("Continue")
	s.See("2 of 3 tasks done", "This request was stopped. Continue where you left off. Export", "Print Add a task…")
}

func TestTheChecklistStaysInViewInASmallWindow(t *testing.T) {
	var plan []agenttest.Block
	for i := range 12 {
		plan = append(plan, create(fmt.Sprintf("Task %c", 'A'+i), ""))
	}
	steps := []agenttest.Step{do(plan...)}
	for i := range 12 {
		if steps = append(steps, do(start(fmt.Sprint(i+1)))); i == 6 {
			steps = append(steps, do(write("../outside.txt", "x")))
		}
		steps = append(steps, do(finish(fmt.Sprint(i+1))))
	}
	s := apptest.Begin(t, script{"Many": append(steps, do(say("It begins.\n\n"+strings.Repeat("And on.\n\n", 200))))})
	s.App.Window().Resize(fyne.NewSize(640, 454))
	s.Start("Many things")
	s.See("6 of 12 tasks done", "Task F", "Task G", "Task H", "Allow once")
	s.Click("Allow once")
	s.See("12 of 12 tasks done", "Task J", "Task K", "Task L", "It begins.")
}

func TestSearchShowsTheWordsAndOpensAtThem(t *testing.T) {
	s := apptest.Begin(t, script{"Month end": {
		do(say("First the petty cash."), write("ledger.txt", "x")), do(say(strings.Repeat("Nothing here.\n\n", 80) + "The **Almacén** total is wrong.")),
	}})
	for run := range 2 {
		if run > 0 {
			s.Menu("New job")
			s.ChooseFolder(s.Folder)
		}
		s.Start("Month end")
		s.See("Nothing here.", "ledger.txt")
	}
	s.Until("the two runs to differ", func() bool { return len(regexp.MustCompile(`today \d\d:\d\d`).FindAllString(s.Screen(), -1)) == 2 })
	for query, want := range map[string][2]string{"almacen": {"…The Almacén total", "Almacén"}, "petty": {"First the petty cash.", "petty"}, "ledg": {"ledger.txt", "ledg"}} {
		s.Menu("New job")
		s.Menu("Search")
		s.Type(query)
		s.See(strings.TrimPrefix(want[0], "…"))
		s.Click("Month end")
		s.Until("the selection of "+want[1], func() bool { return s.Selected() == want[1] })
		s.Menu("Search")
		s.Press(fyne.KeyEscape)
	}
}

func TestLinksOpenAPreviewOrAFileOfTheFolder(t *testing.T) {
	s := apptest.Begin(t, script{"Links": {do(say("At http://localhost:8000, in [the song](My%20song.mp3), and [elsewhere](../diary.txt)."))}})
	s.Start("Links")
	s.Click("http://localhost:8000")
	s.Asks("visit http://localhost:8000")
	s.Click("the song")
	s.Asks("open " + filepath.Join(s.Folder, "My song.mp3"))
	s.Click("elsewhere")
	s.See("That file is not in this job's folder")
}

func TestAPastedPictureIsAttached(t *testing.T) {
	s := apptest.NewStory(t, script{"Look": {do(say("A loaf."))}})
	s.Config.System.ClipboardPicture = func() ([]byte, error) { return []byte("\x89PNG\xff"), nil }
	s.Open()
	s.Type("Look")
	s.Paste("")
	s.See("Pasted picture.png")
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Click("Start")
	s.See("Attached: Pasted picture.png", "A loaf.")
	if kept := slices.Collect(maps.Values(apptest.Files(t, filepath.Join(s.Config.Backend.Data, "attachments")))); !slices.Equal(kept, []string{"\x89PNG\xff"}) {
		t.Errorf("it keeps %q", kept)
	}
}
