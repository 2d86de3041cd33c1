package backend

import (
	"context"
	"sync"

	"tickmark/agent/background"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Preparer does what can be done for the next job while the person types.
type Preparer struct {
	background  *background.Group
	claude      launcher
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

// Prepare starts to save some folders, and gives up on those before them.
func (p *Preparer) Prepare(folders paths.Folders) {
	ctx, cancel := context.WithCancel(p.background)
	p.mu.Lock()
	if p.cancel != nil {
		p.cancel()
	}
	p.state, p.cancel = recorder.Preparation{}, cancel
	p.mu.Unlock()
	if folders.Folder == "" {
		return
	}
	p.background.Go(func() {
		recorder.Prepare(ctx, p.checkpoints, folders, p.home, func(state recorder.Preparation) {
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
func (p *Preparer) Warm(typed paths.Folders, options tracker.Options) {
	p.background.Go(func() {
		folders, err := typed.Resolve(p.home)
		if err != nil {
			return
		}
		if launch, err := p.claude.launchFor(folders, options); err == nil {
			p.claude.Warm(launch)
		}
	})
}
