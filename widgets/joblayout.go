package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
)

// shrinker is a card that can do with less height than it would like, by scrolling inside.
type shrinker interface {
	leastHeight(width float32) float32
}

// jobLayout shares out the height. The thread keeps room for three tasks, and then the card comes first, since it
// waits for an answer.
type jobLayout struct {
	kit.Base
	top, card *kit.Column
	thread    *Thread
	composer  *Composer
	short     bool
}

const threadGap = 4

func (p *jobLayout) inset(width float32) kit.Inset {
	in := kit.Inset{Top: 17, Right: 24, Bottom: 16, Left: 24}
	if width < 520 {
		in.Left, in.Right = 16, 16
	}
	if p.short {
		in.Top, in.Bottom = 4, gap
	}
	return in
}

func (p *jobLayout) leastCard(width float32) float32 {
	if card, ok := p.card.Elastic.(shrinker); ok && p.card.Elastic.Visible() {
		return card.leastHeight(width)
	}
	return p.card.HeightFor(width)
}

// HeightFor returns the least height that shows three tasks and keeps the card readable.
func (p *jobLayout) HeightFor(width float32) float32 {
	in := p.inset(width)
	width -= in.Left + in.Right
	return in.Top + p.top.HeightFor(width) + threadGap + p.thread.leastHeight() + withGap(p.leastCard(width)) +
		withGap(kit.HeightFor(p.composer, width)) + in.Bottom
}

func (p *jobLayout) Arrange(size fyne.Size) {
	in := p.inset(size.Width)
	width := size.Width - in.Left - in.Right
	top, composer := p.top.HeightFor(width), kit.HeightFor(p.composer, width)
	from, to := in.Top+top+threadGap, size.Height-in.Bottom-withGap(composer)

	room := to - from
	card := max(min(p.card.HeightFor(width), room-gap-p.thread.leastHeight()), p.leastCard(width))
	kit.Place(p.top, in.Left, in.Top, width, top)
	// The thread reaches into the margins, where a selection can start and its scroll bar lies.
	p.thread.Left, p.thread.Right = in.Left, in.Right
	kit.Place(p.thread.Feed, 0, from, size.Width, room-withGap(card))
	kit.Place(p.card, in.Left, to-card, width, card)
	kit.Place(p.composer, in.Left, to+gap, width, composer)
}
