package supervisor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/tracker/history"
)

// Listing is every job at one moment. It never changes.
type Listing struct {
	// Live holds the running jobs, oldest first, and Earlier the rest, latest first.
	Live    []Live
	Earlier []history.Summary
	// Loaded is false until LoadJobs has read the history.
	Loaded bool
}

// Live is a running job.
type Live struct {
	ID, Title string
	Job       *tracker.Job
}

// Jobs returns every job.
func (s *Supervisor) Jobs() Listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list
}

// LoadJobs reads the list of jobs, and puts on record as stopped those that an earlier run left
// running.
func (s *Supervisor) LoadJobs() error {
	stored, err := s.history.Jobs()
	if err != nil {
		return err
	}
	s.mu.Lock()
	known := map[string]bool{}
	for _, live := range s.list.Live {
		known[live.ID] = true
	}
	for _, job := range s.list.Earlier {
		known[job.ID] = true
	}
	stored = slices.DeleteFunc(stored, func(job history.Summary) bool { return known[job.ID] })
	s.list.Earlier, s.list.Loaded = slices.Concat(s.list.Earlier, stored), true
	s.mu.Unlock()
	s.config.Changed()

	_ = os.RemoveAll(filepath.Join(s.config.Data, earlierDir)) // What is still open elsewhere goes next time.
	for _, summary := range stored {
		if summary.Outcome != tracker.Running {
			continue
		}
		if job, err := s.Job(summary.ID); err == nil {
			job.Release()
		} else {
			logrus.WithError(err).WithField("job", summary.ID).Warn("could not reopen a job")
		}
	}
	return nil
}

// relist puts a job in its place in the list, or takes it out if view is nil.
func (s *Supervisor) relist(id, title string, view *tracker.Job) {
	s.mu.Lock()
	defer s.mu.Unlock()
	live := slices.Clone(s.list.Live)
	at := slices.IndexFunc(live, func(job Live) bool { return job.ID == id })
	running := view != nil && view.Running()
	switch {
	case running && at >= 0:
		live[at] = Live{id, title, view}
		s.list.Live = live
		return
	case running:
		live = append(live, Live{id, title, view})
	case at >= 0:
		live = slices.Delete(live, at, at+1)
	}
	earlier := slices.DeleteFunc(slices.Clone(s.list.Earlier), func(job history.Summary) bool { return job.ID == id })
	if view != nil && !running {
		summary := history.Summarise(id, title, view)
		at, _ := slices.BinarySearchFunc(earlier, summary, func(a, b history.Summary) int { return cmp.Compare(b.Updated, a.Updated) })
		earlier = slices.Insert(earlier, at, summary)
	}
	s.list.Live, s.list.Earlier = live, earlier
}

// Search returns the ids of the jobs that hold every word of a query.
func (s *Supervisor) Search(query string) (map[string]bool, error) {
	ids, err := s.history.Search(query)
	found := make(map[string]bool, len(ids))
	for _, id := range ids {
		found[id] = true
	}
	return found, err
}
