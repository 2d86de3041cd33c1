package jobpage

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/replay"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// linger is how long a job stays in memory after it is left, so that turning back to it reads nothing.
const linger = time.Minute

// Opener puts jobs on a page: the person's own, the sample, and those of files.
type Opener struct {
	page *Page
	// visits holds those of the person's jobs, by id.
	visits map[string]*visit
	// sampleSpeed plays the sample job faster than it was recorded.
	sampleSpeed float64
}

// NewOpener returns the opener of a page. A sample speed under 1 counts as 1.
func NewOpener(page *Page, sampleSpeed float64) *Opener {
	return &Opener{page: page, visits: map[string]*visit{}, sampleSpeed: max(sampleSpeed, 1)}
}

// Forget drops what is remembered of a job that has been deleted.
func (o *Opener) Forget(id string) { delete(o.visits, id) }

// Open turns to one of the person's jobs.
func (o *Opener) Open(id string) { o.open(id, func() {}) }

// OpenAt is Open for a job that a search has found. It goes to the words, and selects them.
func (o *Opener) OpenAt(id string, query history.Query) {
	p := o.page
	o.open(id, func() {
		job, turns := p.Shown().Job, p.Turns()
		ui.Fetch(p.Loop, func() (history.Passage, error) {
			best, _ := query.Best(job)
			return best, nil
		}, func(best history.Passage, _ error) {
			if p.Turns() == turns && best.Text != "" {
				p.showPassage(best, query)
			}
		})
	})
}

func (o *Opener) open(id string, then func()) {
	p := o.page
	if p.Opening() == id {
		if s := p.source(); s != nil && s.id == id {
			then()
		}
		return
	}
	v := o.visits[id]
	ui.Fetch(p.Loop, func() (*job.Job, error) {
		if v == nil {
			v = p.newVisit(id, p.Prefs.Draft(id))
		}
		return p.Jobs.Job(id)
	}, func(j *job.Job, err error) {
		switch {
		case err == nil && p.Opening() == id:
			o.showOwn(j, v)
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
func (o *Opener) Started(j *job.Job) {
	if p := o.page; p.source() == nil && p.Opening() == "" {
		o.showOwn(j, p.newVisit(j.ID, p.Prefs.NewDraft(j.ID)))
	} else {
		j.Release()
	}
}

func (o *Opener) showOwn(j *job.Job, v *visit) {
	p := o.page
	o.visits[j.ID] = v
	p.show(&source{visit: v, job: j, documents: p.Documents, latest: j.View, output: j.Output, close: func() {
		time.AfterFunc(linger, func() {
			j.Release()
			p.Memory.Dropped()
			p.Memory.Soon()
		})
	}})
}

// WatchSample plays the sample job.
func (o *Opener) WatchSample() {
	p := o.page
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
	p.Sheets.Attempt(func() error { return replay.PlaySample(ctx, o.sampleSpeed, undoWanted, show) }, nil)
	p.show(&source{visit: v, pill: pill, latest: latest.Load, output: replay.SampleOutput, close: cancel, documents: p.Documents.From(replay.OpenSample)})
}

// PickRecording asks for a saved conversation, and shows it.
func (o *Opener) PickRecording() {
	p := o.page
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
