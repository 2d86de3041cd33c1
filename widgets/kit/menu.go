package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// DropMenu opens a menu under the widget.
func (b *Base) DropMenu(items []*fyne.MenuItem) {
	at := fyne.CurrentApp().Driver().AbsolutePositionForObject(b.self)
	ShowMenu(b.Canvas(), at.AddXY(0, b.Size().Height+2), items)
}

// ShowMenu opens a menu at a position on a canvas. Labels are cut to fit the window.
func ShowMenu(c fyne.Canvas, at fyne.Position, items []*fyne.MenuItem) {
	if c == nil || len(items) == 0 {
		return
	}
	const margins = 80
	fitted := make([]*fyne.MenuItem, len(items))
	for i, item := range items {
		short := *item
		short.Label = Style{}.Ruler().Fit(item.Label, c.Size().Width-margins)
		fitted[i] = &short
	}
	menu := widget.NewPopUpMenu(fyne.NewMenu("", fitted...), c)
	// Fyne places a menu before it knows the height of its items, which can leave the last off screen.
	menu.Show()
	menu.Resize(menu.MinSize())
	menu.Move(at)
}
