package backend

import (
	"context"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"
	"github.com/sirupsen/logrus"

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
	clock       clockwork.Clock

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
		p.dropSoon()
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

// pickedFor is how long the copies of a folder that is no longer chosen are kept, for a job to claim them or the
// person to choose it again.
const pickedFor = 2 * time.Minute

// dropSoon has the copies freed of every folder that was only picked, but for the one that is chosen by then.
func (p *Preparer) dropSoon() {
	p.clock.AfterFunc(pickedFor, func() {
		p.background.Go(func() {
			if err := p.checkpoints.DropPicked(p.background, p.State().Folders); err != nil && p.background.Err() == nil {
				logrus.WithError(err).Warn("could not free the copies of a folder that was only picked")
			}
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
