// Package connectors lists Claude Code's connectors in a sheet, and adds, removes and signs in to them.
package connectors

import (
	"cmp"
	"context"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/widgets/show"
)

// List is the connectors, for as long as the sheet that shows them is open.
type List struct {
	ui.Window
	claude *setup.Claude
	folder string
	// reopen brings back that sheet, after another has taken its place.
	reopen func()
	state  *ui.State[present.Connectors]
	// sheet ends with the sheet, and cancel ends what is under way.
	sheet  context.Context
	cancel context.CancelFunc
}

// New returns the list for a folder, or for none. It is empty until it is loaded.
func New(window ui.Window, claude *setup.Claude, folder string, reopen func()) *List {
	return &List{Window: window, claude: claude, folder: folder, reopen: reopen, state: ui.NewState(window.Loop, present.Connectors{}), cancel: func() {}}
}

// OpenFor shows a sheet in which a job can switch each connector off. It comes back after one has been added,
// unless shown reports that the job has left the window by then.
func OpenFor(window ui.Window, claude *setup.Claude, folder string, options func() present.Options, shown func() bool) {
	l := New(window, claude, folder, func() {
		if shown() {
			OpenFor(window, claude, folder, options, shown)
		}
	})
	l.Sheets.Open(func() show.Sheet {
		value := l.Value()
		value.Job = new(options())
		return value.Sheet()
	})
	l.Load()
}

// Load is for when the sheet has been opened.
func (l *List) Load() {
	l.sheet = l.Sheets.Context()
	l.refresh(nil)
}

// begin gives up what was under way.
func (l *List) begin() (ctx context.Context) {
	l.cancel()
	ctx, l.cancel = context.WithCancel(l.sheet)
	return ctx
}

// update changes the value from any goroutine, unless ctx has ended.
func (l *List) update(ctx context.Context, change func(*present.Connectors)) {
	l.Post(func() {
		if ctx.Err() == nil {
			l.state.Update(change)
		}
	})
}

func (l *List) refresh(problem error) {
	ctx := l.begin()
	l.state.Update(func(v *present.Connectors) { v.Problem, v.SigningIn, v.Link = problem, "", "" })
	go func() {
		err := l.claude.Connectors(ctx, l.folder, func(all []agent.Connector) {
			l.update(ctx, func(v *present.Connectors) { v.All, v.Loaded = all, true })
		})
		l.update(ctx, func(v *present.Connectors) { v.Problem, v.Loaded = cmp.Or(v.Problem, err), true })
	}()
}

// Value returns what the sheet shows.
func (l *List) Value() present.Connectors {
	value := l.state.Get()
	value.OpenURL, value.SignIn, value.Cancel = l.Desktop.OpenURL, l.signIn, func() { l.refresh(nil) }
	value.Add = func() {
		l.Sheets.Ask(present.AddConnector(func(address string) {
			l.Sheets.Attempt(func() error { return l.claude.AddConnector(l.Loop, address, value.All) }, l.reopen)
		}), "")
	}
	value.Remove = func(name string) {
		l.Sheets.Show(present.RemoveConnector(name, func() {
			l.Sheets.Attempt(func() error { return l.claude.RemoveConnector(l.Loop, name) }, l.reopen)
		}))
	}
	return value
}

func (l *List) signIn(name string) {
	ctx := l.begin()
	l.state.Update(func(v *present.Connectors) { v.Problem, v.SigningIn, v.Link = nil, name, "" })
	l.Run(func() error {
		return l.claude.SignInTo(ctx, l.folder, name, func(link string) {
			l.update(ctx, func(v *present.Connectors) {
				v.Link = link
				l.Desktop.OpenURL(link)
			})
		})
	}, func(err error) {
		if ctx.Err() == nil {
			l.refresh(err)
		}
	})
}
