package ui

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets"
	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// Window is what every page is given.
type Window struct {
	*Loop
	Sheets  *Sheets
	Desktop *Desktop
	canvas  fyne.Canvas
}

// NewWindow returns the Window for one of Fyne's. File dialogs start in home.
func NewWindow(loop *Loop, toolkit fyne.App, window fyne.Window, system System, home string) Window {
	sheets := newSheets(loop, window.Canvas())
	return Window{loop, sheets, &Desktop{System: system, sheets: sheets, toolkit: toolkit, window: window, home: home}, window.Canvas()}
}

// ShowMenu opens a menu at a position, unless it is empty.
func (w Window) ShowMenu(at fyne.Position, actions []show.Action) {
	if len(actions) > 0 {
		kit.ShowMenu(w.canvas, at, widgets.MenuItems(actions))
	}
}
