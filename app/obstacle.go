package app

import (
	"errors"
	"slices"
	"strings"

	"tickmark/agent/setup"
	"tickmark/agent/trust"
	"tickmark/app/phrase"
	"tickmark/app/report"
	"tickmark/app/supervisor"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// obstacle is what a page can do about a message that could not be sent.
type obstacle struct {
	retry, dismiss, locate func()
	locateLabel            string
}

// obstacleCard says why a message was not sent, and offers the next step. The message is kept.
func (a *App) obstacleCard(err error, o obstacle) widgets.NoticeValue {
	if untrusted, ok := errors.AsType[*supervisor.TrustError](err); ok {
		return a.trustCard(untrusted, o)
	}
	notice := problemNotice(err)
	is := func(causes ...error) bool {
		return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
	}
	switch _, attachment := errors.AsType[*supervisor.AttachmentError](err); {
	case is(setup.ErrMissing):
		notice = a.missingCard(err, o.retry)
	case is(supervisor.ErrTooOld):
		notice = a.tooOldCard(o.retry)
	case is(supervisor.ErrNoFolder, supervisor.ErrFolderGone, supervisor.ErrNotAFolder, supervisor.ErrFolderPrivate):
		notice.Left = buttons(primary(o.locateLabel, o.locate))
	case !is(supervisor.ErrEmpty) && !attachment:
		notice.Left = buttons(primary(words.T("Try again"), o.retry))
	}
	notice.Right = buttons(button(words.T("Close"), o.dismiss))
	return notice
}

func (a *App) trustCard(asked *supervisor.TrustError, o obstacle) widgets.NoticeValue {
	answer := func(trusted bool) func() {
		return func() {
			o.dismiss()
			a.attempt(func() error { return a.sup.Trust(asked, trusted) }, o.retry)
		}
	}
	var runs []string
	for _, run := range asked.Settings.Runs {
		runs = append(runs, runLine(run.Kind, report.Plain(run.Text)))
	}
	text := words.T("They would take effect as soon as Claude starts, with no further question:")
	if runs == nil {
		text = words.T("They can change how Claude works here. Tickmark found no commands in them.")
	}
	return widgets.NoticeValue{
		Key: "trust " + asked.Settings.Fingerprint, Tone: look.ToneAttention,
		Title: words.T("%s comes with Claude Code settings of its own", phrase.Name(asked.Folder)),
		Text:  paragraphs(text), Code: strings.Join(runs, "\n"), Details: strings.Join(asked.Settings.Files, "\n"),
		After: smallPrint(words.T("Trust them only if you know where this folder came from. You will be asked again if they change.")),
		Left:  buttons(button(words.T("Trust"), answer(true)), primary(words.T("Work without these settings"), answer(false))),
		Right: buttons(button(words.T("Cancel"), o.dismiss)),
	}
}

func runLine(kind trust.Kind, text string) string {
	switch kind {
	case trust.Unreadable:
		return words.T("Could not be read: %s", text)
	case trust.Server:
		return words.T("Starts a connected tool: %s", text)
	case trust.Schedule:
		return words.T("Sends at set times: %s", text)
	case trust.Variable:
		return words.T("Sets: %s", text)
	case trust.AllowRule:
		return words.T("Allows without asking: %s", text)
	case trust.Plugin, trust.Skill:
		return words.T("Adds: %s", text)
	}
	return words.T("Runs: %s", text)
}
