package jobpage

import (
	"runtime"
	"testing"
	"weak"

	"fyne.io/fyne/v2/test"

	"tickmark/agent"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/page/install"
	"tickmark/app/prefs"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/widgets/look"
)

func TestAJobThatIsLeftIsNotKeptByTheWindow(t *testing.T) {
	question := agent.Ask{ID: "q", Call: agent.Call{Tool: agent.ToolQuestion}, Questions: []agent.Question{{Text: "Rye?"}}}
	for name, last := range map[string]agent.Event{
		"at work": agent.Typing{}, "asking": tracker.Asked{Ask: question}, "ended": tracker.Settled{},
	} {
		b, err := backend.Open(backend.Config{Data: t.TempDir()})
		if err != nil {
			t.Fatal(err)
		}
		toolkit, loop := test.NewApp(), ui.NewLoop(func(func()) {})
		toolkit.Settings().SetTheme(look.New(look.Light, 1))
		window, store := ui.NewWindow(loop, toolkit, toolkit.NewWindow(""), ui.System{}, ""), prefs.Open(loop, b.Choices, b.Drafts)
		p := New(Config{Window: window, Prefs: store, Install: install.New(window, b.Claude, store, b.Choices)})
		state := tracker.New()
		for _, event := range []agent.Event{
			agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Bake"}}, agent.Said{Text: "Baking"}, last,
		} {
			state.Apply(tracker.Record{Event: event})
		}
		view := &job.View{Job: state.View()}
		entry := weak.Make(view.Entries.At(0))
		visit := p.newVisit("id", store.NewDraft("id"))
		p.show(&source{visit: visit, latest: func() *job.View { return view }, close: func() {}})
		p.Leave()
		if runtime.GC(); entry.Value() != nil {
			t.Errorf("a job that is %s stays in memory", name)
		}
		runtime.KeepAlive(visit)
		if err := b.Close(); err != nil {
			t.Error(err)
		}
	}
}
