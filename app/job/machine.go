package job

import (
	"context"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// machine is the state of a job. Only the job's goroutine touches it.
type machine struct {
	job *Job

	phase phase
	// phaseCtx ends with the phase, and so marks the results of work that come too late.
	phaseCtx   context.Context
	leavePhase context.CancelFunc

	record    record
	processes processes
	previews  previews
	// request is set from queued to settling.
	request *request
	// outbox holds the messages that wait for a process.
	outbox []tracker.Sent
	// waiting is the command that has to wait for another phase. The job's turn keeps it to one.
	waiting command
	// workers counts the work beside the goroutine that has to end before the job is lent or unloaded.
	workers int
	closing bool
}

func (m *machine) state() *tracker.Job { return m.record.tracker.Peek() }
func (m *machine) mail() *mailbox      { return m.job.mail }

func (m *machine) run() {
	defer close(m.job.done)
	m.phaseCtx, m.leavePhase = context.WithCancel(context.Background())
	for m.advance(); ; {
		if m.record.flush(m.phase != idle); m.unload() {
			return
		}
		select {
		case event := <-m.events():
			m.receive(event)
			m.advance()
			// What has already arrived is stored and drawn in one go.
			for n := len(m.events()); n > 0 && len(m.events()) > 0; n-- {
				m.receive(<-m.events())
				m.advance()
			}
		case <-m.mail().arrived:
			for _, c := range m.mail().take() {
				c.apply(m)
				m.advance()
			}
		}
	}
}

// advance does whatever the job's state now calls for.
func (m *machine) advance() {
	for {
		if m.phase == working {
			m.deliver()
		}
		t, ok := m.due()
		if !ok {
			break
		}
		m.fire(t)
	}
	if m.request != nil {
		if hold := m.hold(); hold != m.state().Hold {
			m.record.note(tracker.Held{Hold: hold})
		}
		m.request.timeLimit.follow(m.state(), m.mail())
	}
	if waiting := m.waiting; waiting != nil {
		m.waiting = nil
		if waiting.apply(m); m.waiting == nil {
			m.advance()
		}
	}
}

// halt ends the request, and says why.
func (m *machine) halt(why tracker.Halted) {
	if m.request == nil || m.state().Stopping {
		return
	}
	logrus.WithFields(logrus.Fields{"job": m.job.ID, "cause": why.Cause, "fault": why.Fault}).Info("halting a job")
	m.record.note(why)
	m.request.recorder.Observe(why)
	m.fire(halted)
}

// stop also ends whatever the job has left running.
func (m *machine) stop(cause tracker.Cause) {
	if m.halt(tracker.Halted{Cause: cause}); m.request == nil {
		m.processes.endAll(m.job.config.StopTimeout)
	} else {
		m.request.examiner.stop()
	}
}

// spawn runs work that the job has to wait for beside its goroutine.
func (m *machine) spawn(work func() command) {
	m.workers++
	m.mail().spawn(func() command { return worked{work()} })
}

// unload reports whether the goroutine has ended, which it does once nobody needs it.
func (m *machine) unload() bool {
	if m.phase != idle || m.processes.any() || m.workers > 0 || m.record.writing {
		return false
	}
	if !m.closing && len(m.record.records) > 0 || !m.mail().close(m.closing) {
		return false
	}
	m.leavePhase()
	m.record.close()
	return true
}
