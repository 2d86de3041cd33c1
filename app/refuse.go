package app

import (
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/sirupsen/logrus"

	"tickmark/app/phrase"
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
	title, text, known := phrase.Problem(cause)
	if !known {
		title = words.T("Tickmark cannot open its history")
	}
	file := filepath.Join(config.Supervisor.Data, history.FileName)
	notice := widgets.NewNotice()
	notice.Set(widgets.NoticeValue{
		Tone: look.ToneRemoved, Title: title, Text: paragraphs(text), Code: file, Details: cause.Error(),
		Left:  []widgets.NoticeAction{button(words.T("Show the file"), func() { go func() { _ = config.System.Reveal(file) }() })},
		Right: []widgets.NoticeAction{primary(words.T("Quit"), config.Toolkit.Quit)},
	})
	window := config.Toolkit.NewWindow(appName)
	window.SetContent(container.NewPadded(notice))
	window.Resize(fyne.NewSize(600, 280))
	window.ShowAndRun()
	return cause
}
