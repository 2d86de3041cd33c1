package supervisor

import (
	"cmp"
	"slices"

	"github.com/sirupsen/logrus"

	"tickmark/app/job"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// Listing is every job at one moment. It never changes.
type Listing struct {
	// Live holds the running jobs, oldest first, and Earlier the rest, latest first.
	Live    []*job.View
	Earlier []history.Summary
	// Loaded is false until LoadJobs has read the history.
	Loaded bool
}

// Find returns the summary of a job, which is empty if it is not listed.
func (l Listing) Find(id string) history.Summary {
	if at := slices.IndexFunc(l.Live, func(view *job.View) bool { return view.ID == id }); at >= 0 {
		return history.Summarise(id, l.Live[at].Title, l.Live[at].Job)
	}
	if at := slices.IndexFunc(l.Earlier, func(summary history.Summary) bool { return summary.ID == id }); at >= 0 {
		return l.Earlier[at]
	}
	return history.Summary{}
}

// RecentFolders returns the folders of the latest jobs.
func (l Listing) RecentFolders() (folders []string) {
	const most, searched = 8, 200
	add := func(folder string) {
		if len(folders) < most && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, live := range slices.Backward(l.Live) {
		add(live.Folder)
	}
	for _, summary := range l.Earlier[:min(len(l.Earlier), searched)] {
		add(summary.Folder)
	}
	return folders
}

// Jobs returns every job.
func (s *Supervisor) Jobs() Listing {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list
}

// Watch returns every job, and a channel that is closed once one has started, ended or come to another phase.
func (s *Supervisor) Watch() (Listing, <-chan struct{}) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.list, s.turned
}

// wakeWatchers is called with the lock held.
func (s *Supervisor) wakeWatchers() {
	close(s.turned)
	s.turned = make(chan struct{})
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
	for _, summary := range s.list.Earlier {
		known[summary.ID] = true
	}
	stored = slices.DeleteFunc(stored, func(summary history.Summary) bool { return known[summary.ID] })
	s.list.Earlier, s.list.Loaded = slices.Concat(s.list.Earlier, stored), true
	s.wakeWatchers()
	s.mu.Unlock()
	s.changed()

	for _, summary := range stored {
		if summary.Outcome != tracker.Running {
			continue
		}
		if j, err := s.Job(summary.ID); err == nil {
			j.Release()
		} else {
			logrus.WithError(err).WithField("job", summary.ID).Warn("could not reopen a job")
		}
	}
	return nil
}

// relist puts a job in its place in the list.
func (s *Supervisor) relist(view *job.View) {
	defer s.changed()
	s.mu.Lock()
	defer s.mu.Unlock()
	live := slices.Clone(s.list.Live)
	at := slices.IndexFunc(live, func(other *job.View) bool { return other.ID == view.ID })
	if at < 0 || live[at].Phase() != view.Phase() {
		s.wakeWatchers()
	}
	switch {
	case view.Running() && at >= 0:
		live[at] = view
		s.list.Live = live
		return
	case view.Running():
		live = append(live, view)
	case at >= 0:
		live = slices.Delete(live, at, at+1)
	}
	earlier := slices.DeleteFunc(slices.Clone(s.list.Earlier), func(summary history.Summary) bool { return summary.ID == view.ID })
	if !view.Running() && !view.Deleted {
		summary := history.Summarise(view.ID, view.Title, view.Job)
		at, _ := slices.BinarySearchFunc(earlier, summary, func(a, b history.Summary) int { return cmp.Compare(b.Updated, a.Updated) })
		earlier = slices.Insert(earlier, at, summary)
	}
	s.list.Live, s.list.Earlier = live, earlier
}

// Stored returns a job as `report` shows it, without opening it for work.
func (s *Supervisor) Stored(id string) (history.Summary, *tracker.Job, error) {
	summary, err := s.history.Job(id)
	if err != nil {
		return summary, nil, err
	}
	state, err := s.history.Load(summary.ID)
	return summary, state, err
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
