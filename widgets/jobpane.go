package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// JobValue is what the top of a JobPane shows.
type JobValue struct {
	Title    string
	Folder   string
	Pill     string // A word beside the title, such as "Sample".
	Actions  []Action
	Progress Progress // With no tasks there is no bar.
	Summary  string   // Such as "3 of 6 tasks done".
	Aside    string   // Quiet text at the right of the summary.
	Statuses []Status
}

// JobPane is the main page of a job: its progress, its tasks, a card and the composer.
type JobPane struct {
	kit.Base
	Tasks    *TaskList
	Composer *Composer

	header         *jobHeader
	bar            *progressBar
	summary, aside *kit.Text
	statuses       *textColumn
	page           *jobLayout
	scroll         *kit.Scroll
	cardIsNew      bool // It has yet to be scrolled to.
}

// NewJobPane returns an empty JobPane.
func NewJobPane() *JobPane {
	p := &JobPane{
		Tasks:    NewTaskList(),
		Composer: NewComposer(),
		header:   newJobHeader(),
		bar:      newProgressBar(),
		summary:  kit.NewText("", kit.Style{Bold: true, Wrap: true, MaxLines: 2}),
		aside:    kit.NewText("", styleDetail),
		statuses: newTextColumn(2),
	}
	totals := kit.NewColumn(2, newSplitLine(p.summary, p.aside), p.statuses.column)
	top := kit.NewColumn(12, p.header, kit.NewColumn(7, p.bar, totals))
	p.page = &jobLayout{top: top, tasks: p.Tasks, card: kit.NewColumn(0), composer: p.Composer}
	p.page.Init(p.page, top, p.Tasks, p.page.card, p.Composer)
	// The page as a whole scrolls only as a last resort, in a small window.
	p.scroll = kit.NewScroll(p.page)
	p.scroll.Passive = true
	p.Init(p, p.scroll)
	return p
}

// Set shows a value.
func (p *JobPane) Set(value JobValue) {
	p.Batch(func() {
		p.header.setTitle(value.Title, p.page.short)
		p.header.folder.SetText(value.Folder)
		p.header.pill.Set(value.Pill, look.ToneAccent)
		p.header.actions.set(nil, value.Actions)
		p.bar.set(value.Progress)
		p.summary.SetText(value.Summary)
		p.aside.SetText(value.Aside)
		p.statuses.setStatuses(value.Statuses)
	})
}

// SetCard shows a Notice or Questions above the composer. Nil removes it.
func (p *JobPane) SetCard(card fyne.CanvasObject) {
	p.cardIsNew = card != nil && card != p.page.card.Elastic
	fillSlot(p.page.card, card)
}

// Arrange implements kit.Arranger.
func (p *JobPane) Arrange(size fyne.Size) {
	p.page.short = size.Height < look.Scaled(520)
	p.header.setTitle(p.header.title.Text(), p.page.short)
	p.page.Changed()
	kit.Place(p.scroll, 0, 0, size.Width, size.Height)
	if p.cardIsNew && !p.Composer.HoldsFocus() {
		p.page.card.Reveal()
	}
	p.cardIsNew = false
}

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

// withGap returns the room that a part takes with the gap above it.
func withGap(height float32) float32 {
	if height == 0 {
		return 0
	}
	return height + gap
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
