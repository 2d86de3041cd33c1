package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/words"
)

// offerTray adds a tray menu where there is a tray. The window itself is never hidden.
func (a *App) offerTray() {
	tray, ok := a.config.Toolkit.(desktop.App)
	if !ok {
		return
	}
	fetch(a, func() (bool, error) { return a.config.System.HasTray(), nil }, func(has bool, _ error) {
		if !has {
			return
		}
		tray.SetSystemTrayMenu(fyne.NewMenu(appName,
			fyne.NewMenuItem(words.T("Show Tickmark"), a.window.RequestFocus),
			fyne.NewMenuItem(words.T("New job"), func() {
				a.window.RequestFocus()
				a.showNewJob()
			}),
			fyne.NewMenuItemSeparator(),
			&fyne.MenuItem{Label: words.T("Quit"), IsQuit: true, Action: a.askToQuit},
		))
	})
}
