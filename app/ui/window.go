package ui

import (
	"fyne.io/fyne/v2"
)

// Window is what every page is given.
type Window struct {
	*Loop
	Sheets  *Sheets
	Desktop *Desktop
}

// NewWindow returns the Window for one of Fyne's. File dialogs start in home.
func NewWindow(loop *Loop, toolkit fyne.App, window fyne.Window, system System, home string) Window {
	sheets := newSheets(loop, window.Canvas())
	return Window{loop, sheets, &Desktop{System: system, sheets: sheets, toolkit: toolkit, window: window, home: home}}
}
