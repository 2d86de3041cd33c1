package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// chipRow shows attachments. Past a few lines it scrolls, so that many cannot crowd out the rest.
type chipRow struct {
	kit.Base
	flow     *kit.Flow
	scroll   *kit.Scroll
	chips    pool[*chip]
	onRemove func(index int)
}

func newChipRow(onRemove func(index int)) *chipRow {
	r := &chipRow{flow: kit.NewFlow(6), onRemove: onRemove}
	r.scroll = kit.NewScroll(r.flow)
	r.scroll.Passive = true
	r.Init(r, r.scroll)
	return r
}

func (r *chipRow) set(names []string) {
	r.flow.Set(r.chips.fill(len(names), newChip, func(i int, c *chip) {
		c.name.SetText(names[i])
		c.remove.OnTapped = func() { r.onRemove(i) }
	}), nil)
}

func (r *chipRow) HeightFor(width float32) float32 {
	return min(r.flow.HeightFor(width), look.Scaled(76))
}

func (r *chipRow) Arrange(size fyne.Size) { kit.Place(r.scroll, 0, 0, size.Width, size.Height) }

type chip struct {
	kit.Base
	face   *kit.Surface
	name   *kit.Text
	remove *kit.Button
}

func newChip() *chip {
	c := &chip{
		face:   kit.NewSurface(kit.Paint{Fill: look.Sidebar, Stroke: look.Line, Radius: look.Radius}),
		name:   kit.NewText("", kit.Style{Size: look.SizeDetail}),
		remove: kit.NewButton("", kit.QuietLink, nil),
	}
	c.remove.SetIcon(kit.ShapeClose, false)
	c.Init(c, c.face, c.name, c.remove)
	return c
}

func (c *chip) MinSize() fyne.Size {
	height := detailLine() + 9
	return fyne.NewSize(gap+min(c.name.Width(), look.Scaled(200))+height, height)
}

func (c *chip) Arrange(size fyne.Size) {
	kit.Place(c.face, 0, 0, size.Width, size.Height)
	kit.Place(c.name, gap, 0, size.Width-gap-size.Height, size.Height)
	kit.Place(c.remove, size.Width-size.Height, 0, size.Height, size.Height)
}
