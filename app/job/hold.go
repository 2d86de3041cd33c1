package job

import (
	"context"
	"errors"
	"os"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/recorder"
	"tickmark/tracker/undo"
)

// hold runs work on the caller's goroutine, while the job is ended, lent to that caller and caught up with the disk.
func (j *Job) hold(why purpose, work func() error) error {
	j.turn.Lock()
	defer j.turn.Unlock()
	return j.holding(why, work)
}

// holding is hold for a caller that has the turn.
func (j *Job) holding(why purpose, work func() error) error {
	err := j.await(func(r reply) command { return borrow{why, r} })
	if errors.Is(err, ErrRunning) || errors.Is(err, ErrClosed) {
		return err
	}
	defer func() { _ = j.await(func(r reply) command { return giveBack{r} }) }() // The view carries a failure.
	// A full disk must not stand in the way of deleting a job. Other work fails as it records.
	if err != nil && !errors.Is(err, errNotStored) {
		return err
	}
	if why != toDelete {
		j.catchUp()
	}
	return work()
}

// catchUp records what an earlier run had no time for. What fails is tried again the next time.
func (j *Job) catchUp() {
	err := undo.Reconcile(j.recorded())
	if err == nil && j.View().Restoring == nil {
		err = recorder.Recover(context.Background(), j.recorded())
	}
	if err != nil {
		logrus.WithError(err).WithField("job", j.ID).Warn("could not catch up with a job's checkpoints")
	}
}

// Refresh catches up with what another process has done to a job that has ended, or to its checkpoints.
func (j *Job) Refresh() error {
	if err := j.hold(toCatchUp, func() error { return nil }); !errors.Is(err, ErrRunning) {
		return err
	}
	return nil
}

// Preview works out what going back would do, and changes nothing.
func (j *Job) Preview(target tracker.Target) (undo.Plan, error) {
	if err := j.Refresh(); err != nil {
		return undo.Plan{}, err
	}
	return undo.Preview(context.Background(), j.recorded(), target)
}

// GoBack stops the job and puts files back.
func (j *Job) GoBack(target tracker.Target, choices undo.Choices) (undo.Result, error) {
	return j.restore(func() (undo.Result, error) { return undo.Apply(context.Background(), j.recorded(), target, choices) })
}

// Mend finishes a restore that was interrupted, or takes back what it had done.
func (j *Job) Mend(finish bool) (undo.Result, error) {
	return j.restore(func() (undo.Result, error) { return undo.Mend(context.Background(), j.recorded(), finish) })
}

// restore runs work with the job's folder to itself too.
func (j *Job) restore(work func() (undo.Result, error)) (result undo.Result, err error) {
	err = j.hold(toGoBack, func() error {
		leave, err := j.config.Folders.Borrow(j.ID, j.View().Folders())
		if err != nil {
			return err
		}
		defer leave()
		result, err = work()
		return err
	})
	return result, err
}

// Delete stops a job, forgets it and frees its checkpoints. It never touches the job's folder.
// The caller has shown the person its last copies.
func (j *Job) Delete() error {
	return j.hold(toDelete, func() error {
		if err := j.history.Delete(); err != nil {
			return err
		}
		j.mail.post(deleted{})
		recorder.Forget(j.recorded())
		return errors.Join(j.config.Checkpoints.Drop(j.ID), os.RemoveAll(j.attachments()))
	})
}
