// Package background runs the goroutines that have to end before the app does.
package background

import (
	"context"
	"sync"
)

// Group is a set of goroutines that share a context. It is safe for any number of goroutines.
type Group struct {
	context.Context
	cancel context.CancelFunc

	mu      sync.Mutex
	running sync.WaitGroup
}

// NewGroup returns an open group.
func NewGroup() *Group {
	ctx, cancel := context.WithCancel(context.Background())
	return &Group{Context: ctx, cancel: cancel}
}

// Go starts some work, unless the group is closed.
func (g *Group) Go(work func()) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.Err() == nil {
		g.running.Go(work)
	}
}

// Close ends the context, and waits for all work.
func (g *Group) Close() {
	g.mu.Lock()
	g.cancel()
	g.mu.Unlock()
	g.running.Wait()
}
