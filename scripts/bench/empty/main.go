// Command empty opens a Fyne window of Tickmark's size with one word in it. It is the floor for
// any Fyne app, against which the benchmarks measure.
package main

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/widget"
)

func main() {
	app.SetMetadata(fyne.AppMetadata{ID: "app.tickmark.Empty", Migrations: map[string]bool{"fyneDo": true}})
	window := app.New().NewWindow("Empty")
	window.SetContent(widget.NewLabel("Empty"))
	window.Resize(fyne.NewSize(1200, 760))
	window.ShowAndRun()
}
