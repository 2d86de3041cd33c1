// Package jobpage shows one job: its thread, the card that wants attention, the message box and the right pane.
package jobpage

import (
	"time"

	"fyne.io/fyne/v2/data/binding"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/page/details"
	"tickmark/app/page/install"
	"tickmark/app/page/viewer"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/widgets"
	"tickmark/widgets/show"
)

// Config is what the page needs.
type Config struct {
	ui.Window
	Jobs      *supervisor.Supervisor
	Copies    *backend.Copies
	Documents *backend.Documents
	Install   *install.Flow
	Prefs     *prefs.Store

	NewJob  func()
	Export  func(*job.View)
	DoAgain func(id string)
	// ShowDetails brings the right pane into view, where it is a page of its own.
	ShowDetails func()
}

// Page is the page.
type Page struct {
	Config
	View    *widgets.JobPane
	Details *details.Pane

	card   card
	thread thread

	state *ui.State[state]
	// drawn is the source that the widgets hold.
	drawn *source
	// bound is the one binding between the shown job and its widgets. It holds an immutable view.
	bound binding.Item[*job.View]
	// tick redraws the times of a running job.
	tick *time.Timer
}

type state struct {
	// shown is nil while the page is not in the window.
	shown *source
	view  *job.View
	// opening is the id of the job that is shown, or is about to be.
	opening string
	// turns counts the times that shown has changed.
	turns int
	// viewer takes the place of the page while it is open.
	viewer *viewer.Page
}

// New returns the page, with no job on it.
func New(config Config) *Page {
	p := &Page{
		Config: config, state: ui.NewState(config.Loop, state{}),
		bound: binding.NewItem(func(a, b *job.View) bool { return a == b }), tick: time.AfterFunc(time.Hour, config.Changed),
	}
	p.tick.Stop()
	p.bound.AddListener(binding.NewDataListener(func() {
		if view, _ := p.bound.Get(); view != nil && view != p.Shown() {
			p.state.Update(func(s *state) { s.view = view })
		}
	}))
	p.Poll(p.refresh)
	p.build()
	p.Watch(p.draw)
	p.Details = details.New(config.Window, p.detailsSource)
	return p
}

// Build makes the widgets anew, as their fixed labels are in the language of the moment.
func (p *Page) Build() {
	p.CloseViewer()
	p.build()
	p.Details.Build()
}

func (p *Page) build() {
	p.View, p.drawn = widgets.NewJobPane(), nil
	p.card.build(p)
	p.thread.build(p)
	composer := p.View.Composer
	composer.Message.OnChanged = func(text string) { p.Draft().Write(text) }
	composer.Message.OnLongPaste = func(text string) { p.Draft().Paste(text) }
	composer.Message.OnEmptyPaste = func() { p.Desktop.PastePicture(p.Draft().PastePicture) }
	composer.OnAttach = func() { p.Desktop.PickAttachments(p.Draft().Attach) }
	composer.OnRemoveAttachment = func(index int) { p.Draft().Detach(index) }
	composer.OnSend = func() { p.source().sendDraft() }
}

func (p *Page) source() *source { return p.state.Get().shown }

// Shown returns the view that is on the page, or nil.
func (p *Page) Shown() *job.View { return p.state.Get().view }

// Opening returns the id of the person's job that is shown, or is about to be.
func (p *Page) Opening() string { return p.state.Get().opening }

// Turns counts the times that the page has turned to a job, or away from one.
func (p *Page) Turns() int { return p.state.Get().turns }

// Draft returns the message box's draft, or nil if the page shows no job of the person's.
func (p *Page) Draft() *prefs.Draft {
	if s := p.source(); s != nil {
		return s.draft
	}
	return nil
}

// Actions returns what can be done to the job that is shown.
func (p *Page) Actions() present.JobActions { return p.source().actions() }

// ShowTab turns the right pane to a tab.
func (p *Page) ShowTab(tab present.Tab) { p.source().places.Tab.Set(tab) }

// refresh hands the binding the newest view of the shown job, and reports whether that is not yet drawn.
func (p *Page) refresh() bool {
	var view *job.View
	if s := p.source(); s != nil {
		view = s.latest()
	}
	differs := view != p.Shown()
	_ = p.bound.Set(view) // A binding of this kind cannot fail.
	return differs
}

func (p *Page) draw() {
	s, view, now := p.source(), p.Shown(), time.Now()
	turned := s != p.drawn
	if turned && p.drawn != nil {
		p.drawn.place, p.thread.Thread = p.View.Thread.Place(), present.Thread{}
	}
	if p.drawn = s; s == nil {
		if turned {
			p.clear()
		}
		return
	}
	if view.Running() {
		p.tick.Reset(time.Second)
	}
	if page := p.Viewer(); page != nil && !page.Draw() {
		p.CloseViewer()
	}
	do, composer := s.actions(), show.Composer{Hidden: true}
	p.View.Set(present.Header(view, s.pill, now, do))
	if do.Own {
		composer = present.Composer(view.Job, s.draft.Message(), s.options().ModeChoice())
	}
	p.View.Composer.Set(composer)
	p.thread.Follow(view.Job, do.Own)
	p.card.draw(now, do)
	if p.thread.draw(now, do); turned {
		p.View.Thread.SetPlace(s.place)
		s.showDraft()
	}
}

// clear empties the widgets, whose callbacks would keep a long job in memory. The cards stay, as
// they may hold a half-given answer.
func (p *Page) clear() {
	p.View.Set(show.Job{})
	p.View.Thread.SetRows(&show.Rows{}, show.Lead{})
	p.View.Composer.Set(show.Composer{})
}

func (p *Page) detailsSource() details.Source {
	s := p.source()
	if s == nil {
		return details.Source{}
	}
	return details.Source{
		Job: p.Shown().Job, Task: s.selected, Places: s.places, Do: s.actions(), Output: s.output, Follow: p.follow,
		View: p.view, Earlier: p.openEarlier,
		Touched: func() { s.state.Update(func(v *visitState) { v.pinned = s.selected }) },
	}
}
