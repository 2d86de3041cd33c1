package job

import (
	"time"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
)

// events returns nil, on which a receive waits for ever, when there is nothing to listen to.
func (m *machine) events() <-chan agent.Event {
	if m.processes.current == nil || !m.phase.listens() || m.phase == working && m.record.behind() {
		return nil
	}
	return m.processes.current.Events()
}

// receive takes in an event of the process.
func (m *machine) receive(event agent.Event) {
	if m.job.config.Claude.Observe(event); m.request != nil {
		m.request.recorder.Observe(event)
	}
	steps := len(m.state().Log)
	switch e := event.(type) {
	case agent.Hook, agent.Ask, agent.Look:
		m.route(e)
	case agent.Typing:
		m.record.apply(tracker.Record{At: time.Now(), Event: e})
	case agent.SettingsChanged:
		m.processes.outdated = true
	case agent.CallResult:
		checked, ok := m.record.tracker.CheckIn(e)
		if m.record.note(e); ok {
			m.record.note(checked)
		}
	case agent.Exited:
		m.record.note(e)
		m.processes.exited(m.request != nil)
		m.fire(halted)
	default:
		m.record.note(e)
	}
	r := m.request
	if r == nil {
		return
	}
	r.gate.observe(event)
	r.wakeUp.observe(event, m.state(), m.mail())
	switch e := event.(type) {
	case agent.TaskUpdated, agent.TodosWritten:
		// The work at a task's boundary is done while the model thinks.
		if len(m.state().Log) > steps {
			m.processes.current.RequestCost()
			r.recorder.CaptureIfIdle()
		}
	case agent.Ended:
		if e.Reason != agent.Finished {
			m.halt(tracker.Halted(tracker.EndingOf(e)))
		}
	}
}

// route hands a hook, an ask or a look to the gate. With none open, nothing more may be done.
func (m *machine) route(event agent.Event) {
	open, session := m.request != nil && m.request.gate.open(), m.processes.current
	switch e := event.(type) {
	case agent.Hook:
		if open {
			m.request.gate.hooked(e)
		} else if e.Point == agent.BeforeCall {
			session.Resume(e, agent.Verdict{Refuse: true, Note: message.Stopped})
		} else {
			session.Resume(e, agent.Verdict{})
		}
	case agent.Look:
		if open {
			m.request.gate.look(e)
		} else {
			session.Show(e, agent.Sight{Text: message.Stopped, Failed: true})
		}
	case agent.Ask:
		if open {
			m.request.gate.asked(e)
		} else {
			session.Reply(e, agent.Reply{Note: message.Stopped})
		}
	}
}

// wakeUpTimeout is how long Claude Code gets to start the turn that follows the end of background work.
const wakeUpTimeout = 1500 * time.Millisecond

// wakeUp keeps a request going while Claude wakes up to the end of background work.
type wakeUp struct {
	timer
	// due is set when such work has ended and Claude has yet to hear of it.
	due bool
}

func (w *wakeUp) observe(event agent.Event, job *tracker.Job, mail *mailbox) {
	switch event.(type) {
	case agent.Init:
		w.stop()
		w.due = false
	case agent.CallResult:
		w.due = false
	case agent.WorkEnded:
		if w.due = true; job.Replied {
			w.start(mail, wakeUpTimeout, nil)
		}
	case agent.Ended:
		if w.due {
			w.start(mail, wakeUpTimeout, nil)
		}
	}
}
