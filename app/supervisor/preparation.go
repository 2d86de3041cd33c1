package supervisor

import (
	"context"
	"errors"
	"sync"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Preparation is how ready the folder of the next job is.
type Preparation struct {
	// Folder is its real path, once that is known.
	Folder string
	Err    error
	Saving Progress
	// Saved is set once the save has ended, well or not.
	Saved      bool
	Files      int
	Protection tracker.Protection
	Rules      agent.OwnRules
}

// preparer does what can be done for the next job while the person types.
type preparer struct {
	mu     sync.Mutex
	state  Preparation
	cancel context.CancelFunc
	warm   *warm
	// warming lets one process be started at a time.
	warming sync.Mutex
}

// Preparation returns the state of the folder that was last given to Prepare.
func (s *Supervisor) Preparation() Preparation {
	s.preparer.mu.Lock()
	defer s.preparer.mu.Unlock()
	return s.preparer.state
}

// Prepare starts to save a folder, and gives up on the one before it.
func (s *Supervisor) Prepare(folder string) {
	p := &s.preparer
	ctx, cancel := context.WithCancel(s.ctx)
	p.mu.Lock()
	if p.cancel != nil {
		p.cancel()
	}
	p.state, p.cancel = Preparation{}, cancel
	p.mu.Unlock()
	if folder == "" {
		return
	}
	update := func(change func(*Preparation)) {
		p.mu.Lock()
		if ctx.Err() == nil {
			change(&p.state)
		}
		p.mu.Unlock()
		s.config.Changed()
	}
	s.spawn(func() {
		path, err := ResolveFolder(folder, s.config.Home)
		update(func(state *Preparation) { state.Folder, state.Err = path, err })
		if err == nil {
			s.save(ctx, path, update)
		}
	})
}

func (s *Supervisor) save(ctx context.Context, path string, update func(func(*Preparation))) {
	var coverage checkpoint.Coverage
	folder, err := s.checkpoints.Folder(path)
	if err == nil {
		defer func() { _ = folder.Close() }() // An index that was not written only slows the next save.
		coverage, err = folder.Save(ctx, func(progress Progress) {
			update(func(state *Preparation) { state.Saving = progress })
		})
	}
	if !errors.Is(err, context.Canceled) {
		update(func(state *Preparation) {
			state.Saved, state.Files, state.Protection = true, coverage.Files, protectionOf(coverage.Gaps, err)
		})
	}
}
