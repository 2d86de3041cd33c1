package job

import (
	"context"
	"errors"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/recorder"
)

// command is all that reaches a job's goroutine, beside the events of its process. Those that belong to
// launching, processes, calls, storing and timers are in the files of those.
type command interface{ apply(*machine) }

// reply takes the result of a command. It has room for one.
type reply chan<- error

// errEnded says that a message came to a job that has ended, and has to be held first.
var errEnded = errors.New("the job has ended")

// What the person does.
type (
	stop       struct{}
	closeApp   struct{}
	giveWay    struct{}
	pause      struct{ on bool }
	answer     struct{ tracker.Answered }
	setOptions struct{ tracker.Options }
	rename     struct{ title string }
	// send replies once its messages are stored.
	send struct {
		messages []tracker.Sent
		reply    reply
	}
)

func (stop) apply(m *machine) { m.stop(tracker.ByStop) }

func (closeApp) apply(m *machine) {
	m.closing = true
	m.stop(tracker.ByClosing)
}

func (giveWay) apply(m *machine) {
	if job := m.state(); job.Unattended && job.Phase() == tracker.PhaseAsking {
		m.halt(tracker.Halted{Cause: tracker.ByNoAnswer})
	}
}

func (c pause) apply(m *machine) {
	if m.request != nil && m.state().PauseAsked != c.on {
		m.record.note(tracker.PauseSet{On: c.on})
		m.request.gate.pauseSet()
	}
}

func (c answer) apply(m *machine) {
	if ask, open := m.state().Ask(c.ID); open && m.phase == working {
		m.record.note(c.Answered)
		m.request.gate.answered(ask, c.Answered)
	}
}

func (c setOptions) apply(m *machine) {
	was := m.state().Options.Mode
	if m.record.note(c.Options); m.request == nil {
		return
	}
	m.request.timeLimit.timer.stop()
	if m.phase == working && c.Mode != was {
		m.request.gate.planApproved = false
		m.processes.current.SetPlanning(c.Mode == tracker.PlanFirst)
	}
}

func (c rename) apply(m *machine) { m.record.rename(c.title) }

func (c send) apply(m *machine) {
	switch {
	case m.closing:
		c.reply <- ErrClosed
	case m.phase == idle:
		c.reply <- errEnded
	case m.phase != held && !m.phase.takesMessages():
		m.waiting = c
	default:
		m.fire(woken)
		for _, sent := range c.messages {
			m.record.note(sent)
		}
		m.outbox = append(m.outbox, c.messages...)
		m.record.confirm(c.reply)
	}
}

// purpose is what a job is held for.
type purpose int

const (
	// toCatchUp is refused by a job that is at work. The others stop it.
	toCatchUp purpose = iota
	toGoBack
	toDelete
)

// What a caller does who needs the job to itself.
type (
	// borrow replies once the job is held, and no other process can add to it.
	borrow struct {
		purpose purpose
		reply   reply
	}
	giveBack struct{ reply reply }
	deleted  struct{}
)

func (c borrow) apply(m *machine) {
	if c.purpose != toCatchUp {
		m.stop(tracker.ByStop)
	}
	switch {
	case m.closing:
		c.reply <- ErrClosed
	case m.phase != idle && c.purpose == toCatchUp:
		c.reply <- ErrRunning
	case m.phase != idle || m.workers > 0 || c.purpose != toCatchUp && m.processes.any():
		m.waiting = c
	default:
		m.fire(lent)
		m.record.show(func(v *View) { v.GoingBack = c.purpose == toGoBack })
		m.record.confirm(c.reply)
	}
}

func (c giveBack) apply(m *machine) {
	m.fire(returned)
	m.record.show(func(v *View) { v.GoingBack = false })
	m.record.confirm(c.reply)
}

func (deleted) apply(m *machine) { m.record.show(func(v *View) { v.Deleted = true }) }

// What work beside the goroutine reports.
type (
	// note replies once its events are stored.
	note struct {
		events []agent.Event
		reply  reply
	}
	// worked ends what machine.spawn began. Its result may be nil.
	worked struct{ result command }
	// turnCame says that a request has its folder.
	turnCame struct{ request *request }
	saving   struct {
		request *request
		recorder.Saving
	}
	// finished says that the last capture is stored.
	finished struct{ phase context.Context }
)

func (c note) apply(m *machine) {
	for _, event := range c.events {
		m.record.note(event)
		if protection, ok := event.(tracker.Protection); ok && protection.Trouble == tracker.TroubleGone {
			m.halt(tracker.Halted{Cause: tracker.ByMissingFolder})
		}
	}
	m.record.confirm(c.reply)
}

func (c worked) apply(m *machine) {
	if m.workers--; c.result != nil {
		c.result.apply(m)
	}
}

func (c turnCame) apply(*machine) { c.request.granted = true }

func (c saving) apply(m *machine) {
	c.request.saving = c.Saving
	m.record.show(func(v *View) { v.Saving = c.Progress })
}

func (c finished) apply(m *machine) {
	if c.phase.Err() == nil {
		m.fire(settled)
	}
}
