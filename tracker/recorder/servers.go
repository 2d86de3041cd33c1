package recorder

import (
	"time"

	"tickmark/agent/process"
)

// How often a command in the background is looked at, at first and once it has run for a while.
const (
	eagerly = 25 * time.Millisecond
	idly    = 2 * time.Second
)

// watch follows a command that has gone into the background. Once it listens for visitors, what it has
// done so far is recorded, and from then on it counts as a server.
func (r *Recorder) watch(call *activeCall) {
	for left := time.Now(); !process.Listens(r.ctx, call.since, left); {
		select {
		case <-time.After(min(max(eagerly, time.Since(left)/20), idly)):
		case <-r.ctx.Done():
			return
		}
		if r.hasEnded(call) {
			return
		}
	}
	r.inTurn(r.ctx, func() {
		r.capture(r.ctx, nil)
		r.update(func() { call.serves = true })
	})
}

func (r *Recorder) hasEnded(call *activeCall) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return call.ended
}
