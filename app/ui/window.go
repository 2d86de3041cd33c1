package ui

import (
	"fyne.io/fyne/v2"
)

// Window is what every page is given.
type Window struct {
	*Loop
	Sheets  *Sheets
	Desktop *Desktop
	// Scale returns how many pixels of the screen there are to one of the window.
	Scale func() float32
}

// NewWindow returns the Window for one of Fyne's. File dialogs start in home.
func NewWindow(loop *Loop, toolkit fyne.App, window fyne.Window, system System, home string) Window {
	sheets := newSheets(loop, window.Canvas())
	return Window{loop, sheets, &Desktop{System: system, sheets: sheets, above: newSheets(loop, window.Canvas()), toolkit: toolkit, home: home}, func() float32 {
		x, _ := window.Canvas().PixelCoordinateForPosition(fyne.NewPos(100, 0))
		return max(float32(x)/100, 1)
	}}
}
