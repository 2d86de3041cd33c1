package supervisor

import (
	"errors"
	"slices"

	"github.com/sirupsen/logrus"

	"tickmark/tracker/history"
)

// DiskUsed returns how many bytes the checkpoints take, and how many they may.
func (s *Supervisor) DiskUsed() (used, most int64, err error) {
	used, err = s.checkpoints.Usage()
	return used, s.config.Limits.DiskCap, err
}

// LastCopies names the person's files that a job deleted or overwrote, and that now exist only in
// its checkpoints.
func (s *Supervisor) LastCopies(id string) ([]string, error) {
	return s.checkpoints.LastCopies(s.ctx, id)
}

// FreeSpace frees every checkpoint that holds no last copy, and returns the jobs whose do.
func (s *Supervisor) FreeSpace() ([]string, error) {
	return s.trim(0)
}

// FreeJobs frees the checkpoints of jobs, last copies included. The person has agreed to that.
func (s *Supervisor) FreeJobs(ids []string) error {
	for _, id := range ids {
		unlock, err := s.history.Lock(id)
		if errors.Is(err, history.ErrInUse) {
			return ErrRunning
		} else if err != nil {
			return err
		}
		err = s.checkpoints.Drop(id)
		if unlock(); err != nil {
			return err
		}
		s.freed(id)
	}
	return nil
}

// Interrupted returns the jobs whose restore was cut short, and has to be finished or reverted.
func (s *Supervisor) Interrupted() ([]string, error) {
	ids, err := s.checkpoints.Interrupted()
	return slices.DeleteFunc(ids, func(id string) bool {
		_, err := s.history.Job(id)
		return errors.Is(err, history.ErrNoJob)
	}), err
}

// keepToCap leaves room under the cap for the next job.
func (s *Supervisor) keepToCap() {
	if _, err := s.trim(s.config.Limits.DiskCap / 4 * 3); err != nil && s.ctx.Err() == nil {
		logrus.Warn("could not tidy the checkpoints")
	}
}

func (s *Supervisor) trim(target int64) ([]string, error) {
	s.trimming.Lock()
	defer s.trimming.Unlock()
	// The latest job is spared unless the person asks, so that a job can always be undone right after it.
	var latest string
	if earlier := s.Jobs().Earlier; target > 0 && len(earlier) > 0 {
		latest = earlier[0].ID
	}
	trimmed, err := s.checkpoints.Trim(s.ctx, target, func(id string) bool { return id == latest })
	for _, id := range trimmed.Dropped {
		s.freed(id)
	}
	return trimmed.Held, err
}

// freed tells a job that is open. Any other finds out when it is opened.
func (s *Supervisor) freed(id string) {
	if j, _ := s.use(id, nil); j != nil {
		j.mail.post(j.reconcile)
		j.Release()
	}
}
