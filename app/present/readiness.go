package present

import (
	"strings"

	"tickmark/agent/setup"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// SetupActions are the ways to get Claude Code ready.
type SetupActions struct {
	Install, Locate, Update func()
	SignIn                  func(apiBilling bool)
}

// ReadinessCard says what Claude Code still needs. When it needs nothing, there is no card.
func ReadinessCard(ready setup.Readiness, do SetupActions) (show.Notice, bool) {
	switch {
	case !ready.Checked:
	case ready.Err != nil:
		return missingCard(ready.Err, do), true
	case ready.TooOld:
		return tooOldCard(do), true
	case !ready.SignedIn:
		return show.Notice{
			Key: "signed out", Tone: show.ToneAttention, Title: words.T("Sign in to Claude Code"),
			Text: paragraphs(words.T("Use your Claude subscription, or an account that is billed by use. Tickmark never sees your password.")),
			Left: signInButtons(do),
		}, true
	}
	return show.Notice{}, false
}

func signInButtons(do SetupActions) []show.NoticeAction {
	return buttons(primary(words.T("Sign in"), func() { do.SignIn(false) }), button(words.T("Sign in with API billing"), func() { do.SignIn(true) }))
}

func missingCard(cause error, do SetupActions) show.Notice {
	notice := problemNotice(cause)
	notice.Left = installButtons(do)
	return notice
}

func installButtons(do SetupActions) []show.NoticeAction {
	return buttons(primary(words.T("Install Claude Code"), do.Install), button(words.T("Locate it…"), do.Locate))
}

func tooOldCard(do SetupActions) show.Notice {
	notice := problemNotice(setup.ErrTooOld)
	notice.Left = buttons(primary(words.T("Update Claude Code"), do.Update))
	return notice
}

// ConfirmInstall asks before the installer at an address is run.
func ConfirmInstall(source string, install func()) show.Sheet {
	return confirm(words.T("Install Claude Code?"),
		words.T("Tickmark will download Anthropic's official installer from %s and run it. It puts Claude Code in your own user folder, and needs no password.", source),
		words.T("Install"), install)
}

// SetupStep is one of the things that get Claude Code ready.
type SetupStep int

// The steps.
const (
	Installing SetupStep = iota
	Updating
	SigningIn
)

// SetupProgress is a step while it runs, and after it has failed.
type SetupProgress struct {
	Step SetupStep
	// Last is the latest line that the installer or updater printed.
	Last string
	// Link is the page for signing in, and Incomplete is set if a pasted code was not whole.
	Link       string
	Incomplete bool
	Failure    error

	Again, Cancel, OpenLink func()
	Submit                  func(code string)
}

// Card returns the card that shows it.
func (p SetupProgress) Card() show.Notice {
	if p.Failure != nil {
		notice := problemNotice(p.Failure)
		notice.Left, notice.Right = buttons(primary(words.T("Try again"), p.Again)), buttons(button(words.T("Close"), p.Cancel))
		return notice
	}
	title := [...]string{words.T("Installing Claude Code…"), words.T("Updating Claude Code…"), words.T("Signing in…")}[p.Step]
	notice := show.Notice{
		Key: title, Tone: show.ToneAccent, Title: title, After: smallPrint(strings.TrimSpace(p.Last)), Right: buttons(button(words.T("Cancel"), p.Cancel)),
	}
	if p.Link == "" {
		return notice
	}
	notice.Text = paragraphs(words.T("Finish signing in with your browser, and Tickmark goes on by itself. If no page opened, use this link."))
	if notice.Code = p.Link; p.Incomplete {
		notice.After = paragraphs(words.T("That is not the whole code. Copy all of it, and paste it again."))
	}
	notice.Field = &show.NoticeField{Placeholder: words.T("If the page shows a code, paste it here"), OnSubmit: p.Submit}
	notice.Left = buttons(show.NoticeAction{Label: words.T("Use this code"), Primary: true, Do: p.Submit}, button(words.T("Open the link"), p.OpenLink))
	return notice
}
