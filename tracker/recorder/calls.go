package recorder

import (
	"context"
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/paths"
)

// Call is a call that can change files, and what is known of it beforehand.
type Call struct {
	agent.Call
	// Owner is the task that it works for.
	Owner tracker.Key
	// Writes holds all that it writes, where that is known and not merely said: the file of an edit.
	// Without it, the whole folder is looked at and anything in it may be the call's work.
	Writes []string
	// Elsewhere holds what it says that it changes outside the folder.
	Elsewhere []string
	// Program is set if it runs one.
	Program bool
	// Detaches is set if a part of it goes on after it has returned.
	Detaches bool
	// Watch is set for a command whose every write is seen as it is made.
	Watch Watch
}

// Watch is what is seen of a command. Its methods do not wait.
type Watch interface {
	// NewWrites lists each absolute path that it has written since the last call. What is below one is listed by itself.
	NewWrites() []string
	Running() bool
}

// activeCall is a call that has been let run.
type activeCall struct {
	Call
	// writes holds the paths that it is known to have written. It is guarded by the recorder's turn, not by mu.
	writes paths.Set
	since  time.Time
	// work is the id under which it goes on in the background.
	work string
	// returned is set once its call has, and ended once it can change nothing more.
	returned, ended bool
	succeeded       bool
	// serves is set once it has been seen to listen for visitors.
	serves bool
}

// lingers reports whether Claude has gone on without it.
func (c *activeCall) lingers() bool { return c.work != "" || c.returned && c.Detaches && !c.ended }

// calls holds the calls that may be changing files, until a capture has seen what they did.
type calls struct {
	active []*activeCall
	// begun holds calls until their results, since their background work may be announced late.
	begun map[string]*activeCall
	// notes are for the next capture to record: what calls did that no checkpoint shows.
	notes []agent.Event
	// stopping is set once the job is halted. A call that was stopped may still be dying.
	stopping bool
}

func (c *calls) ended() []*activeCall {
	for _, call := range c.active {
		call.ended = call.ended || call.Watch != nil && call.returned && !call.Watch.Running()
	}
	return slices.DeleteFunc(slices.Clone(c.active), func(call *activeCall) bool { return !call.ended })
}

func (c *calls) endAll() {
	for _, call := range c.active {
		call.ended = true
	}
}

func (c *calls) remove(gone ...*activeCall) {
	c.active = slices.DeleteFunc(c.active, func(call *activeCall) bool { return slices.Contains(gone, call) })
}

// returned follows a call's end, which its hook and its result both report.
func (r *Recorder) returned(id string, failed bool) {
	c := &r.calls
	call := c.begun[id]
	if call == nil || call.returned {
		return
	}
	call.returned, call.succeeded, call.ended = true, !failed, !c.stopping && call.Watch == nil && (failed || !call.Detaches)
	// A failure that no hook reported is a call that never ran, or was cut short.
	if (!failed || c.stopping) && (len(call.Elsewhere) > 0 || call.Program) {
		c.notes = append(c.notes, tracker.Changed{Owner: call.Owner, Elsewhere: call.Elsewhere, Program: call.Program})
	}
}

// Begin counts what changes from now on as the call's. It has to return before the call is let run.
func (r *Recorder) Begin(ctx context.Context, call Call) {
	active := &activeCall{Call: call, writes: paths.SetOf(call.Writes)}
	// A capture that is under way would take the call's changes for someone else's.
	r.inTurn(ctx, func() {
		r.update(func() {
			active.since = time.Now()
			r.calls.active, r.calls.begun[call.ID] = append(r.calls.active, active), active
		})
		r.updateMarker()
	})
}

// Active reports whether a call has begun just as it is now. A hook of the person's may rewrite one.
func (r *Recorder) Active(call agent.Call) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	begun := r.calls.begun[call.ID]
	return begun != nil && begun.Command == call.Command && begun.Path == call.Path
}

// Suspend takes back Begin, for a call that is not running after all.
func (r *Recorder) Suspend(id string) {
	r.update(func() {
		r.calls.remove(r.calls.begun[id])
		delete(r.calls.begun, id)
	})
	go r.inTurn(r.ctx, r.updateMarker)
}

// Serves says that a command in the background listens for visitors. What it has done so far is recorded,
// and from then on it counts as a server.
func (r *Recorder) Serves(id string) {
	r.inTurn(r.ctx, func() {
		r.capture(r.ctx, nil)
		r.update(func() {
			for _, call := range r.calls.active {
				call.serves = call.serves || call.ID == id
			}
		})
	})
}

// Observe follows the job's events, and has the changes of each call captured as it ends.
func (r *Recorder) Observe(event agent.Event) {
	r.mu.Lock()
	defer r.mu.Unlock()
	c := &r.calls
	switch e := event.(type) {
	case tracker.Halted:
		c.stopping = true
	case agent.Hook:
		if e.Point == agent.AfterCall {
			r.returned(e.Call.ID, false)
		}
	case agent.CallResult:
		r.returned(e.Call, e.Failed)
		delete(c.begun, e.Call)
	case agent.WorkStarted:
		if call := c.begun[e.Call]; call != nil && call.Watch == nil {
			background := *call
			background.work, background.ended = e.ID, false
			c.active = append(c.active, &background)
			go r.inTurn(r.ctx, r.updateMarker)
		}
	case agent.WorkEnded:
		for _, call := range c.active {
			call.ended = call.ended || call.work == e.ID && !c.stopping
		}
	default:
		return
	}
	if !c.stopping && len(c.ended())+len(c.notes) > 0 {
		go r.Flush(r.ctx)
	}
}
