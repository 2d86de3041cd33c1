package fence

import (
	"context"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"tickmark/agent/fence/limits"
)

// mostRefusals is how many a run keeps.
const mostRefusals = 20

// command is a running command, where the system lets it be watched.
type command interface {
	Ended() bool
	Port() uint16
}

// Run is one command in the fence, and what it has been seen to do. Only Port waits.
type Run struct {
	permit Permit
	sealed atomic.Bool

	mu sync.Mutex
	// starting is set until the wrapper has been answered, or is not expected any more.
	starting bool
	command  command
	wrote    map[string]bool
	refusals []limits.Refusal
}

func (r *Run) started(c command) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.starting, r.command = false, c
}

// Running reports whether a Watched run has yet to start, or has any process left.
func (r *Run) Running() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.starting || r.command != nil && !r.command.Ended()
}

func (r *Run) over() bool { return r.Watched() && !r.Running() }

// Watched reports whether the run's processes, writes and ports are all seen.
func (r *Run) Watched() bool { return watches && !r.permit.Exit }

// NewWrites lists each absolute path that it has changed or tried to, since this was last called.
func (r *Run) NewWrites() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	wrote := r.wrote
	r.wrote = map[string]bool{}
	return slices.Collect(maps.Keys(wrote))
}

// Refusals lists the first things that it was seen to be refused.
func (r *Run) Refusals() []limits.Refusal {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.refusals)
}

// Port returns one on which it listens now, or zero. It waits on the system.
func (r *Run) Port() uint16 {
	r.mu.Lock()
	command := r.command
	r.mu.Unlock()
	if command == nil {
		return 0
	}
	return command.Port()
}

// witness is a run as those who enforce its limits know it.
type witness struct{ run *Run }

func (w witness) Sealed() bool { return w.run.sealed.Load() }

func (w witness) note(change func(*Run)) {
	w.run.mu.Lock()
	defer w.run.mu.Unlock()
	change(w.run)
}

func (w witness) Wrote(path string) {
	w.note(func(r *Run) { r.wrote[path] = true })
}

func (w witness) Refused(refusal limits.Refusal) {
	w.note(func(r *Run) {
		if len(r.refusals) < mostRefusals && !slices.Contains(r.refusals, refusal) {
			r.refusals = append(r.refusals, refusal)
		}
	})
}

// Admits decides on a site. Each try is put to the permit, since the person may answer after a program has given up.
func (w witness) Admits(ctx context.Context, site string) bool {
	permit := w.run.permit
	admitted := !w.Sealed() && (permit.Installs || permit.Site != nil && permit.Site(ctx, site))
	if !admitted {
		w.Refused(limits.Refusal{Reason: limits.Site, What: site})
	}
	return admitted
}
