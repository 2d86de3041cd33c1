package ui

import (
	"fyne.io/fyne/v2"

	"tickmark/agent/setup"
	"tickmark/app/desktop"
)

// System is the world outside the window, as package desktop reaches it.
type System struct {
	Notify                                func(title, body string, clicked func())
	OpenURL, OpenFile, OpenFolder, Reveal func(string) error
	ChooseFolder                          func(title, start string) (string, error)
	ChooseFiles                           func(title, start string) ([]string, error)
	ChooseOpenFile                        func(title, start string, extensions ...string) (string, error)
	ChooseSaveFile                        func(title, start, name string) (string, error)
	ClipboardPicture                      func() ([]byte, error)
	// WorkArea returns the size of the screen less its bars, in its own units, or zeros.
	WorkArea      func() (width, height int)
	OpensAtSignIn func() bool
	OpenAtSignIn  func(bool) error
	Quit          func()
	// Installer is the address of Claude Code's installer.
	Installer string
}

// RealSystem returns the system that the app runs on.
func RealSystem() System {
	return System{
		Notify: desktop.Notify, OpenURL: desktop.OpenURL, OpenFile: desktop.OpenFile, OpenFolder: desktop.OpenFolder,
		Reveal: desktop.Reveal, ChooseFolder: desktop.ChooseFolder, ChooseFiles: desktop.ChooseFiles,
		ChooseOpenFile: desktop.ChooseOpenFile, ChooseSaveFile: desktop.ChooseSaveFile, ClipboardPicture: desktop.ClipboardPicture,
		WorkArea: workArea, OpensAtSignIn: desktop.OpensAtSignIn, OpenAtSignIn: desktop.OpenAtSignIn,
		Quit: func() { fyne.CurrentApp().Quit() }, Installer: setup.InstallerURL(),
	}
}

// Desktop reaches the system without waiting for it, and shows what goes wrong.
type Desktop struct {
	System System
	// above holds our own file dialog, over any sheet, and asking is set while the system's dialog is open.
	sheets, above *Sheets
	asking        bool
	toolkit       fyne.App
	home          string
}

func (d *Desktop) hand(opener func(string) error, what string) {
	d.sheets.Attempt(func() error { return opener(what) }, nil)
}

// OpenFile opens a file in its program.
func (d *Desktop) OpenFile(path string) { d.hand(d.System.OpenFile, path) }

// OpenFolder opens a folder in the file manager.
func (d *Desktop) OpenFolder(path string) { d.hand(d.System.OpenFolder, path) }

// Reveal shows a file in its folder.
func (d *Desktop) Reveal(path string) { d.hand(d.System.Reveal, path) }

// OpenURL opens an address in the browser.
func (d *Desktop) OpenURL(address string) { d.hand(d.System.OpenURL, address) }

// PastePicture passes on the picture on the clipboard, if there is one.
func (d *Desktop) PastePicture(then func(png []byte)) {
	var png []byte
	d.sheets.Attempt(func() (err error) {
		png, err = d.System.ClipboardPicture()
		return err
	}, func() {
		if len(png) > 0 {
			then(png)
		}
	})
}

// Copy puts text on the clipboard.
func (d *Desktop) Copy(text string) { d.toolkit.Clipboard().SetContent(text) }
