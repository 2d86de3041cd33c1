package present

import (
	"errors"
	"slices"
	"strings"

	"tickmark/agent/setup"
	"tickmark/agent/trust"
	"tickmark/app/message"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Obstacle is why a message could not be sent, and what can be done about it. The message is kept.
type Obstacle struct {
	Err error
	// New is set for the request of a new job, which can be given any folder.
	New                    bool
	Retry, Dismiss, Locate func()
	Trust                  func(asked *setup.TrustError, trusted bool)
	Setup                  SetupActions
}

// Card returns the card that shows it.
func (o Obstacle) Card() show.Notice {
	err, locate := o.Err, words.T("Locate the folder…")
	if untrusted, ok := errors.AsType[*setup.TrustError](err); ok {
		return o.trustCard(untrusted)
	}
	if o.New {
		locate = words.T("Choose folder…")
	}
	notice := problemNotice(err)
	is := func(causes ...error) bool {
		return slices.ContainsFunc(causes, func(cause error) bool { return errors.Is(err, cause) })
	}
	switch _, attachment := errors.AsType[*message.AttachmentError](err); {
	case is(setup.ErrMissing):
		notice = missingCard(err, o.Setup)
	case is(setup.ErrTooOld):
		notice = tooOldCard(o.Setup)
	case is(paths.ErrNoFolder, paths.ErrFolderGone, paths.ErrNotAFolder, paths.ErrFolderPrivate):
		notice.Left = buttons(primary(locate, o.Locate))
	case !is(message.ErrEmpty) && !attachment:
		notice.Left = buttons(primary(words.T("Try again"), o.Retry))
	}
	notice.Right = buttons(button(words.T("Close"), o.Dismiss))
	return notice
}

func (o Obstacle) trustCard(asked *setup.TrustError) show.Notice {
	answer := func(trusted bool) func() { return func() { o.Trust(asked, trusted) } }
	var runs []string
	for _, run := range asked.Settings.Runs {
		runs = append(runs, runLine(run.Kind, Plain(run.Text)))
	}
	text := words.T("They would take effect as soon as Claude starts, with no further question:")
	if runs == nil {
		text = words.T("They can change how Claude works here. Tickmark found no commands in them.")
	}
	return show.Notice{
		Key: "trust " + asked.Settings.Fingerprint, Tone: show.ToneAttention,
		Title: words.T("%s comes with Claude Code settings of its own", Name(asked.Folder)),
		Text:  paragraphs(text), Code: strings.Join(runs, "\n"), Details: strings.Join(asked.Settings.Files, "\n"),
		After: smallPrint(words.T("Trust them only if you know where this folder came from. You will be asked again if they change.")),
		Left:  buttons(button(words.T("Trust"), answer(true)), primary(words.T("Work without these settings"), answer(false))),
		Right: buttons(button(words.T("Cancel"), o.Dismiss)),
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
