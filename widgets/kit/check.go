package kit

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

const checkPad = 4

// Check is a check box or a radio button, with a label and a description that wrap. It shows what
// it is Set to and reports presses through OnTapped; its owner keeps the state.
type Check struct {
	Control
	radio, on     bool
	face          *Surface
	icon          *Icon
	label, detail *Text
	texts         *Column
}

// NewCheck returns a check box.
func NewCheck(onTapped func()) *Check {
	c := &Check{
		face:   NewSurface(Paint{}),
		icon:   NewIcon(),
		label:  NewText("", Style{Wrap: true}),
		detail: NewText("", Style{Size: look.SizeDetail, Color: look.Quiet, Wrap: true}),
	}
	c.texts = NewColumn(0, c.label, c.detail)
	c.OnTapped = onTapped
	c.Init(c, c.face, c.icon, c.texts)
	return c
}

// NewRadio returns a radio button.
func NewRadio(onTapped func()) *Check {
	c := NewCheck(onTapped)
	c.radio = true
	return c
}

// Set replaces the label, the description and the state.
func (c *Check) Set(label, detail string, on bool) {
	c.Batch(func() {
		c.label.SetText(label)
		c.detail.SetText(detail)
	})
	c.flag(&c.on, on)
}

// On reports whether it is ticked.
func (c *Check) On() bool { return c.on }

// CheckBox returns how a check box is drawn.
func CheckBox(state show.Check) (Shape, fyne.ThemeColorName) {
	switch state {
	case show.Checked:
		return shapeBoxOn, look.Accent
	case show.Mixed:
		return shapeBoxSome, look.Accent
	}
	return shapeBox, look.Quiet
}

func checkIndent() float32 { return checkPad + IconSize() + 6 }

// HeightFor implements Fitter.
func (c *Check) HeightFor(width float32) float32 {
	return max(c.texts.HeightFor(width-checkIndent()-checkPad), IconSize()) + 2*checkPad
}

// Arrange implements Arranger.
func (c *Check) Arrange(size fyne.Size) {
	c.face.Set(c.FlatPaint())
	switch {
	case c.radio && c.on:
		c.icon.Set(shapeRadioOn, look.Accent)
	case c.radio:
		c.icon.Set(shapeRadio, look.Quiet)
	case c.on:
		c.icon.Set(CheckBox(show.Checked))
	default:
		c.icon.Set(CheckBox(show.Unchecked))
	}
	Place(c.face, 0, 0, size.Width, size.Height)
	Place(c.icon, checkPad, checkPad, IconSize(), IconSize())
	Place(c.texts, checkIndent(), checkPad, size.Width-checkIndent()-checkPad, size.Height-2*checkPad)
}
