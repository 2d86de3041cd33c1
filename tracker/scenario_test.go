package tracker_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

func TestScenariosEndAsTheStoreDoes(t *testing.T) {
	for _, name := range agenttest.ScenarioNames() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario := agenttest.Scenario(t, name)
			if name == "max-budget" {
				// The call that crosses the limit races with the exit, and can run unconfirmed. So it only reads.
				scenario.Replies["Long job"][1] = agenttest.Do(agenttest.Use("TaskList", agenttest.Input{}))
			}
			rig := scenario.Rig(t)
			job := play(t, scenario, drive(t, rig))
			if string(job.Outcome) != scenario.Outcome {
				t.Errorf("outcome %s (%+v), want %s", job.Outcome, job.Ending, scenario.Outcome)
			}
			if name != "todowrite" {
				sameAsStore(t, job, rig)
			} else if job.Counts.Done == 0 {
				t.Error("no task was ticked")
			}
			if ran, _ := filepath.Glob(filepath.Join(rig.Folder, "*-ran.txt")); len(ran) > 0 {
				t.Errorf("the folder's own settings ran: %v", ran)
			}
			faults := map[string]agent.Fault{"bad-key": agent.FaultSignedOut, "signed-out": agent.FaultSignedOut, "overloaded": agent.FaultOverloaded}
			equal(t, "fault", job.Ending.Fault, faults[name])
			atRest(t, job)
		})
	}
}

func play(t *testing.T, scenario agenttest.ScenarioFile, d *driver) *tracker.Job {
	d.launch.MaxUSD, d.launch.MaxTurns = scenario.MaxUSD, scenario.MaxTurns
	d.launch.IgnoreFolderSettings, d.planning = scenario.IgnoreFolderSettings, scenario.Planning
	d.intercept = func(event agent.Event) bool {
		switch e := event.(type) {
		case agent.Hook:
			if e.Point == agent.BeforeEnd && !e.Again && scenario.Reminder != "" {
				d.session.Resume(e, agent.Verdict{Note: scenario.Reminder})
				return true
			}
		case agent.Call:
			if scenario.InterruptAfter != "" && strings.Contains(e.Text, scenario.InterruptAfter) {
				d.session.Interrupt()
			} else if scenario.SteerAfter != "" && strings.Contains(e.Text, scenario.SteerAfter) {
				d.send(scenario.Steer)
			}
		}
		return false
	}
	for _, prompt := range scenario.Prompts {
		if prompt == "RESUME" {
			d.restart()
			continue
		}
		d.send(prompt)
		for range scenario.Results - 1 {
			d.until(func() bool { return d.Peek().Replied })
			d.until(func() bool { return !d.Peek().Replied })
		}
		d.settle()
	}
	return d.View()
}

func TestATranscriptTellsWhatTheLiveJobDid(t *testing.T) {
	for _, name := range []string{"website", "rename-and-read-back", "repaired-keys", "resume", "steer", "todowrite"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			scenario := agenttest.Scenario(t, name)
			rig := scenario.Rig(t)
			d := drive(t, rig)
			live := play(t, scenario, d)
			d.restart()
			paths, _ := filepath.Glob(filepath.Join(rig.Home, ".claude", "projects", "*", live.Conversation+".jsonl"))
			if len(paths) != 1 {
				t.Fatalf("transcripts: %v", paths)
			}
			file, err := os.Open(paths[0])
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			j := newStory(tracker.NewForRecording(false))
			if err := agent.ReadRecording(file, func(at time.Time, e agent.Event) { j.Apply(tracker.Record{At: at, Event: e}) }); err != nil {
				t.Fatal(err)
			}
			read := j.tell(tracker.Settled{})
			equal(t, "rows", rows(read), rows(live))
			equal(t, "conversation", conversation(read), conversation(live))
			equal(t, "folder", read.Folder, rig.Folder)
			equal(t, "outcome", read.Outcome, tracker.Unknown)
			if name == "website" {
				equal(t, "files", net(&read.Tasks()[0].Changes), "added style.css")
			}
		})
	}
}

func conversation(job *tracker.Job) (lines []string) {
	for entry := range job.Entries.All() {
		if entry.Call != nil {
			lines = append(lines, entry.Call.Name)
		} else {
			lines = append(lines, entry.Text)
		}
	}
	return lines
}

func TestWorkIsFiledUnderTheTaskInProgressWhenItRuns(t *testing.T) {
	t.Parallel()
	helper := agenttest.Use("Agent", agenttest.Input{
		"description": "Help", "prompt": "Helper", "subagent_type": "general-purpose", "run_in_background": false,
	})
	rig := agenttest.New(t, agenttest.Script{
		"Go": {agenttest.Do(
			agenttest.Create("A", ""), agenttest.Create("B", ""), agenttest.Update("1", "in_progress"), agenttest.Write("a", "a"),
			agenttest.Update("2", "in_progress"), agenttest.Update("1", "completed"), helper,
		)},
		"Helper": {agenttest.Do(agenttest.Write("b", "b"), agenttest.Update("2", "completed"), agenttest.Write("c", "c"))},
	})
	job := drive(t, rig).run("Go")
	sameAsStore(t, job, rig)
	equal(t, "calls", []int{job.Task(1).Calls, job.Task(2).Calls, job.Receipt(tracker.NoTask).Calls}, []int{1, 2, 1})
}

func TestALostStoreStartsANewPlan(t *testing.T) {
	t.Parallel()
	rig := agenttest.New(t, agenttest.Script{
		"First":  {agenttest.Do(agenttest.Create("Old", ""), agenttest.Update("1", "in_progress"))},
		"Second": {agenttest.Do(agenttest.Use("TaskList", nil)), agenttest.Do(agenttest.Create("New", ""))},
	})
	d := drive(t, rig)
	d.run("First")
	d.restart()
	if err := os.RemoveAll(filepath.Join(rig.Home, ".claude", "tasks")); err != nil {
		t.Fatal(err)
	}
	job := d.run("Second")
	equal(t, "rows", rows(job), "Old in_progress | New pending")
	sameAsStore(t, job, rig)
}

func TestAForgottenConversationFailsAndKeepsTheMessage(t *testing.T) {
	t.Parallel()
	d := drive(t, agenttest.New(t, nil))
	d.launch.Resume = "0b0e7c52-55f4-4c7e-9d43-3a1c2f0e9a11"
	job := d.run("Carry on")
	equal(t, "fault", job.Ending.Fault, agent.FaultForgotten)
	equal(t, "message", []any{job.Entries.At(0).Text, job.Entries.At(0).State}, []any{"Carry on", tracker.CutShort})
}

func TestWithoutTaskToolsTheActivityStillShows(t *testing.T) {
	t.Parallel()
	rig := agenttest.New(t, agenttest.Script{"Go": {agenttest.Do(agenttest.Write("a", "a"))}})
	agenttest.WriteFiles(t, rig.Home, map[string]string{
		".claude/settings.json": `{"permissions": {"deny": ["TaskCreate", "TaskUpdate", "TodoWrite"]}}`,
	})
	job := drive(t, rig).run("Go")
	equal(t, "job", []any{job.NoTaskTools, job.Outcome, job.Receipt(tracker.NoTask).Calls}, []any{true, tracker.Done, 1})
}
