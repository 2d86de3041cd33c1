package job

import (
	"slices"
	"time"

	"tickmark/agent/setup"
	"tickmark/tracker"
)

// processes holds a job's Claude Code, and those that it has had.
type processes struct {
	mail *mailbox
	// current is the one that the job listens to, and plan what it was started with.
	current Session
	plan    setup.Plan
	// outdated is set once settings have changed that it was kept from loading.
	outdated bool
	// leaving counts those that are on their way out, and exits waits for them.
	leaving int
	exits   []<-chan struct{}
	// spent holds those that exited between requests, for as long as their commands have left something
	// running. The job stays loaded meanwhile, so that Stop, going back and quitting can end that.
	spent          []Session
	idle, deadline timer
}

type (
	// idledOut says that no follow-up has come, and stopTimedOut that the process has not stopped by itself.
	idledOut     struct{}
	stopTimedOut struct{}
	processLeft  struct{}
	familyGone   struct{ session Session }
)

func (idledOut) apply(m *machine) {
	// Claude Code would end its server as it exits.
	if m.previews.serving() != nil {
		m.processes.idle.start(m.mail(), m.job.config.IdleAfter, idledOut{})
	} else {
		m.processes.retire(m.job.config.StopTimeout)
	}
}

func (stopTimedOut) apply(m *machine) { m.processes.awaitExit(m.processes.current.Kill) }

func (processLeft) apply(m *machine) {
	if m.processes.leaving--; m.processes.leaving == 0 {
		m.processes.exits = nil
	}
}

func (c familyGone) apply(m *machine) {
	m.processes.spent = slices.DeleteFunc(m.processes.spent, func(other Session) bool { return other == c.session })
}

// alive reports whether a Claude Code of the job's still runs, and any whether anything that one started may.
func (p *processes) alive() bool { return p.current != nil || p.leaving > 0 }
func (p *processes) any() bool   { return p.alive() || len(p.spent) > 0 }

// fits reports whether the idle process can serve a plan. Its exit is not heard of while the job is queued, and
// a money limit counts from its start.
func (p *processes) fits(plan setup.Plan) bool {
	return p.current != nil && !p.current.Closed() && !p.outdated && plan.Same(p.plan) && plan.MaxUSD == 0
}

// seal keeps whatever is still running from changing the folder after the request's last capture.
func (p *processes) seal() {
	if p.current != nil && p.current.Fence() != nil {
		p.current.Fence().Seal()
	}
}

// interrupt asks Claude Code to stop and exit, and ends it if it does not.
func (p *processes) interrupt(work []tracker.Work, timeout time.Duration) {
	if p.current == nil {
		p.killSpent()
		return
	}
	p.current.Interrupt()
	for _, each := range work {
		p.current.StopWork(each.ID)
	}
	p.current.Close()
	p.deadline.start(p.mail, timeout, stopTimedOut{})
}

// exited follows the last event of the process. In the middle of a request, what it started is ended too.
func (p *processes) exited(midRequest bool) {
	if p.spend(); midRequest {
		p.killSpent()
	}
}

// retire lets an idle process save its conversation and exit. It returns a wait for every process that is leaving.
func (p *processes) retire(timeout time.Duration) (wait func()) {
	if session := p.current; session != nil {
		p.spend()
		p.awaitExit(func() {
			stubborn := time.AfterFunc(timeout, session.Kill)
			defer stubborn.Stop()
			session.Dismiss()
		})
	}
	exits := slices.Clone(p.exits)
	return func() {
		for _, exit := range exits {
			<-exit
		}
	}
}

// endAll ends an idle process, and whatever any of the job's processes left running.
func (p *processes) endAll(timeout time.Duration) {
	p.retire(timeout)
	p.killSpent()
}

// discard ends a process that came too late to be used.
func (p *processes) discard(session Session) {
	p.awaitExit(func() {
		session.Kill()
		session.Dismiss()
	})
}

// spend lets go of the process, but not of what it has started.
func (p *processes) spend() {
	p.seal()
	session := p.current
	p.current, p.outdated, p.spent = nil, false, append(p.spent, session)
	p.idle.stop()
	p.deadline.stop()
	p.mail.spawn(func() command {
		<-session.Gone()
		return familyGone{session}
	})
}

func (p *processes) killSpent() {
	for _, session := range p.spent {
		p.awaitExit(session.Kill)
	}
	p.spent = nil
}

// awaitExit runs wait beside the job's goroutine, and counts a process as leaving until that returns.
func (p *processes) awaitExit(wait func()) {
	exit := make(chan struct{})
	p.leaving, p.exits = p.leaving+1, append(p.exits, exit)
	p.mail.spawn(func() command {
		defer close(exit)
		wait()
		return processLeft{}
	})
}
