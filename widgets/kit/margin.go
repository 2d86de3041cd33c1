package kit

import "fyne.io/fyne/v2"

// Inset is the space kept free around content.
type Inset struct{ Top, Right, Bottom, Left float32 }

// Pad returns an Inset of x at the sides and y above and below.
func Pad(x, y float32) Inset { return Inset{Top: y, Right: x, Bottom: y, Left: x} }

// Margin adds space around content, for as long as the content has any height.
type Margin struct {
	Base
	inset   Inset
	content fyne.CanvasObject
}

// NewMargin returns a Margin.
func NewMargin(inset Inset, content fyne.CanvasObject) *Margin {
	m := &Margin{inset: inset, content: content}
	m.Init(m, content)
	return m
}

// HeightFor implements Fitter.
func (m *Margin) HeightFor(width float32) float32 {
	height := HeightFor(m.content, width-m.inset.Left-m.inset.Right)
	if height == 0 {
		return 0
	}
	return height + m.inset.Top + m.inset.Bottom
}

// Arrange implements Arranger.
func (m *Margin) Arrange(size fyne.Size) {
	in := m.inset
	Place(m.content, in.Left, in.Top, size.Width-in.Left-in.Right, size.Height-in.Top-in.Bottom)
}
