package app

import (
	"tickmark/app/supervisor"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// readinessCard says what Claude Code still needs. When it needs nothing, there is no card.
func (a *App) readinessCard() (widgets.NoticeValue, bool) {
	switch ready := a.sup.Readiness(); {
	case !ready.Checked:
	case ready.Err != nil:
		return a.missingCard(ready.Err, nil), true
	case ready.TooOld:
		return a.tooOldCard(nil), true
	case !ready.SignedIn:
		return widgets.NoticeValue{
			Key: "signed out", Tone: look.ToneAttention, Title: words.T("Sign in to Claude Code"),
			Text: paragraphs(words.T("Use your Claude subscription, or an account that is billed by use. Tickmark never sees your password.")),
			Left: a.signInButtons(nil),
		}, true
	}
	return widgets.NoticeValue{}, false
}

func (a *App) signInButtons(next func()) []widgets.NoticeAction {
	return buttons(
		primary(words.T("Sign in"), func() { a.signIn(false, next) }),
		button(words.T("Sign in with API billing"), func() { a.signIn(true, next) }),
	)
}

func (a *App) missingCard(cause error, next func()) widgets.NoticeValue {
	notice := problemNotice(cause)
	notice.Left = a.installButtons(next)
	return notice
}

func (a *App) installButtons(next func()) []widgets.NoticeAction {
	return buttons(
		primary(words.T("Install Claude Code"), func() { a.install(next) }),
		button(words.T("Locate it…"), func() { a.locateClaude(next) }),
	)
}

func (a *App) tooOldCard(next func()) widgets.NoticeValue {
	notice := problemNotice(supervisor.ErrTooOld)
	notice.Left = buttons(primary(words.T("Update Claude Code"), func() { a.update(next) }))
	return notice
}
