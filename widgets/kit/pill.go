package kit

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

const pillPad = 9

// Pill is a word or two on a rounded tint. It hides while its text is empty.
type Pill struct {
	Base
	surface *Surface
	label   *Text
}

// NewPill returns a Pill.
func NewPill(text string, tone show.Tone) *Pill {
	p := &Pill{surface: NewSurface(Paint{}), label: NewText("", Style{})}
	p.Init(p, p.surface, p.label)
	p.Set(text, tone)
	return p
}

// Set replaces the text and the tone.
func (p *Pill) Set(text string, tone show.Tone) {
	p.Batch(func() {
		p.surface.Set(Paint{Fill: look.Tint(tone), Radius: 100})
		p.label.Set(text, Style{Size: look.SizeDetail, Bold: true, Color: look.Ink(tone)})
	})
	ShowIf(p, text != "")
}

// MinSize is the size that shows the whole text.
func (p *Pill) MinSize() fyne.Size {
	return fyne.NewSize(p.label.Width()+2*pillPad, look.SizeDetail.LineHeight()+4)
}

// Arrange implements Arranger.
func (p *Pill) Arrange(size fyne.Size) {
	Place(p.surface, 0, 0, size.Width, size.Height)
	Place(p.label, pillPad, 0, size.Width-2*pillPad, size.Height)
}
