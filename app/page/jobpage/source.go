package jobpage

import (
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/ui"
)

// source is the job on the page: one of the person's, the sample, or a file.
type source struct {
	*visit
	pill string
	// latest returns the newest view.
	latest func() *job.View
	output func(call string) (string, error)
	close  func()
	// documents has its files, unless it is a file's, and glances reads those for its cards.
	documents *backend.Documents
	glances   *ui.Lazy[glanceKey, present.Glance]
	// job is set for one of the person's.
	job *job.Job
}

// show turns to a job or, given nil, away from the page.
func (p *Page) show(next *source) {
	p.CloseViewer()
	was, now := p.source(), state{shown: next, turns: p.Turns() + 1}
	if next != nil {
		now.view, now.opening = next.latest(), next.id
	}
	if next != nil && next.documents != nil {
		next.glances = newGlances(p.Loop, next.documents)
	}
	if was != nil && was.glances != nil {
		was.glances.Close()
	}
	if was != nil {
		was.close()
		// A sheet that is open now acts on the job that is being left.
		p.Sheets.Close()
		p.Memory.Dropped()
	}
	p.state.Set(now)
	p.refresh()
}

// Leave takes the job off the page.
func (p *Page) Leave() { p.show(nil) }
