package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
)

// shrinker is a card that can do with less height than it would like, by scrolling inside.
type shrinker interface {
	leastHeight(width float32) float32
}

// jobLayout shares out the height. The card comes before the tasks, since it waits for an answer.
type jobLayout struct {
	kit.Base
	top, card *kit.Column
	tasks     *TaskList
	composer  *Composer
	short     bool
}

const tasksGap = 8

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

// HeightFor returns the least height that shows a task and keeps the card readable.
func (p *jobLayout) HeightFor(width float32) float32 {
	in := p.inset(width)
	width -= in.Left + in.Right
	return in.Top + p.top.HeightFor(width) + tasksGap + taskRowHeight() + withGap(p.leastCard(width)) +
		withGap(kit.HeightFor(p.composer, width)) + in.Bottom
}

func (p *jobLayout) Arrange(size fyne.Size) {
	in := p.inset(size.Width)
	width := size.Width - in.Left - in.Right
	top, composer := p.top.HeightFor(width), kit.HeightFor(p.composer, width)
	from, to := in.Top+top+tasksGap, size.Height-in.Bottom-withGap(composer)

	// The tasks keep up to a quarter of the room, unless that leaves the card too little to read.
	room := to - from
	kept := max(taskRowHeight(), min(room/4, p.tasks.rowTop(p.tasks.rowCount())))
	card := max(min(p.card.HeightFor(width), room-gap-kept), p.leastCard(width))
	tasks := room - withGap(card)

	kit.Place(p.top, in.Left, in.Top, width, top)
	kit.Place(p.tasks, in.Left, from, width, tasks)
	kit.Place(p.card, in.Left, to-card, width, card)
	kit.Place(p.composer, in.Left, to+gap, width, composer)
}
