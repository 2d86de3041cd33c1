// Package install gets Claude Code ready: it installs, locates, updates and signs in, and shows that as
// a card on whichever page is open.
package install

import (
	"cmp"
	"context"
	"errors"

	"tickmark/agent/setup"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
)

// Flow holds the one step that can be under way.
type Flow struct {
	ui.Window
	Claude  *setup.Claude
	prefs   *prefs.Store
	choices history.Choices

	// given is the path that the command line gave, which wins over the one in the preferences.
	given string
	// step is nil unless one runs or has failed, and cancel ends it.
	step   *ui.State[*present.SetupProgress]
	cancel context.CancelFunc
}

// New returns a flow with nothing under way.
func New(window ui.Window, claude *setup.Claude, store *prefs.Store, choices history.Choices) *Flow {
	return &Flow{Window: window, Claude: claude, prefs: store, choices: choices, step: ui.NewState[*present.SetupProgress](window.Loop, nil), cancel: func() {}}
}

// Use has the Claude Code of a command line checked and used. With no path, it is the person's usual one.
func (f *Flow) Use(given string) {
	f.given = cmp.Or(given, f.given)
	f.Claude.Use(cmp.Or(f.given, f.prefs.Get().Claude))
	f.Claude.CheckSoon()
}

// CheckAgain is for when the person comes back, as they may have been away to install, update or sign in.
func (f *Flow) CheckAgain() {
	if _, wanting := present.ReadinessCard(f.Claude.Readiness(), present.SetupActions{}); wanting && f.step.Get() == nil {
		f.Use("")
	}
}

// Card returns the card of the step that is under way, if one is.
func (f *Flow) Card() (show.Notice, bool) {
	if step := f.step.Get(); step != nil {
		return step.Card(), true
	}
	return show.Notice{}, false
}

// Actions returns the steps. Each runs next, if given, once it has succeeded.
func (f *Flow) Actions(next func()) present.SetupActions {
	if next == nil {
		next = func() {}
	}
	return present.SetupActions{
		Install: func() { f.install(next) }, Locate: func() { f.locate(next) },
		Update: func() {
			f.run(present.Updating, next, func(ctx context.Context, update updater) error { return f.Claude.Update(ctx, update.line) })
		},
		SignIn: func(apiBilling bool) { f.signIn(apiBilling, next) },
	}
}

// Obstacle returns the card for a message that could not be sent.
func (f *Flow) Obstacle(o present.Obstacle) show.Notice {
	o.Setup, o.Trust = f.Actions(o.Retry), func(asked *setup.TrustError, trusted bool) {
		o.Dismiss()
		f.Sheets.Attempt(func() error {
			return f.choices.SetTrust(history.Trust{Folder: asked.Folder, Fingerprint: asked.Settings.Fingerprint, Trusted: trusted})
		}, o.Retry)
	}
	return o.Card()
}

// updater changes the progress of a step, from any goroutine, unless the step is over.
type updater func(change func(*present.SetupProgress))

func (u updater) line(line string) { u(func(step *present.SetupProgress) { step.Last = line }) }

// run shows some work as a card until it ends.
func (f *Flow) run(kind present.SetupStep, next func(), work func(context.Context, updater) error) {
	f.cancel()
	ctx, cancel := context.WithCancel(f.Loop)
	f.cancel = cancel
	f.step.Set(&present.SetupProgress{Step: kind, Again: func() { f.run(kind, next, work) }, Cancel: func() {
		cancel()
		f.step.Set(nil)
		f.Use("")
	}})
	change := func(change func(*present.SetupProgress)) {
		f.step.Update(func(step **present.SetupProgress) { change(*step) })
	}
	update := func(apply func(*present.SetupProgress)) {
		f.Post(func() {
			if ctx.Err() == nil {
				change(apply)
			}
		})
	}
	f.Run(func() error { return work(ctx, update) }, func(err error) {
		if ctx.Err() != nil {
			return
		}
		if cancel(); err != nil {
			change(func(step *present.SetupProgress) { step.Failure = err })
			return
		}
		f.step.Set(nil)
		next()
	})
}

// Choose remembers where Claude Code is. With no path, it is looked for.
func (f *Flow) Choose(path string) {
	f.given = ""
	f.Claude.Use(path)
	f.prefs.Update(func(p *prefs.Preferences) { p.Claude = path })
}

func (f *Flow) install(next func()) {
	source := f.Desktop.System.Installer
	f.Sheets.Show(present.ConfirmInstall(source, func() {
		f.Choose("") // A place that was chosen earlier would hide the new copy.
		f.run(present.Installing, next, func(ctx context.Context, update updater) error { return f.Claude.Install(ctx, source, update.line) })
	}))
}

func (f *Flow) locate(next func()) {
	f.Desktop.PickFile(present.PickClaude, func(path string) {
		f.Choose(path)
		f.Run(f.Claude.Check, func(err error) {
			if err == nil {
				next()
			}
		})
	})
}

func (f *Flow) signIn(apiBilling bool, next func()) {
	f.run(present.SigningIn, next, func(ctx context.Context, update updater) error {
		incomplete := func(is bool) { update(func(step *present.SetupProgress) { step.Incomplete = is }) }
		return f.Claude.SignIn(ctx, apiBilling, func(login *setup.Login) {
			submit := func(code string) {
				go func() {
					if incomplete(false); errors.Is(login.Submit(code), setup.ErrNotACode) {
						incomplete(true)
					}
				}()
			}
			go func() {
				link := <-login.URL()
				update(func(step *present.SetupProgress) {
					step.Link, step.Submit, step.OpenLink = link, submit, func() { f.Desktop.OpenURL(link) }
				})
				for range login.Incomplete() {
					incomplete(true)
				}
			}()
		})
	})
}
