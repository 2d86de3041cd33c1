// Package details is the right pane of a job: a task's receipt, all changes, the conversation and the log.
package details

import (
	"time"

	"tickmark/app/page/viewer"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/scroll"
	"tickmark/widgets/show"
)

// Source is what the pane shows. With no Job, it shows nothing and keeps nothing in memory.
type Source struct {
	Job *tracker.Job
	// Task is the one that is selected.
	Task   tracker.Key
	Places *Places
	Do     present.JobActions
	// Output returns what a call gave back, and waits on the disk.
	Output func(call string) (string, error)
	// View opens the viewer, and Earlier a file as it was. Touched says that the person is using the pane.
	View    func(viewer.Target)
	Earlier func(tracker.FileChange)
	Touched func()
	// Follow opens a link.
	Follow func(address string)
}

// Places is where the person was in a job's pane, which is kept while they look at other jobs.
type Places struct {
	Tab      *ui.State[present.Tab]
	scrolled map[content]scroll.Place
}

// NewPlaces returns the places of a job that has not been looked at.
func NewPlaces(loop *ui.Loop) *Places {
	return &Places{Tab: ui.NewState(loop, present.TabTask), scrolled: map[content]scroll.Place{}}
}

// content names what the feed holds.
type content struct {
	places *Places
	tab    present.Tab
	task   tracker.Key
}

// Pane is the pane. One feed serves all of its tabs.
type Pane struct {
	ui.Window
	View   *widgets.SidePane
	source func() Source
	feed   *feed.Feed

	showing content
	// opened and files belong to what is showing.
	opened *ui.State[present.Opened]
	files  *present.FileList
}

// New returns a pane that asks for its source at each redraw.
func New(window ui.Window, source func() Source) *Pane {
	p := &Pane{Window: window, source: source}
	p.Build()
	p.Watch(p.draw)
	return p
}

// Build makes the widgets, whose fixed labels are in the language of the moment.
func (p *Pane) Build() {
	p.turnTo(content{})
	p.View, p.feed = widgets.NewSidePane(), feed.New()
	p.View.OnSelected = func(tab int) { p.source().Places.Tab.Set(present.Tab(tab)) }
	p.feed.OnLink = func(address string) { p.source().Follow(address) }
	p.feed.OnTap, p.feed.OnCheck, p.feed.OnAction = p.tap, p.check, p.act
}

// turnTo notes the place in what is shown, and lets go of it.
func (p *Pane) turnTo(next content) {
	if p.showing.places != nil {
		p.showing.places.scrolled[p.showing] = p.feed.Place()
		p.feed.Set(0, nil)
	}
	p.showing, p.opened, p.files = next, ui.NewState(p.Loop, present.Opened{}), &present.FileList{}
}

func (p *Pane) details() present.Details {
	source := p.source()
	return present.Details{Job: source.Job, Tab: p.showing.tab, Task: p.showing.task, Files: p.files, Opened: p.opened.Get(), Do: source.Do}
}

func (p *Pane) draw() {
	source, next := p.source(), content{}
	if source.Job != nil {
		if next = (content{places: source.Places, tab: source.Places.Tab.Get()}); next.tab == present.TabTask {
			next.task = source.Task
		}
	}
	turned := next != p.showing
	if turned {
		p.turnTo(next)
	}
	if source.Job == nil {
		p.View.Set(widgets.SidePaneValue{})
		return
	}
	d := p.details()
	p.files.Follow(d.Changes())
	rows := d.Rows(time.Now())
	if p.feed.Lead = (show.Lead{}); next.tab >= present.TabConversation {
		p.feed.Lead = show.ToEnd
	}
	p.View.Set(widgets.SidePaneValue{Tabs: present.Tabs(), Selected: int(next.tab), Content: p.feed, Actions: d.Footer()})
	p.feed.Set(rows.Len(), rows.At)
	if turned {
		p.feed.SetPlace(next.places.scrolled[next])
	}
}

// Select scrolls to a row, and selects the words that find picks.
func (p *Pane) Select(id show.ID, find func(string) (from, to int)) {
	p.feed.SelectIn(p.indexOf(id), find)
}

// RowOf returns the row of a file of the tab.
func (p *Pane) RowOf(path string) show.ID { return present.KindFile.At(p.files.LineOf(path)) }

func (p *Pane) indexOf(id show.ID) int {
	rows := p.details().Rows(time.Now())
	for i := range rows.Len() {
		if rows.At(i).ID() == id {
			return i
		}
	}
	return -1
}

func (p *Pane) tap(row show.Row) {
	p.source().Touched()
	switch id := row.ID(); id.Kind {
	case present.KindEntry:
		p.toggleCall(id.Index)
	case present.KindFile:
		p.source().View(viewer.Target{Of: tracker.Target{Task: p.showing.task}, Path: p.files.At(id.Index).Path})
	}
}

// toggleCall opens what a call asked for and got back. The latter is read from the history on demand.
func (p *Pane) toggleCall(entry int) {
	source, opened := p.source(), p.opened
	call := source.Job.Entries.At(entry).Call
	if call == opened.Get().Call {
		call = nil
	}
	if opened.Update(func(o *present.Opened) { o.Call, o.Entry, o.Output = call, entry, "" }); call == nil {
		return
	}
	ui.Fetch(p.Loop, func() (string, error) { return source.Output(call.ID) }, func(output string, err error) {
		if err != nil {
			output = present.Trouble(err)
		}
		if opened.Get().Call == call {
			opened.Update(func(o *present.Opened) { o.Output = output })
		}
	})
}
