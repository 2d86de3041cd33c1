package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// SidePaneValue is what a SidePane shows.
type SidePaneValue struct {
	Tabs     []string
	Selected int
	// Content fills the pane from edge to edge under the tabs, and brings its own margins.
	Content fyne.CanvasObject
	Actions []show.Action // Full-width buttons at the foot.
}

// SidePane is the right pane of a job.
type SidePane struct {
	kit.Base
	OnSelected func(tab int)

	tabs            *Tabs
	content, footer *kit.Column
	buttons         buttonPool
}

// NewSidePane returns an empty SidePane.
func NewSidePane() *SidePane {
	p := &SidePane{tabs: NewTabs(), content: kit.NewColumn(0), footer: kit.NewColumn(8)}
	p.tabs.OnSelected = func(i int) { callWith(p.OnSelected, i) }
	p.Init(p, p.tabs, p.content, p.footer)
	return p
}

// Set shows a value.
func (p *SidePane) Set(value SidePaneValue) {
	p.Batch(func() {
		p.tabs.Set(value.Tabs, value.Selected)
		fillSlot(p.content, value.Content)
		p.footer.SetChildren(p.buttons.show(value.Actions, kit.Plain)...)
	})
}

// Arrange implements kit.Arranger.
func (p *SidePane) Arrange(size fyne.Size) {
	const side, top, under, foot = 18, 17, 6, 14
	width, bottom := size.Width-2*side, size.Height
	tabs, footer := p.tabs.HeightFor(width), p.footer.HeightFor(width)
	if footer > 0 {
		bottom -= foot + footer + gap
	}
	kit.Place(p.tabs, side, top, width, tabs)
	kit.Place(p.content, 0, top+tabs+under, size.Width, bottom-top-tabs-under)
	kit.Place(p.footer, side, bottom+gap, width, footer)
}
