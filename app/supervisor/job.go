package supervisor

import (
	"sync/atomic"

	"tickmark/tracker"
	"tickmark/tracker/history"
)

// Job is a job that is in use or at work. One goroutine owns its state, and its methods post to that.
type Job struct {
	ID string

	sup  *Supervisor
	mail mailbox
	view atomic.Pointer[View]
	// users counts those who have yet to call Release. The supervisor's mutex guards it.
	users int
	gone  chan struct{}

	record  record
	process process
	chores  chores
	stretch stretch
	// place is the job's spot in the queue for its folder, and afterStop what waits for it to end.
	place     *place
	afterStop []func()
	restoring bool
	// held is the messages that wait until the job can take them.
	held  []func()
	trace trace
}

// View is what a window shows of a job at one moment. It never changes.
type View struct {
	*tracker.Job
	Title string
	// Saving is how far the folder's first checkpoint has come.
	Saving Progress
	// Restoring is set while files are being put back, as opposed to after an interruption.
	Restoring bool
	// Unstored says why the latest events are not in the history.
	Unstored error
}

// View returns the job as it is now.
func (j *Job) View() *View { return j.view.Load() }

// Release says that the caller has finished with the job. Work on it goes on.
func (j *Job) Release() {
	j.sup.mu.Lock()
	j.users--
	j.sup.mu.Unlock()
	j.mail.wake()
}

// job returns the state, for the job's own goroutine.
func (j *Job) job() *tracker.Job { return j.record.tracker.Peek() }

func (j *Job) run() {
	defer close(j.gone)
	closing := j.sup.ctx.Done()
	for {
		select {
		case event := <-j.process.events():
			j.receive(event)
			// What has already arrived is stored and drawn in one go.
			for range len(j.process.events()) {
				j.receive(<-j.process.events())
			}
		case <-j.mail.arrived:
			for _, letter := range j.mail.take() {
				letter()
			}
		case <-closing:
			closing = nil
			j.halt(tracker.Halted{Cause: tracker.ByClosing})
			j.endProcesses()
		}
		j.advance()
		j.publish()
		if j.unload() {
			return
		}
	}
}

// call runs work on the job's goroutine, and waits until it reports its result.
func (j *Job) call(work func(done func(error))) error {
	result := make(chan error, 1)
	j.mail.post(func() {
		if j.sup.ctx.Err() != nil {
			result <- ErrClosed
			return
		}
		if j.record.deleted {
			result <- history.ErrNoJob
			return
		}
		work(func(err error) {
			j.publish()
			result <- err
		})
	})
	select {
	case err := <-result:
		return err
	case <-j.gone:
		select {
		case err := <-result:
			return err
		default:
			return ErrClosed
		}
	}
}

// unload ends the job's goroutine once nobody needs it.
func (j *Job) unload() bool {
	if j.job().Running() || j.process.alive() || len(j.process.spent) > 0 || !j.chores.idle() || j.restoring {
		return false
	}
	s := j.sup
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() == nil && (j.users > 0 || !j.mail.empty() || len(j.record.unstored) > 0) {
		return false
	}
	delete(s.loaded, j.ID)
	j.record.disown()
	j.process.idle.stop()
	return true
}
