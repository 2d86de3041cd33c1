// Package recorder saves a job's folder around each call that can change it, and puts on record what
// changed and whose change it is.
//
// A [Recorder] serves one request. Its methods that take a context wait on the disk, as do Serves,
// Finish and Close. The others return at once.
package recorder

import (
	"context"
	"sync"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Log is the job that is being recorded.
type Log interface {
	// Job returns the job with all that has been recorded.
	Job() *tracker.Job
	// Record adds events to the job, and returns once they are stored.
	Record(events ...agent.Event) error
}

// Bin moves a folder to the system's Bin, and returns the name that it has there.
type Bin func(ctx context.Context, dir string) (name string, err error)

// Job is a job and the places where it is recorded.
type Job struct {
	ID string
	Log
	Checkpoints *checkpoint.Store
	// Data is Tickmark's own folder.
	Data     string
	Presence *Presence
	Bin      Bin
}

// Journal opens the job's checkpoints.
func (j Job) Journal() (*checkpoint.Journal, error) {
	return j.Checkpoints.Journal(j.ID, j.Job().Folder, j.Job().More...)
}

// Saving is the state of the save that a request begins with.
type Saving struct {
	checkpoint.Progress
	// HoldsUp is set while a call waits for it.
	HoldsUp bool
}

// Recorder is safe for any number of goroutines.
type Recorder struct {
	job    Job
	report func(Saving)
	began  time.Time
	ctx    context.Context
	cancel context.CancelFunc

	// turn is held by whoever uses the checkpoints. It guards the fields below it.
	turn    chan struct{}
	journal *checkpoint.Journal
	marker  marker
	// begun is set once there is a first checkpoint, whole once no file of it is pending, and protection once
	// a save has been tried.
	begun, whole bool
	protection   *tracker.Protection

	// mu is never held while waiting on the disk.
	mu       sync.Mutex
	calls    calls
	coverage *checkpoint.Coverage
	// waiting counts those who wait for the turn.
	waiting int
	// saving is set during the first save.
	saving *Saving
	// stopSave gives up the save that Start began, stopCopying the one that follows an early edit, and stopSpare a
	// capture that nobody waits for.
	stopSave, stopCopying, stopSpare context.CancelFunc
}

// New returns a recorder that has yet to touch the disk. It reports the first save's progress, with a
// function that must not wait.
func New(job Job, report func(Saving)) *Recorder {
	r := &Recorder{
		job: job, report: report, began: time.Now(), turn: make(chan struct{}, 1), marker: marker{path: markerPath(job)},
		calls: calls{begun: map[string]*activeCall{}}, stopSave: func() {}, stopCopying: func() {}, stopSpare: func() {},
	}
	r.ctx, r.cancel = context.WithCancel(context.Background())
	return r
}

// Start begins the first save, so that it is done while Claude thinks.
func (r *Recorder) Start() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stopSave = r.ifIdle(r.save)
}

// CaptureIfIdle looks at the whole folder if nothing else is being done, and gives way if something is.
func (r *Recorder) CaptureIfIdle() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.coverage != nil && len(r.turn) == 0 {
		r.stopSpare = r.ifIdle(func(ctx context.Context) { r.capture(ctx, nil) })
	}
}

// ifIdle starts some work unless the turn is taken or wanted, and returns what cancels it. The caller holds mu.
func (r *Recorder) ifIdle(work func(context.Context)) context.CancelFunc {
	ctx, cancel := context.WithCancel(r.ctx)
	if r.waiting > 0 {
		return cancel
	}
	select {
	case r.turn <- struct{}{}:
		go func() {
			defer func() { <-r.turn }()
			defer cancel()
			work(ctx)
		}()
	default:
	}
	return cancel
}

// inTurn runs work as the only user of the checkpoints, unless ctx ends first.
func (r *Recorder) inTurn(ctx context.Context, work func()) {
	r.update(func() {
		r.waiting++
		r.stopSpare()
	})
	select {
	case r.turn <- struct{}{}:
		defer func() { <-r.turn }()
	case <-ctx.Done():
	}
	if r.update(func() { r.waiting-- }); ctx.Err() == nil {
		work()
	}
}

// update makes a change under mu, and reports what it means for the first save.
func (r *Recorder) update(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	was := r.saving
	if change(); r.saving != nil {
		r.saving.HoldsUp = r.saving.HoldsUp || r.waiting > 0
		r.report(*r.saving)
	} else if was != nil {
		r.report(Saving{Progress: was.Progress})
	}
}

// Coverage returns what the last capture covered, or nil if the folder has no sound checkpoint.
func (r *Recorder) Coverage() *checkpoint.Coverage {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.coverage
}

// Capture saves and records what has changed at some paths or, given none, in the whole folder. It waits for the
// copies of no other files.
func (r *Recorder) Capture(ctx context.Context, scope []string) {
	r.update(func() {
		if scope == nil {
			r.stopCopying()
		} else {
			r.stopSave()
		}
	})
	r.inTurn(ctx, func() {
		// Room may have been made since the first save failed.
		switch tooLarge := r.protection != nil && r.protection.Trouble == tracker.TroubleTooLarge; {
		case r.whole || tooLarge && !r.begun || scope != nil && r.begun:
			r.capture(ctx, scope)
		case scope == nil:
			r.update(func() { r.saving = &Saving{HoldsUp: true} })
			r.save(ctx)
		default:
			if r.begin(ctx); r.begun {
				r.capture(ctx, scope)
				r.copyMeanwhile()
			}
		}
	})
}

// Flush returns once the changes of every call that has ended are on record.
func (r *Recorder) Flush(ctx context.Context) {
	if r.unrecorded() {
		r.inTurn(ctx, func() {
			if r.unrecorded() {
				r.capture(ctx, []string{})
			}
		})
	}
}

func (r *Recorder) unrecorded() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return len(r.calls.ended()) > 0 || len(r.calls.notes) > 0
}

// Finish takes the request's last capture, once nothing of it can change the folder any more.
func (r *Recorder) Finish() {
	r.update(func() {
		r.stopSave()
		r.stopCopying()
		r.calls.endAll()
	})
	r.inTurn(r.ctx, func() { r.capture(r.ctx, nil) })
}

// Close gives up the checkpoints. If a capture has failed, the marker stays for [Recover].
func (r *Recorder) Close() {
	r.cancel()
	r.turn <- struct{}{}
	defer func() { <-r.turn }()
	r.marker.leave()
	if r.journal != nil {
		if err := r.journal.Close(); err != nil {
			logrus.WithError(err).WithField("job", r.job.ID).Warn("could not write a folder's index, so its next save will be slower")
		}
	}
}
