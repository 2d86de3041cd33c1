package app

import (
	"context"
	"errors"
	"strings"

	"tickmark/agent/setup"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// setupFlow is an installation, an update or a sign-in, while it runs and after it has failed.
type setupFlow struct {
	title  string
	cancel context.CancelFunc
	// last is the latest line that the installer or updater printed.
	last string

	login *setup.Login
	link  string
	// hint says what was wrong with a pasted code.
	hint string

	failure error
	again   func()
}

// runSetup shows some work as a card until it ends, and runs next, if given, once it has succeeded.
func (a *App) runSetup(title string, work func(ctx context.Context, update func(func(*setupFlow))) error, next func()) {
	if a.setup.cancel != nil {
		a.setup.cancel()
	}
	ctx, cancel := context.WithCancel(a.ctx)
	a.setup = setupFlow{title: title, cancel: cancel, again: func() { a.runSetup(title, work, next) }}
	update := func(change func(*setupFlow)) {
		a.dispatch(func() {
			if ctx.Err() == nil {
				change(&a.setup)
				a.changed()
			}
		})
	}
	fetch(a, noResult(func() error { return work(ctx, update) }), func(_ struct{}, err error) {
		if ctx.Err() != nil {
			return
		}
		cancel()
		if a.setup.failure = err; err == nil {
			if a.setup = (setupFlow{}); next != nil {
				next()
			}
		}
	})
	a.draw()
}

func showLine(update func(func(*setupFlow))) func(string) {
	return func(line string) { update(func(flow *setupFlow) { flow.last = line }) }
}

func (a *App) install(next func()) {
	source := a.config.System.Installer
	a.confirm(words.T("Install Claude Code?"),
		words.T("Tickmark will download Anthropic's official installer from %s and run it. It puts Claude Code in your own user folder, and needs no password.", source),
		words.T("Install"), func() {
			// A place that was chosen earlier would hide the new copy.
			a.claude, a.prefs.Claude = "", ""
			a.savePreferences()
			a.sup.UseClaude("")
			a.runSetup(words.T("Installing Claude Code…"), func(ctx context.Context, update func(func(*setupFlow))) error {
				return a.sup.InstallClaude(ctx, source, showLine(update))
			}, next)
		})
}

func (a *App) update(next func()) {
	a.runSetup(words.T("Updating Claude Code…"), func(ctx context.Context, update func(func(*setupFlow))) error {
		return a.sup.UpdateClaude(ctx, showLine(update))
	}, next)
}

func (a *App) signIn(apiBilling bool, next func()) {
	a.runSetup(words.T("Signing in…"), func(ctx context.Context, update func(func(*setupFlow))) error {
		return a.sup.SignIn(ctx, apiBilling, func(login *setup.Login) {
			go func() {
				link := <-login.URL()
				update(func(flow *setupFlow) { flow.login, flow.link = login, link })
				for range login.Incomplete() {
					update(func(flow *setupFlow) { flow.hint = incompleteCode() })
				}
			}()
		})
	}, next)
}

func incompleteCode() string {
	return words.T("That is not the whole code. Copy all of it, and paste it again.")
}

func (a *App) locateClaude(next func()) {
	a.pickFile(words.T("Locate Claude Code"), func(path string) {
		a.claude, a.prefs.Claude = "", path
		a.savePreferences()
		a.sup.UseClaude(path)
		fetch(a, noResult(a.sup.CheckClaude), func(_ struct{}, err error) {
			if err == nil && next != nil {
				next()
			}
		})
	})
}

func (f *setupFlow) card(a *App) (widgets.NoticeValue, bool) {
	if f.cancel == nil {
		return widgets.NoticeValue{}, false
	}
	end := func() {
		f.cancel()
		*f = setupFlow{}
		a.useClaude()
		a.draw()
	}
	if f.failure != nil {
		notice := problemNotice(f.failure)
		notice.Left, notice.Right = buttons(primary(words.T("Try again"), f.again)), buttons(button(words.T("Close"), end))
		return notice, true
	}
	notice := widgets.NoticeValue{
		Key: f.title, Tone: look.ToneAccent, Title: f.title, After: smallPrint(strings.TrimSpace(f.last)),
		Right: buttons(button(words.T("Cancel"), end)),
	}
	if f.link == "" {
		return notice, true
	}
	login, link := f.login, f.link
	submit := func(code string) {
		f.hint = ""
		fetch(a, noResult(func() error { return login.Submit(code) }), func(_ struct{}, err error) {
			if errors.Is(err, setup.ErrNotACode) {
				f.hint = incompleteCode()
			}
		})
	}
	notice.Text = paragraphs(words.T("Finish signing in with your browser, and Tickmark goes on by itself. If no page opened, use this link."))
	notice.Code, notice.After = link, paragraphs(f.hint)
	notice.Field = &widgets.NoticeField{Placeholder: words.T("If the page shows a code, paste it here"), OnSubmit: submit}
	notice.Left = buttons(
		widgets.NoticeAction{Label: words.T("Use this code"), Primary: true, Do: submit},
		button(words.T("Open the link"), func() { a.open(a.config.System.OpenURL, link) }),
	)
	return notice, true
}
