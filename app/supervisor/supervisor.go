// Package supervisor owns the live jobs. It ties Claude Code, the tracker, the history and the
// checkpoints together, and knows nothing of windows.
//
// A method that returns an error may wait on a disk or a process, and is not for the UI thread.
// The others return at once.
package supervisor

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"sync"
	"time"

	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// ErrClosed is returned once the supervisor is shutting down.
var ErrClosed = errors.New("the app is closing")

// Config is what a supervisor needs from its surroundings.
type Config struct {
	// Data is Tickmark's own folder, and Home the person's.
	Data, Home string
	// Env is the environment that the app inherited.
	Env []string
	// Changed is called, from any goroutine, when something that can be read has changed.
	Changed func()

	// The rest have defaults.
	Limits checkpoint.Limits
	// IdleAfter is how long an ended job keeps its process, for a quick follow-up.
	IdleAfter time.Duration
	// Patience is how long Claude Code has to stop by itself before it is ended.
	Patience time.Duration
}

// Supervisor is safe for any number of goroutines.
type Supervisor struct {
	config      Config
	history     *history.Store
	checkpoints *checkpoint.Store
	claude      claude
	queue       queue
	preparer    preparer

	ctx     context.Context
	cancel  context.CancelFunc
	working sync.WaitGroup
	// trimming lets one clean-up of the checkpoints run at a time.
	trimming sync.Mutex

	mu     sync.Mutex
	loaded map[string]*Job
	// The slices of list are replaced, never written to.
	list Listing
}

// Open opens the data folder. It starts no process, and changes no job.
func Open(config Config) (*Supervisor, error) {
	config.Limits = cmp.Or(config.Limits, checkpoint.DefaultLimits())
	config.IdleAfter = cmp.Or(config.IdleAfter, time.Minute)
	config.Patience = cmp.Or(config.Patience, 3*time.Second)
	if config.Changed == nil {
		config.Changed = func() {}
	}
	s := &Supervisor{config: config, loaded: map[string]*Job{}}
	var err error
	if s.history, err = history.Open(config.Data); err != nil {
		return nil, err
	}
	if s.checkpoints, err = checkpoint.Open(filepath.Join(config.Data, "checkpoints"), config.Limits); err != nil {
		return nil, errors.Join(err, s.history.Close())
	}
	s.ctx, s.cancel = context.WithCancel(context.Background())
	s.claude.env = sync.OnceValue(s.environment)
	return s, nil
}

// History returns the store, for the choices that it keeps beside the jobs.
func (s *Supervisor) History() *history.Store { return s.history }

// Close stops every job, and returns when all is stored and no process is left.
func (s *Supervisor) Close() error {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.working.Wait()
	return s.history.Close()
}

// spawn runs work that Close waits for, unless that has begun.
func (s *Supervisor) spawn(work func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.ctx.Err() == nil {
		s.working.Go(work)
	}
}
