package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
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
		short.Label = textlayout.Fit(item.Label, textlayout.Body(), c.Size().Width-margins)
		fitted[i] = &short
	}
	menu := widget.NewPopUpMenu(fyne.NewMenu("", fitted...), c)
	// Fyne places a menu before it knows the height of its items, which can leave the last off screen.
	menu.Show()
	menu.Resize(menu.MinSize())
	menu.Move(at)
}

// MenuItems turns actions into the items of a menu. An empty label is a dividing line.
func MenuItems(actions []show.Action) []*fyne.MenuItem {
	items := make([]*fyne.MenuItem, len(actions))
	for i, a := range actions {
		items[i] = &fyne.MenuItem{Label: a.Label, Action: a.Do, Disabled: a.Disabled, IsSeparator: a.Label == ""}
	}
	return items
}
