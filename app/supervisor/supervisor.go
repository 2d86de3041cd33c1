// Package supervisor keeps the set of jobs, and gives each folder to one of them at a time.
//
// A method that returns an error may wait on a disk or a process, and is not for the UI thread.
// The others return at once.
package supervisor

import (
	"cmp"
	"crypto/rand"
	"strings"
	"sync"

	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
)

// Supervisor is safe for any number of goroutines.
type Supervisor struct {
	history *history.Store
	config  job.Config
	changed func()

	running sync.WaitGroup

	mu     sync.Mutex
	closed bool
	loaded map[string]*job.Job
	// opening holds a lock for each job that has been opened, so that two callers load it once.
	opening map[string]*sync.Mutex
	// The slices of list are replaced, never written to.
	list Listing
	// turned is closed and replaced when a job comes to another phase, or the list changes otherwise.
	turned chan struct{}
}

// New returns a supervisor whose jobs get config, with its own queue and list. It calls changed, from any
// goroutine, when a job or the list has changed.
func New(store *history.Store, config job.Config, changed func()) *Supervisor {
	s := &Supervisor{history: store, config: config, changed: changed, loaded: map[string]*job.Job{}, opening: map[string]*sync.Mutex{}, turned: make(chan struct{})}
	s.config.Folders, s.config.Changed = &queue{history: store}, s.relist
	return s
}

// NewID returns an id that no job has.
func NewID() string { return strings.ToLower(rand.Text()[:10]) }

// Start begins a new job, whose folders may be as they were typed. The caller must release it.
func (s *Supervisor) Start(d job.Description) (*job.Job, error) {
	if d.Message.Empty() {
		return nil, message.ErrEmpty
	}
	folders, err := paths.Folders{Folder: d.Folder, More: d.More}.Resolve(s.config.Home)
	if err != nil {
		return nil, err
	}
	// This refuses before a job exists. The launch is planned again when the job has its turn.
	if _, err := s.config.Claude.Plan(folders, d.Options); err != nil {
		return nil, err
	}
	d.ID, d.Folder, d.More = cmp.Or(d.ID, NewID()), folders.Folder, folders.More
	return s.load(d.ID, func() (*job.Job, error) { return job.Start(d, s.history.NewLog(d.ID), s.config) })
}

// Job opens a job, given its id or "last". The caller must release it.
func (s *Supervisor) Job(id string) (*job.Job, error) {
	if j := s.Loaded(id); j != nil {
		return j, nil
	}
	summary, err := s.history.Job(id)
	if err != nil {
		return nil, err
	}
	return s.load(summary.ID, func() (*job.Job, error) {
		log, state, err := s.history.OpenLog(summary)
		if err != nil {
			return nil, err
		}
		j := job.Open(summary.ID, summary.Title, state, log, s.config)
		if summary.Outcome == tracker.Running {
			s.relist(j.View())
		}
		j.Retain()
		s.running.Go(func() {
			defer j.Release()
			_ = j.Refresh() // Whatever needs the job to be level with the disk does this again.
		})
		return j, nil
	})
}

// With returns work on a job that holds it open meanwhile.
func (s *Supervisor) With(id string, work func(*job.Job) error) func() error {
	return func() error {
		j, err := s.Job(id)
		if err != nil {
			return err
		}
		defer j.Release()
		return work(j)
	}
}

// Loaded returns a job if it is in memory, and otherwise nil. The caller must release it.
func (s *Supervisor) Loaded(id string) *job.Job {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.loaded[id]; j != nil && j.Retain() {
		return j
	}
	return nil
}

// load returns the job with an id, and has it opened if it is not in memory.
func (s *Supervisor) load(id string, open func() (*job.Job, error)) (*job.Job, error) {
	s.mu.Lock()
	if s.closed {
		s.mu.Unlock()
		return nil, job.ErrClosed
	}
	opening := s.opening[id]
	if opening == nil {
		opening = new(sync.Mutex)
		s.opening[id] = opening
	}
	s.running.Add(1)
	s.mu.Unlock()
	defer s.running.Done()

	opening.Lock()
	defer opening.Unlock()
	if j := s.Loaded(id); j != nil {
		return j, nil
	}
	j, err := open()
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.loaded[id] = j; s.closed {
		j.Close()
	}
	s.running.Go(func() {
		<-j.Done()
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.loaded[id] == j {
			delete(s.loaded, id)
		}
	})
	return j, nil
}

// Close stops every job, and returns when all is stored and no process is left.
func (s *Supervisor) Close() {
	s.mu.Lock()
	s.closed = true
	for _, j := range s.loaded {
		j.Close()
	}
	s.mu.Unlock()
	s.running.Wait()
}
