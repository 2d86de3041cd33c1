package apptest_test

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"github.com/jonboulle/clockwork"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// withClock opens a story whose schedules go by a clock that the test moves.
func withClock(s *apptest.Story, now time.Time) *clockwork.FakeClock {
	clock := clockwork.NewFakeClockAt(now)
	s.Config.Backend.Clock = clock
	s.Open()
	s.ChooseFolder(s.Folder)
	return clock
}

// ticking moves the clock on in small steps until a phrase is shown.
func ticking(s *apptest.Story, clock *clockwork.FakeClock, phrase string) {
	s.Until(phrase, func() bool {
		clock.Advance(time.Second)
		return s.Shows(phrase)
	})
}

func TestMonthEndIsSavedRunsOnItsScheduleAndIsUndone(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("it needs the fence, and the system's Python")
	}
	var job agenttest.ScenarioFile
	text, err := os.ReadFile("testdata/month-end.json")
	if err = errors.Join(err, json.Unmarshal(text, &job)); err != nil {
		t.Fatal(err)
	}
	s := apptest.NewStory(t, job.Replies)
	if out, err := exec.Command("/usr/bin/python3", "testdata/month-end.py", s.Folder).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	before := apptest.Files(t, s.Folder)
	clock := withClock(s, time.Date(2031, 1, 4, 12, 0, 0, 0, time.Local))
	s.On("euros", do(say("Noted.")))
	s.Start(job.Prompts[0])
	s.See("5 of 5 tasks done", "project · done")
	s.Send("Convert euros to pounds")
	s.See("Noted.", "project · done")
	s.Menu("Do this again…")
	s.See("Also: Convert euros to pounds")
	s.Click("Only when I run it")
	s.Click("Every month")
	s.See("Up to 30 min", "Next on Saturday 1 Feb 2031")
	s.Click("Open Tickmark when I sign in to this computer")
	s.Click("Save")
	s.See("Saved jobs", "Next: 1 Feb, 09:00")
	s.Until("it opens at sign-in", s.AtSignIn.Load)

	for name := range apptest.Files(t, s.Folder) {
		if _, given := before[name]; !given && os.Remove(filepath.Join(s.Folder, name)) != nil {
			t.Fatal(name)
		}
	}
	s.On("euros", job.Replies["Merge the expense"]...)
	s.Open()
	clock.Advance(28 * 24 * time.Hour)
	ticking(s, clock, "Next: 1 Mar, 09:00")
	s.See("Working")
	s.ClickBelow("Working")
	s.SeeNo("Working")
	s.ScrollToEnd("Undo the job…")
	s.See("5 of 5 tasks done")
	if made := apptest.Files(t, s.Folder); made["December summary.xlsx"] == "" || made["December report.pdf"] == "" {
		t.Fatalf("the run made only %q", slices.Sorted(maps.Keys(made)))
	}
	s.Click("Undo the job…")
	s.ClickLast("Undo the job")
	s.See("This job is undone")
	s.Holds(before)
}

func TestASavedJobIsRunWithAClickHereOrElsewhere(t *testing.T) {
	s := apptest.Begin(t, script{"Write the index": {do(write("index.txt", "an index"))}})
	s.Start("Write the index")
	s.Click("Do this again…")
	s.Click("Save")
	s.See("Saved jobs")
	s.ClickBelow("Saved jobs")
	other := s.NewFolder("other")
	s.Picks = []string{other}
	s.Click("Run in another folder…")
	s.See("Write the index, ", "/ other", "Claude has finished")
	if got := apptest.Files(t, other); got["index.txt"] != "an index" {
		t.Errorf("the other folder holds %q", got)
	}
	s.ClickBelow("Saved jobs")
	s.Click("Delete…")
	s.Click("Delete")
	s.SeeNo("Saved jobs")
}

func TestWithNoFenceSavingAScheduleAsksAboutPrograms(t *testing.T) {
	s := apptest.NewStory(t, script{"Add up": {do(say("Added."))}})
	s.Setenv("TICKMARK_NO_FENCE", "1")
	clock := withClock(s, time.Date(2031, 1, 4, 12, 0, 0, 0, time.Local))
	s.Start("Add up")
	s.See("project · done")
	s.Menu("Do this again…")
	s.Click("Only when I run it")
	s.Click("Every day")
	s.Click("Save")
	s.See("May its scheduled runs run programs?")
	s.Click("Allow programs")
	s.See("Next: tomorrow, 09:00")
	s.App.SetInFront(false)
	if err := os.Remove(s.Folder); err != nil {
		t.Fatal(err)
	}
	clock.Advance(24 * time.Hour)
	ticking(s, clock, "Schedule paused")
	s.Asks("notify Add up: The schedule is paused, as a folder is not there: " + s.Folder)
	s.ClickBelow("Saved jobs")
	s.Click("Save and resume")
	s.See("The folder is not there any more", "Scheduled runs may run programs, with no fence")
}

func TestAJobCarriesOnAfterAUsageLimitAndARestart(t *testing.T) {
	resets := time.Now().Add(2 * time.Hour).Truncate(time.Minute)
	s := apptest.NewStory(t, script{"Add up": {do(write("a.txt", "a")), agenttest.UsageLimit(resets)}, "Continue where": {do(write("b.txt", "b"))}})
	s.Subscribe()
	clock := withClock(s, time.Now())
	s.Start("Add up")
	s.See("You have reached your usage limit", "Needs you", "limited until "+resets.Format("15:04"))
	label := "Carry on at " + resets.Format("15:04")
	if resets.Day() != time.Now().Day() {
		label += " tomorrow"
	}
	s.Click(label)
	s.See("The job carries on by itself then")
	s.Open()
	s.See("Needs you", "carries on at "+resets.Format("15:04"))
	s.Holds(files{"a.txt": "a"})
	clock.Advance(2 * time.Hour)
	ticking(s, clock, "project · done")
	s.Holds(files{"a.txt": "a", "b.txt": "b"})
	s.SeeNo("Needs you")
}

func TestAJobIsSavedByKeyboardAlone(t *testing.T) {
	s := tidy(t)
	s.Menu("Do this again…")
	s.See("Each run can be undone.")
	s.Press(fyne.KeyTab)
	s.Type("Friday ")
	// The request, two buttons for folders, three choices, Run it now, Cancel and Save.
	s.Press(append(slices.Repeat([]fyne.KeyName{fyne.KeyTab}, 9), fyne.KeySpace)...)
	s.SeeNo("Each run can be undone.")
	s.See("Saved jobs", "Friday")
}
