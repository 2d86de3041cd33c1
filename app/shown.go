package app

import (
	"context"
	"sync/atomic"
	"time"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets/words"
)

// linger is how long a job stays in memory after it is left, so that turning back to it reads nothing.
const linger = time.Minute

// shown is the job in the window: one of the person's, the sample, or a file. Only the first has a
// job to act on.
type shown struct {
	job  *supervisor.Job
	pill string
	// latest returns the newest view, and view is the one that is drawn.
	latest func() *supervisor.View
	view   *supervisor.View
	output func(call string) (string, error)
	close  func()
	*visit
}

// visit is where the person was in a job, which is kept while they look at others.
type visit struct {
	draft draft
	// selected is the task that the right pane is about. It follows Claude until the person picks one.
	selected tracker.Key
	pinned   bool
	offset   float32
	side     sideState

	// problem is why the last message was not sent, and retry sends it again.
	problem error
	retry   func()
	// underway is the text of a button's message that is on its way.
	underway string
	// declining is the ask for which the person is typing a reason.
	declining string
}

// openJob turns to one of the person's jobs.
func (a *App) openJob(id string) {
	p := &a.job
	if p.opening == id {
		return
	}
	p.opening = id
	var stored supervisor.Message
	fetch(a, func() (*supervisor.Job, error) {
		stored, _ = a.sup.Draft(id) // A job is worth opening without its draft.
		return a.sup.Job(id)
	}, func(job *supervisor.Job, err error) {
		switch {
		case err == nil && p.opening == id:
			p.showJob(job, stored)
		case err == nil:
			job.Release()
		case p.opening == id:
			a.showNewJob()
			a.showProblem(err)
		}
	})
	a.draw()
}

func (p *jobPage) showJob(job *supervisor.Job, stored supervisor.Message) {
	if p.visits[job.ID] == nil {
		p.visits[job.ID] = &visit{draft: draft{app: p.app, job: job.ID, message: stored}}
	}
	p.opening = job.ID
	tidier := &p.app.tidier
	leave := func() {
		time.AfterFunc(linger, func() {
			job.Release()
			tidier.letGo()
			tidier.soon()
		})
	}
	p.show(&shown{job: job, latest: job.View, output: job.Output, close: leave, visit: p.visits[job.ID]})
}

func (a *App) watchSample() {
	ctx, cancel := context.WithCancel(a.ctx)
	var latest atomic.Pointer[supervisor.View]
	show := func(job *tracker.Job) {
		latest.Store(&supervisor.View{Job: job, Title: words.T("Website for the bakery")})
		a.changed()
	}
	show(tracker.New().View())
	a.attempt(func() error { return supervisor.PlaySample(ctx, max(a.config.SampleSpeed, 1), show) }, nil)
	a.job.opening = ""
	a.job.show(&shown{pill: words.T("Sample"), latest: latest.Load, output: supervisor.SampleOutput, close: cancel, visit: &visit{}})
}

func (a *App) pickRecording() {
	a.pickFile(words.T("Open a saved conversation"), func(path string) {
		fetch(a, func() (*tracker.Job, error) { return supervisor.ReadRecording(path, false) }, func(job *tracker.Job, err error) {
			if err != nil {
				a.showProblem(err)
				return
			}
			view := &supervisor.View{Job: job, Title: phrase.Name(path)}
			a.job.opening = ""
			a.job.show(&shown{
				pill: words.T("Read-only"), latest: func() *supervisor.View { return view }, close: func() {}, visit: &visit{},
				output: func(call string) (string, error) { return supervisor.RecordedOutput(path, call) },
			})
		})
	}, ".jsonl")
}
