package supervisor

import (
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// record keeps a job's tracker and its history in step. Nothing is shown before it has been stored,
// unless storing fails.
type record struct {
	tracker  *tracker.Tracker
	title    string
	stored   int
	unstored []tracker.Record
	failure  error
	// changed is set when the view is out of date, and retitled when the stored title is.
	changed, retitled bool
	deleted           bool
	// unlock is set while this process has the job to itself.
	unlock       func()
	retry, index alarm
}

func (r *record) show(record tracker.Record) {
	r.tracker.Apply(record)
	r.changed = true
}

func (r *record) add(record tracker.Record) {
	r.show(record)
	r.unstored = append(r.unstored, record)
}

func (r *record) disown() {
	if r.unlock != nil {
		r.unlock()
		r.unlock = nil
	}
}

// note records an event, at a time as exact as the history keeps it, so that a replay is the same.
func (j *Job) note(event agent.Event) {
	j.record.add(tracker.Record{At: time.UnixMilli(time.Now().UnixMilli()), Event: event})
}

// replay reads the job from the history.
func (j *Job) replay() error {
	t, count, err := j.sup.history.Rebuild(j.ID)
	if err == nil {
		j.record.tracker, j.record.stored, j.record.changed = t, count, true
	}
	return err
}

// own takes the job from other processes, and catches up with what they have added to it.
func (j *Job) own() error {
	if j.record.unlock != nil {
		return nil
	}
	unlock, err := j.sup.history.Lock(j.ID)
	if err != nil {
		return err
	}
	j.record.unlock = unlock
	count, err := j.sup.history.Count(j.ID)
	if err != nil || count == j.record.stored {
		return err
	}
	if err := j.replay(); err != nil {
		return err
	}
	for _, record := range j.record.unstored {
		j.record.tracker.Apply(record)
	}
	return nil
}

func (j *Job) store() error {
	r := &j.record
	if r.deleted || len(r.unstored) == 0 && !r.retitled {
		r.unstored = nil
		return nil
	}
	var err error
	if j.job().Running() {
		err = j.own()
	}
	if err == nil {
		err = j.sup.history.Append(history.Summarise(j.ID, r.title, j.job()), r.unstored)
	}
	if r.failure = err; err != nil {
		logrus.WithError(err).WithField("job", j.ID).Error("could not store events")
		j.halt(tracker.Halted{Cause: tracker.ByStorage, Detail: err.Error()})
		r.retry.set(&j.mail, 2*time.Second, func() { r.changed = true })
		return err
	}
	r.stored, r.unstored, r.retitled = r.stored+len(r.unstored), nil, false
	if j.job().Running() && !r.index.pending() {
		// Indexing reads the whole job, so a longer one is indexed less often while it runs.
		r.index.set(&j.mail, time.Second+time.Duration(r.stored)*time.Millisecond, j.index)
	}
	return nil
}

// publish stores what is new, and then shows it.
func (j *Job) publish() {
	r := &j.record
	if r.changed {
		_ = j.store() // The view carries the failure.
		view := &View{Job: r.tracker.View(), Title: r.title, Saving: j.stretch.saving, Restoring: j.restoring, Unstored: r.failure}
		r.changed = false
		j.view.Store(view)
		if !r.deleted {
			j.sup.relist(j.ID, r.title, view.Job)
		}
		j.sup.config.Changed()
	}
	j.clearTrace()
	// Until its ending is stored, a job without its lock would pass for one whose Tickmark has died.
	if !j.job().Running() && !j.restoring && j.chores.idle() && r.failure == nil {
		r.disown()
	}
}

func (j *Job) index() {
	j.record.index.stop()
	if err := j.sup.history.Index(j.ID, j.record.title, j.job()); err != nil {
		logrus.WithError(err).WithField("job", j.ID).Warn("could not index a job")
	}
}

// file readies a job that has ended for being found and opened quickly.
func (j *Job) file() {
	if j.store() != nil {
		return
	}
	j.index()
	j.publish()
	if err := j.sup.history.Pack(j.ID); err != nil {
		logrus.WithError(err).WithField("job", j.ID).Warn("could not pack a job")
	}
}
