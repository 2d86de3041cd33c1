package job

import (
	"errors"
	"fmt"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// errNotStored wraps a failure to store events, as opposed to one to claim the job.
var errNotStored = errors.New("the job could not be stored")

// write is one visit to the history, beside the job's goroutine. Nothing is shown before it has been
// stored, unless storing fails.
type write struct {
	// number counts the writes of this run.
	number  int
	records []tracker.Record
	// view is nil if there is nothing new to show.
	view    *View
	replies []reply

	claim, retitle, reindex, pack bool
}

// written ends a write. If another process had added to the job, nothing was written, and reloaded is
// the job as it now stands.
type written struct {
	write
	reloaded *tracker.Tracker
	err      error
}

func (w write) run(j *Job) written {
	done := written{write: w}
	if w.claim {
		if done.reloaded, done.err = j.history.Claim(); done.reloaded != nil {
			return done
		}
	}
	result := done.err
	if len(w.records) > 0 || w.retitle {
		if done.err == nil {
			if done.err = j.history.Append(w.view.Title, w.view.Job, w.records); done.err != nil {
				result = fmt.Errorf("%w: %w", errNotStored, done.err)
			}
		}
		if w.view.Unstored = done.err; done.err != nil {
			logrus.WithError(done.err).WithField("job", j.ID).Error("could not store events")
		}
	}
	if done.err == nil && w.reindex {
		j.index(w.view, w.number)
	}
	// Until its ending is stored, a job without its lock would pass for one whose Tickmark has died.
	if done.err == nil && !w.claim {
		j.history.Release()
	}
	if w.view != nil {
		j.view.Store(w.view)
		j.config.Changed(w.view)
	}
	for _, to := range w.replies {
		to <- result
	}
	if done.err == nil && w.pack {
		j.history.Pack()
	}
	return done
}

// index makes the job findable as of a view, unless a later write has done so.
func (j *Job) index(view *View, write int) {
	j.indexed.Lock()
	defer j.indexed.Unlock()
	if write >= j.indexed.write {
		j.indexed.write = write
		j.history.Index(view.Title, view.Job)
	}
}
