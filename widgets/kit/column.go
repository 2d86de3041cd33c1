package kit

import "fyne.io/fyne/v2"

// Column stacks its children at full width, each as tall as it needs to be. A child with no height
// takes no gap. If the Column is too short, its Elastic child gives way.
type Column struct {
	Base
	// Elastic, if set, is the child that takes up any difference in height.
	Elastic fyne.CanvasObject

	gap float32
}

// NewColumn returns a Column.
func NewColumn(gap float32, children ...fyne.CanvasObject) *Column {
	c := &Column{gap: gap}
	c.Init(c, children...)
	return c
}

// HeightFor implements Fitter.
func (c *Column) HeightFor(width float32) float32 {
	var total float32
	for _, child := range c.children {
		if height := HeightFor(child, width); height > 0 {
			total += height + c.gap
		}
	}
	return max(0, total-c.gap)
}

// Arrange implements Arranger.
func (c *Column) Arrange(size fyne.Size) {
	var y float32
	for _, child := range c.children {
		if !child.Visible() {
			continue
		}
		height := HeightFor(child, size.Width)
		if child == c.Elastic {
			height += size.Height - c.HeightFor(size.Width)
		}
		Place(child, 0, y, size.Width, height)
		if height > 0 {
			y += height + c.gap
		}
	}
}
