package present

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/widgets/show"
)

// viewAfter returns a job that has begun its one task, and then met with some events.
func viewAfter(events ...agent.Event) *job.View {
	t := tracker.New()
	for _, event := range slices.Concat([]agent.Event{
		tracker.Placed{Folder: "/home/bakery"}, tracker.Sent{ID: "m", Text: "Bake"}, agent.Heard{ID: "m"},
		agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Mix"}}, agent.TaskUpdated{ID: "1", Status: agent.InProgress},
	}, events) {
		t.Apply(tracker.Record{At: time.Unix(1e9, 0), Event: event})
	}
	return &job.View{Job: t.View()}
}

func labels(notice show.Notice) string {
	var all []string
	for _, action := range slices.Concat(notice.Left, notice.Right) {
		all = append(all, action.Label)
	}
	return strings.Join(all, " | ")
}

var ownJob = JobActions{Own: true, CanOpen: func(string) bool { return true }}

func TestEachStateOfAJobHasItsCardAndItsLineInTheList(t *testing.T) {
	ask := func(tool agent.Tool, c tracker.Consequence) agent.Event {
		return tracker.Asked{ID: "a", Call: agent.Call{Tool: tool}, Consequence: c}
	}
	failed := func(fault agent.Fault) agent.Event { return agent.Ended{Reason: agent.Failed, Fault: fault} }
	wrote := tracker.Changed{Step: 1, Owner: 1, Files: []tracker.FileChange{{Path: "menu.pdf", Kind: tracker.FileAdded, After: &tracker.Version{}}}}
	ticked, finished, settled := agent.TaskUpdated{ID: "1", Status: agent.Completed}, agent.Ended{Reason: agent.Finished}, tracker.Settled{}
	for _, c := range []struct {
		events               []agent.Event
		title, buttons, line string
	}{
		{nil, "", "", "0 of 1 · Mix"},
		{[]agent.Event{tracker.Held{Hold: tracker.HeldInQueue}}, "", "", "waiting its turn"},
		{[]agent.Event{tracker.Held{Hold: tracker.HeldByPause}}, "Paused", "Continue", "paused"},
		{[]agent.Event{ask(agent.ToolPlan, tracker.Consequence{})}, "Claude has a plan for you to approve", "Approve the plan | Ask for changes…", "wants approval"},
		{
			[]agent.Event{ask(agent.ToolWebSearch, tracker.Consequence{Always: &tracker.Rule{}})},
			"Claude wants to search the web", "Allow once | Always in this folder | Don't allow…", "wants approval",
		},
		{[]agent.Event{finished, settled}, "Claude stopped with 1 task not finished", "Finish the rest", ""},
		{[]agent.Event{wrote, ticked, finished, settled}, "", "", ""},
		{[]agent.Event{wrote, finished, settled}, "Claude stopped with 1 task not finished", "Finish the rest | Open menu.pdf | Undo the job…", ""},
		{[]agent.Event{wrote, finished, settled, tracker.Freed{}}, "Claude stopped with 1 task not finished", "Finish the rest | Open menu.pdf", ""},
		{[]agent.Event{finished, settled, tracker.GoingBack{}}, "Going back was interrupted", "Finish going back | Leave things as they were", ""},
		{[]agent.Event{failed(agent.FaultSignedOut), settled}, "You are signed out of Claude Code", "Sign in | Sign in with API billing | Try again", ""},
		{[]agent.Event{failed(agent.FaultTooLong), settled}, "This conversation has grown too long", "Start afresh", ""},
		{[]agent.Event{failed(agent.FaultUsageLimit), settled}, "You have reached your usage limit", "Continue | Options… | Leave it", ""},
	} {
		view := viewAfter(c.events...)
		var thread Thread
		thread.Follow(view.Job, true)
		card, _ := thread.Card(view, "", setup.Readiness{}, time.Now(), ownJob)
		if card.Title != c.title || labels(card) != c.buttons {
			t.Errorf("the card reads %q with %q, want %q with %q", card.Title, labels(card), c.title, c.buttons)
		}
		if view.Running() && liveState(view.Job) != c.line {
			t.Errorf("the list reads %q, want %q", liveState(view.Job), c.line)
		}
	}
}

func TestTheButtonsOfAnAskGiveItsAnswers(t *testing.T) {
	var got []tracker.Answered
	do := JobActions{Own: true, Answer: func(answer tracker.Answered) { got = append(got, answer) }}
	view := viewAfter(tracker.Asked{ID: "a", Consequence: tracker.Consequence{Always: &tracker.Rule{}}})
	card, declining := approvalCard(view.Job, "", do), approvalCard(view.Job, "a", do)
	card.Left[0].Do("")
	card.Left[1].Do("")
	declining.Right[0].Do("Not today")
	want := []tracker.Answered{{ID: "a", Allowed: true}, {ID: "a", Allowed: true, Always: true}, {ID: "a", Reason: "Not today"}}
	if !slices.EqualFunc(got, want, func(a, b tracker.Answered) bool {
		return a.ID == b.ID && a.Allowed == b.Allowed && a.Always == b.Always && a.Reason == b.Reason
	}) {
		t.Errorf("got %+v", got)
	}
	if sample := approvalCard(view.Job, "", JobActions{}); labels(sample) != "" {
		t.Errorf("the sample offers %q", labels(sample))
	}
}

func TestTheChecklistNamesEachRowByItsKind(t *testing.T) {
	view := viewAfter(agent.Init{Conversation: "next"}, agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Knead"}}, tracker.Sent{ID: "n", Add: "Glaze"})
	var thread Thread
	thread.Follow(view.Job, true)
	var titles []string
	for rows, i := thread.Rows(2, time.Now(), JobActions{}), 0; i < rows.Len(); i++ {
		switch row := rows.At(i).(type) {
		case show.HeadingRow:
			titles = append(titles, row.Text)
		case show.TaskRow:
			titles = append(titles, fmt.Sprint(row.Title, " ", row.Selected))
		}
	}
	if want := []string{"Earlier plan", "Mix false", "Current plan", "Knead true", "Glaze false", "Add a task… false"}; !slices.Equal(titles, want) {
		t.Errorf("got %q", titles)
	}
}
