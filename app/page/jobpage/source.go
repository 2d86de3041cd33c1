package jobpage

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/replay"
	"tickmark/app/ui"
	"tickmark/tracker"
)

// linger is how long a job stays in memory after it is left, so that turning back to it reads nothing.
const linger = time.Minute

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

// Forget drops what the page remembers of a job that has been deleted.
func (p *Page) Forget(id string) { delete(p.visits, id) }

// Open turns to one of the person's jobs.
func (p *Page) Open(id string) { p.open(id, func() {}) }

func (p *Page) open(id string, then func()) {
	if p.Opening() == id {
		if s := p.source(); s != nil && s.id == id {
			then()
		}
		return
	}
	v := p.visits[id]
	ui.Fetch(p.Loop, func() (*job.Job, error) {
		if v == nil {
			v = p.newVisit(id, p.Prefs.Draft(id))
		}
		return p.Jobs.Job(id)
	}, func(j *job.Job, err error) {
		switch {
		case err == nil && p.Opening() == id:
			p.showOwn(j, v)
			then()
		case err == nil:
			j.Release()
		case p.Opening() == id:
			p.NewJob()
			p.Sheets.Problem(err)
		}
	})
	p.state.Update(func(s *state) { s.opening = id })
}

// Started turns to a new job, unless the person has turned to another meanwhile. It releases the job.
func (p *Page) Started(j *job.Job) {
	if p.source() == nil && p.Opening() == "" {
		p.showOwn(j, p.newVisit(j.ID, p.Prefs.NewDraft(j.ID)))
	} else {
		j.Release()
	}
}

func (p *Page) showOwn(j *job.Job, v *visit) {
	p.visits[j.ID] = v
	p.show(&source{visit: v, job: j, documents: p.Documents, latest: j.View, output: j.Output, close: func() {
		time.AfterFunc(linger, func() {
			j.Release()
			p.Memory.Dropped()
			p.Memory.Soon()
		})
	}})
}

// WatchSample plays the sample job.
func (p *Page) WatchSample() {
	ctx, cancel := context.WithCancel(p.Loop)
	title, pill := present.Sample()
	var latest atomic.Pointer[job.View]
	show := func(state *tracker.Job) {
		latest.Store(&job.View{Job: state, Title: title})
		p.Changed()
	}
	show(tracker.New().View())
	undoWanted, v := make(chan struct{}), p.newVisit("", nil)
	v.tryUndo = sync.OnceFunc(func() { close(undoWanted) })
	p.Sheets.Attempt(func() error { return replay.PlaySample(ctx, max(p.SampleSpeed, 1), undoWanted, show) }, nil)
	p.show(&source{visit: v, pill: pill, latest: latest.Load, output: replay.SampleOutput, close: cancel, documents: p.Documents.From(replay.OpenSample)})
}

// PickRecording asks for a saved conversation, and shows it.
func (p *Page) PickRecording() {
	p.Desktop.PickFile(present.PickRecording, func(path string) {
		view := &job.View{Title: present.Name(path)}
		p.Sheets.Attempt(func() (err error) {
			view.Job, err = replay.ReadRecording(path, false)
			return err
		}, func() {
			p.show(&source{
				visit: p.newVisit("", nil), pill: present.ReadOnly(), latest: func() *job.View { return view }, close: func() {},
				output: func(call string) (string, error) { return replay.RecordedOutput(path, call) },
			})
		})
	}, ".jsonl")
}
