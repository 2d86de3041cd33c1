package app

import (
	"net/url"

	"fyne.io/fyne/v2"

	"tickmark/agent/setup"
	"tickmark/app/desktop"
)

// System is the world outside the window, as package desktop reaches it.
type System struct {
	Notify                                func(title, body string)
	OpenURL, OpenFile, OpenFolder, Reveal func(string) error
	ChooseFolder                          func(title, start string) (string, error)
	ChooseFiles                           func(title, start string) ([]string, error)
	ChooseOpenFile                        func(title, start string, extensions ...string) (string, error)
	ChooseSaveFile                        func(title, start, name string) (string, error)
	HasTray                               func() bool
	Quit                                  func()
	// Installer is the address of Claude Code's installer.
	Installer string
}

func realSystem() System {
	return System{
		Notify: desktop.Notify, OpenURL: desktop.OpenURL, OpenFile: desktop.OpenFile, OpenFolder: desktop.OpenFolder,
		Reveal: desktop.Reveal, ChooseFolder: desktop.ChooseFolder, ChooseFiles: desktop.ChooseFiles,
		ChooseOpenFile: desktop.ChooseOpenFile, ChooseSaveFile: desktop.ChooseSaveFile, HasTray: desktop.HasTray,
		Quit: func() { fyne.CurrentApp().Quit() }, Installer: setup.InstallerURL(),
	}
}

// open hands a path or an address to one of the system's openers.
func (a *App) open(opener func(string) error, what string) {
	a.attempt(func() error { return opener(what) }, nil)
}

func (a *App) openLink(address *url.URL) { a.open(a.config.System.OpenURL, address.String()) }

func (a *App) copyText(text string) { a.config.Toolkit.Clipboard().SetContent(text) }
