package app

import (
	"runtime"
	"testing"
	"weak"

	"fyne.io/fyne/v2/test"

	"tickmark/agent"
	"tickmark/app/supervisor"
	"tickmark/tracker"
)

func TestAJobThatIsLeftIsNotKeptByTheWindow(t *testing.T) {
	question := agent.Ask{ID: "q", Call: agent.Call{Tool: agent.ToolQuestion}, Questions: []agent.Question{{Text: "Rye?"}}}
	for name, last := range map[string]agent.Event{
		"at work": agent.Typing{}, "asking": tracker.Asked{Ask: question}, "ended": tracker.Settled{},
	} {
		a, err := New(Config{Toolkit: test.NewApp(), Dispatch: func(func()) {}, Supervisor: supervisor.Config{Data: t.TempDir()}})
		if err != nil {
			t.Fatal(err)
		}
		job := tracker.New()
		for _, event := range []agent.Event{
			agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Bake"}}, agent.Said{Text: "Baking"}, last,
		} {
			job.Apply(tracker.Record{Event: event})
		}
		view := &supervisor.View{Job: job.View()}
		entry := weak.Make(view.Entries.At(0))
		a.job.show(&shown{job: &supervisor.Job{}, latest: func() *supervisor.View { return view }, close: func() {}, visit: &visit{}})
		a.showNewJob()
		if runtime.GC(); entry.Value() != nil {
			t.Errorf("a job that is %s stays in memory", name)
		}
		if err := a.Close(); err != nil {
			t.Error(err)
		}
	}
}
