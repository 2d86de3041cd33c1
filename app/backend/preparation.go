package backend

import (
	"context"
	"sync"

	"tickmark/agent/background"
	"tickmark/agent/setup"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Preparer does what can be done for the next job while the person types.
type Preparer struct {
	background  *background.Group
	claude      *setup.Claude
	checkpoints *checkpoint.Store
	home        string
	changed     func()

	mu     sync.Mutex
	state  recorder.Preparation
	cancel context.CancelFunc
}

// State returns how ready the folder is that was last given to Prepare.
func (p *Preparer) State() recorder.Preparation {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.state
}

// Prepare starts to save a folder, and gives up on the one before it.
func (p *Preparer) Prepare(folder string) {
	ctx, cancel := context.WithCancel(p.background)
	p.mu.Lock()
	if p.cancel != nil {
		p.cancel()
	}
	p.state, p.cancel = recorder.Preparation{}, cancel
	p.mu.Unlock()
	if folder == "" {
		return
	}
	p.background.Go(func() {
		recorder.Prepare(ctx, p.checkpoints, folder, p.home, func(state recorder.Preparation) {
			p.mu.Lock()
			if ctx.Err() == nil {
				p.state = state
			}
			p.mu.Unlock()
			p.changed()
		})
	})
}

// Warm has Claude Code started for a job that is about to begin.
func (p *Preparer) Warm(folder string, options tracker.Options) {
	p.background.Go(func() {
		if path, err := paths.TypedFolder(folder, p.home); err == nil {
			p.claude.Warm(launchFor(path, options))
		}
	})
}
