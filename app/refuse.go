package app

import (
	"errors"
	"path/filepath"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/sirupsen/logrus"

	"tickmark/app/instance"
	"tickmark/app/phrase"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// refuse says in a window of its own why the app cannot start, and returns that cause when it closes.
func refuse(config Config, cause error) error {
	logrus.WithError(cause).Error("cannot start")
	words.Use("")
	config.Toolkit.Settings().SetTheme(look.New(look.System, 1))
	title, text, file := refusal(cause, config.Supervisor.Data)
	notice := widgets.NewNotice()
	value := widgets.NoticeValue{
		Tone: look.ToneRemoved, Title: title, Text: paragraphs(text), Code: file, Details: cause.Error(),
		Right: buttons(primary(words.T("Quit"), config.Toolkit.Quit)),
	}
	if file != "" {
		value.Left = buttons(button(words.T("Show in folder"), func() { go func() { _ = config.System.Reveal(file) }() }))
	}
	notice.Set(value)
	window := config.Toolkit.NewWindow(appName)
	window.SetContent(container.NewPadded(notice))
	window.Resize(fyne.NewSize(600, 280))
	window.ShowAndRun()
	return cause
}

// refusal words a cause, and names the file or folder at fault. People delete what they are shown, so
// that is the history only if the history is to blame.
func refusal(cause error, data string) (title, text, path string) {
	title, text, _ = phrase.Problem(cause)
	switch {
	case errors.Is(cause, history.ErrDamaged), errors.Is(cause, history.ErrNewer):
		return title, text, filepath.Join(data, history.FileName)
	case errors.Is(cause, checkpoint.ErrDamaged):
		return words.T("Tickmark's saved copies are damaged"),
			words.T("They have been left untouched, and your folders are safe. Move this folder elsewhere to start without them."), filepath.Join(data, "checkpoints")
	case errors.Is(cause, instance.ErrNoAnswer):
		return words.T("Tickmark is already open, but does not answer"), words.T("Wait a moment, or close it, and then try again."), ""
	case errors.Is(cause, checkpoint.ErrNewerFormat), errors.Is(cause, history.ErrFull), errors.Is(cause, syscall.ENOSPC):
		return title, text, ""
	}
	return words.T("Tickmark cannot open its history"), words.T("It has to be able to read and write this folder. Nothing in it has been changed."), data
}
