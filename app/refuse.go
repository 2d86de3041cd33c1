package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/sirupsen/logrus"

	"tickmark/app/present"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words/toolkit"
)

// refuse says in a window of its own why the app cannot start, and returns that cause when it closes.
func refuse(config Config, cause error) error {
	logrus.WithError(cause).Error("cannot start")
	toolkit.Use("")
	config.Toolkit.Settings().SetTheme(look.New(look.System, 1))
	notice := widgets.NewNotice()
	notice.Set(present.Refusal(cause, config.Backend.Data, func(path string) { go func() { _ = config.System.Reveal(path) }() }, config.Toolkit.Quit))
	window := config.Toolkit.NewWindow(present.AppName)
	window.SetContent(container.NewPadded(notice))
	window.Resize(fyne.NewSize(600, 280))
	window.ShowAndRun()
	return cause
}
