package job

import (
	"context"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// phase is where a job is in its life cycle. From queued to settling, it serves one request.
type phase int

const (
	// idle has ended. It may still have a process, for a quick follow-up.
	idle phase = iota
	// held is lent to a caller, who catches up with the disk, goes back or deletes the job.
	held
	// queued waits for its folder, and launching for a process.
	queued
	launching
	working
	// stopping waits for its processes to be gone.
	stopping
	// settling takes its last capture.
	settling
)

// trigger is something that ends a phase.
type trigger int

const (
	lent trigger = iota
	returned
	// woken is a message of the person's, or Claude going on by itself.
	woken
	granted
	launched
	// quiet is Claude having nothing left under way.
	quiet
	// halted is a stop, a limit, a fault or the exit of the process.
	halted
	gone
	settled
)

// transitions is the whole life cycle. A trigger that a phase does not list changes nothing.
var transitions = map[phase]map[trigger]phase{
	idle:      {lent: held, woken: queued},
	held:      {returned: idle, woken: queued},
	queued:    {granted: launching, halted: stopping},
	launching: {launched: working, halted: stopping},
	working:   {quiet: settling, halted: stopping},
	stopping:  {gone: settling},
	settling:  {settled: idle, woken: working, halted: stopping},
}

func (p phase) String() string {
	return [...]string{"idle", "held", "queued", "launching", "working", "stopping", "settling"}[p]
}

// takesMessages reports whether a message can join the request.
func (p phase) takesMessages() bool { return p == queued || p == launching || p == working }

// listens reports whether the process's events are read. While they are not, Claude Code waits at its
// next hook, and so changes nothing in a folder that is another's.
func (p phase) listens() bool { return p != held && p != queued && p != launching }

// fire makes a transition, and starts what the new phase is there for.
func (m *machine) fire(t trigger) {
	next, ok := transitions[m.phase][t]
	if !ok {
		return
	}
	logrus.WithFields(logrus.Fields{"job": m.job.ID, "from": m.phase, "to": next}).Debug("changed phase")
	m.leavePhase()
	m.phaseCtx, m.leavePhase = context.WithCancel(context.Background())
	switch m.phase = next; next {
	case queued:
		m.beginRequest()
	case launching:
		m.planLaunch()
	case working:
		m.request.recorder.Start()
	case stopping:
		m.request.gate.close()
		m.outbox = nil
		m.processes.interrupt(m.state().Work, m.job.config.StopTimeout)
	case settling:
		m.processes.seal()
		ctx, recorder, examiner := m.phaseCtx, m.request.recorder, m.request.examiner
		m.mail().spawn(func() command {
			recorder.Finish()
			examiner.round(true)
			return finished{ctx}
		})
	case idle:
		m.endRequest()
	}
}

// due returns the trigger that the job's state calls for, if there is one.
func (m *machine) due() (trigger, bool) {
	switch m.phase {
	case idle:
		return woken, m.state().Running()
	case queued:
		return granted, m.request.granted
	case working:
		return quiet, m.quiet() && !m.request.wakeUp.running()
	case stopping:
		return gone, !m.processes.alive()
	case settling:
		return woken, m.request.gate.open() && !m.quiet()
	}
	return 0, false
}

func (m *machine) quiet() bool {
	return m.record.tracker.Quiet(m.previews.serving()...) && len(m.request.gate.pending) == 0
}

// hold returns why the job is not at work, as the person is told.
func (m *machine) hold() tracker.Hold {
	switch {
	case m.phase == queued:
		return tracker.HeldInQueue
	case m.phase == working && m.request.gate.paused():
		return tracker.HeldByPause
	case m.phase == working && m.request.gate.download.running():
		return tracker.HeldForPython
	case m.phase == working && m.request.saving.HoldsUp:
		return tracker.HeldForCopy
	}
	return tracker.NotHeld
}
