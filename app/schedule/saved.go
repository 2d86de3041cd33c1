// Package schedule keeps the saved jobs, and does what falls due while nobody is there: it starts their runs, takes
// up jobs whose usage limit has been lifted, and frees the folder of one that waits in vain for an answer.
//
// A method that returns an error may wait on a disk or a process, and is not for the UI thread.
package schedule

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/jonboulle/clockwork"

	"tickmark/app/message"
	"tickmark/app/supervisor"
	"tickmark/tracker/history"
)

// ErrNoName says that a job to be saved has none.
var ErrNoName = errors.New("the saved job has no name")

// Config is what the saved jobs need from their surroundings.
type Config struct {
	// Data is Tickmark's own folder, and Home the person's.
	Data, Home string
	Choices    history.Choices
	Jobs       *supervisor.Supervisor
	Clock      clockwork.Clock
	// Changed is called, from any goroutine, when the list has.
	Changed func()
}

// Wording is what is said in the person's name. Its functions are called from any goroutine.
type Wording struct {
	Title  func(name string, at time.Time) string
	Resume func() string
}

// Saved is the saved jobs. It is safe for any number of goroutines.
type Saved struct {
	config Config
	list   atomic.Pointer[[]history.Saved]
	edited chan struct{}

	// mu is held from reading a saved job until it is stored again, which may take in the start of a run.
	mu      sync.Mutex
	wording Wording
}

// New returns an empty list, which Load fills.
func New(config Config) *Saved {
	s := &Saved{config: config, edited: make(chan struct{}, 1)}
	s.list.Store(new([]history.Saved))
	return s
}

// List returns the saved jobs by name. It returns at once, and its result never changes.
func (s *Saved) List() []history.Saved { return *s.list.Load() }

// Find returns a saved job, which is empty if there is none with the id.
func (s *Saved) Find(id string) history.Saved {
	for _, saved := range s.List() {
		if saved.ID == id {
			return saved
		}
	}
	return history.Saved{}
}

// Now returns the time by which the schedules go.
func (s *Saved) Now() time.Time { return s.config.Clock.Now() }

func (s *Saved) reload() error {
	all, err := s.config.Choices.SavedJobs()
	if err != nil {
		return err
	}
	slices.SortFunc(all, func(a, b history.Saved) int {
		return cmp.Or(strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)), strings.Compare(a.ID, b.ID))
	})
	s.list.Store(&all)
	s.config.Changed()
	select {
	case s.edited <- struct{}{}:
	default:
	}
	return nil
}

func (s *Saved) store(saved history.Saved) error {
	if err := s.config.Choices.Save(saved); err != nil {
		return err
	}
	return s.reload()
}

func (s *Saved) attachments(id string) string {
	return filepath.Join(s.config.Data, "attachments", "saved-"+id)
}

// Save stores a saved job, which is a new one if it has no id, and returns its id. Its schedule counts from now,
// unless it is the one that it had. With resume set, a pause ends.
func (s *Saved) Save(saved history.Saved, resume bool) (id string, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if saved.Name = strings.Join(strings.Fields(saved.Name), " "); saved.Name == "" {
		return "", ErrNoName
	} else if requestOf(saved).Empty() {
		return "", message.ErrEmpty
	} else if saved.Folders, err = saved.Folders.Resolve(s.config.Home); err != nil {
		return "", err
	}
	was := s.Find(saved.ID)
	saved.ID, saved.Record = cmp.Or(saved.ID, supervisor.NewID()), was.Record
	if resume = resume && was.Record.Paused != history.NotPaused || saved.When.Every == history.Never; resume || saved.When != was.When {
		saved.Record.Since = s.Now().UnixMilli()
	}
	if resume {
		saved.Record.Paused, saved.Record.About, saved.Record.Failures = history.NotPaused, nil, 0
	}
	if slices.Equal(saved.Attachments, was.Attachments) {
		return saved.ID, s.store(saved)
	}
	// A job's own copies go when it is deleted.
	copies, err := requestOf(saved).Accept(s.attachments(saved.ID))
	if saved.Attachments = copies.Attachments; err == nil {
		err = s.store(saved)
	}
	if err == nil {
		copies.Attachments = was.Attachments
	}
	message.Discard(copies)
	return saved.ID, err
}

// Delete forgets a saved job. Its runs stay.
func (s *Saved) Delete(id string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.config.Choices.Unsave(id); err != nil {
		return err
	}
	return errors.Join(os.RemoveAll(s.attachments(id)), s.reload())
}

func requestOf(saved history.Saved) message.Message {
	m := message.Message{Text: saved.Request}
	for _, path := range saved.Attachments {
		m.Attachments = append(m.Attachments, message.Attachment{Name: filepath.Base(path), Path: path})
	}
	return m
}
