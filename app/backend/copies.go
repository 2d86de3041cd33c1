package backend

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/sirupsen/logrus"

	"tickmark/app/job"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// Copies is the saved copies of all jobs: what they hold, and the room that they take.
type Copies struct {
	ctx     context.Context
	store   *checkpoint.Store
	history *history.Store
	jobs    *supervisor.Supervisor
	data    string
	// most is how many bytes they may take.
	most int64
	// trimming lets one clean-up run at a time.
	trimming sync.Mutex
}

// DiskUsed returns how many bytes the checkpoints take, and how many they may.
func (c *Copies) DiskUsed() (used, most int64, err error) {
	used, err = c.store.Usage()
	return used, c.most, err
}

// LastCopies names the person's files that a job deleted or overwrote, and that now exist only in
// its checkpoints.
func (c *Copies) LastCopies(id string) ([]string, error) {
	return c.store.LastCopies(c.ctx, id)
}

// FreeSpace frees every checkpoint that holds no last copy, and returns the jobs whose do.
func (c *Copies) FreeSpace() ([]string, error) {
	return c.trim(0)
}

// FreeJobs frees the checkpoints of jobs, last copies included. The person has agreed to that.
func (c *Copies) FreeJobs(ids []string) error {
	for _, id := range ids {
		unlock, err := c.history.Lock(id)
		if errors.Is(err, history.ErrInUse) {
			return job.ErrRunning
		} else if err != nil {
			return err
		}
		err = c.store.Drop(id)
		if unlock(); err != nil {
			return err
		}
		c.freed(id)
	}
	return nil
}

// Interrupted returns the jobs whose restore was cut short, and has to be finished or reverted.
func (c *Copies) Interrupted() ([]string, error) {
	ids, err := c.store.Interrupted()
	return slices.DeleteFunc(ids, func(id string) bool {
		_, err := c.history.Job(id)
		return errors.Is(err, history.ErrNoJob)
	}), err
}

// keepToCap leaves room under the cap for the next job.
func (c *Copies) keepToCap() {
	if _, err := c.trim(c.most / 4 * 3); err != nil && c.ctx.Err() == nil {
		logrus.WithError(err).Warn("could not tidy the checkpoints")
	}
}

func (c *Copies) trim(target int64) ([]string, error) {
	c.trimming.Lock()
	defer c.trimming.Unlock()
	// The latest job, and any that is about to be, is spared unless the person asks, so that a job can
	// always be undone right after it.
	trimmed, err := c.store.Trim(c.ctx, target, func(id string) bool {
		jobs := c.jobs.Jobs()
		return target > 0 && (len(jobs.Earlier) > 0 && jobs.Earlier[0].ID == id || jobs.Find(id).Outcome == tracker.Running)
	})
	for _, id := range trimmed.Dropped {
		c.freed(id)
	}
	return trimmed.Held, err
}

// freed tells a job that is open. Any other finds out when it is opened.
func (c *Copies) freed(id string) {
	if j := c.jobs.Loaded(id); j != nil {
		defer j.Release()
		_ = j.Refresh() // Going back looks again.
	}
}
