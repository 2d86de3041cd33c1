package textlayout

import (
	"image/color"

	"fyne.io/fyne/v2"

	"tickmark/widgets/look"
)

// Style is how a stretch of text looks.
type Style struct {
	Size float32
	Font fyne.TextStyle
	// Tint, if it is not nil, lies behind the text.
	Color, Tint        color.Color
	Struck, Underlined bool
}

// Body returns the style of running text.
func Body() Style { return Style{Size: look.Body(), Color: look.Color(look.Text)} }

// Detail returns the style of small, quiet text.
func Detail() Style { return Style{Size: look.Detail(), Color: look.Color(look.Quiet)} }

// Mono returns the style of code.
func Mono() Style {
	return Style{Size: look.Detail(), Color: look.Color(look.Text), Font: fyne.TextStyle{Monospace: true}}
}

// Bold returns the style in a heavier weight.
func (s Style) Bold() Style {
	s.Font.Bold = true
	return s
}

// In returns the style in another colour.
func (s Style) In(ink color.Color) Style {
	s.Color = ink
	return s
}

// Leading returns the distance from one line to the next.
func (s Style) Leading() float32 { return look.Leading(s.Size) }
