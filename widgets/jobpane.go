package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// JobPane is the main page of a job: its progress, its thread, a card and the composer.
type JobPane struct {
	kit.Base
	Thread   *Thread
	Composer *Composer

	header         *jobHeader
	bar            *progressBar
	summary, aside *kit.Text
	statuses       *textColumn
	offer          *offerRow
	page           *jobLayout
	scroll         *kit.Scroll
	cardIsNew      bool // It has yet to be scrolled to.
}

// NewJobPane returns an empty JobPane.
func NewJobPane() *JobPane {
	p := &JobPane{
		Thread:   newThread(),
		Composer: NewComposer(),
		header:   newJobHeader(),
		bar:      newProgressBar(),
		summary:  kit.NewText("", kit.Style{Bold: true, Wrap: true, MaxLines: 2}),
		aside:    kit.NewText("", styleDetail),
		statuses: newTextColumn(2),
		offer:    newOfferRow(),
	}
	totals := kit.NewColumn(2, newSplitLine(p.summary, p.aside), p.statuses.column, p.offer.flow)
	top := kit.NewColumn(12, p.header, kit.NewColumn(7, p.bar, totals))
	p.page = &jobLayout{top: top, thread: p.Thread, card: kit.NewColumn(0), composer: p.Composer}
	p.page.Init(p.page, top, p.Thread.Feed, p.page.card, p.Composer)
	// The page as a whole scrolls only as a last resort, in a small window.
	p.scroll = kit.NewScroll(p.page)
	p.scroll.Passive = true
	p.Init(p, p.scroll)
	return p
}

// Set shows a value.
func (p *JobPane) Set(value show.Job) {
	p.Batch(func() {
		p.header.setTitle(value.Title, p.page.short)
		p.header.folder.SetText(value.Folder)
		p.header.pill.Set(value.Pill, show.ToneAccent)
		p.header.actions.set(nil, value.Actions)
		p.bar.set(value.Progress)
		p.summary.SetText(value.Summary)
		p.aside.SetText(value.Aside)
		p.statuses.setStatuses(value.Statuses)
		p.offer.set(value.Offer)
	})
}

// SetCard shows a Notice or Questions above the composer. Nil removes it.
func (p *JobPane) SetCard(card fyne.CanvasObject) {
	p.cardIsNew = card != nil && card != p.page.card.Elastic
	fillSlot(p.page.card, card)
}

// Card returns the card that is shown, or nil.
func (p *JobPane) Card() fyne.CanvasObject { return p.page.card.Elastic }

// Arrange implements kit.Arranger.
func (p *JobPane) Arrange(size fyne.Size) {
	p.page.short = size.Height < look.Scaled(520)
	p.header.setTitle(p.header.title.Text(), p.page.short)
	p.Thread.setTight(p.page.short)
	p.page.Changed()
	kit.Place(p.scroll, 0, 0, size.Width, size.Height)
	if p.cardIsNew && !p.Composer.HoldsFocus() {
		p.page.card.Reveal()
	}
	p.cardIsNew = false
}
