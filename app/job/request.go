package job

import (
	"context"
	"errors"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/approval"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// request is the state of the work from a message to the job's next ending.
type request struct {
	// granted is set once it has the folder, and leave gives that up.
	granted bool
	leave   func()
	// afresh starts a new conversation, which is told the story so far.
	afresh bool

	recorder  Recorder
	saving    recorder.Saving
	gate      *gate
	examiner  *examiner
	wakeUp    wakeUp
	timeLimit timeLimit
}

func (m *machine) beginRequest() {
	job, config, mail := m.state(), m.job.config, m.mail()
	r := &request{afresh: job.Stuck()}
	r.granted, r.leave = config.Folders.Enter(job.Folders(), func() { mail.post(turnCame{r}) })
	r.recorder = config.NewRecorder(m.job.recorded(), func(state recorder.Saving) { mail.post(saving{r, state}) })
	r.gate = newGate(m, r.recorder, approval.Places{Folder: job.Folder, More: job.More, Home: config.Home, Attachments: m.job.attachments(), Config: config.ClaudeConfig})
	r.examiner = newExaminer(m.job, len(job.All.Batches))
	m.request = r
	m.processes.idle.stop()
}

func (m *machine) endRequest() {
	r, config := m.request, m.job.config
	if m.request = nil; r == nil {
		return
	}
	r.gate.close()
	r.examiner.stop()
	r.wakeUp.stop()
	r.timeLimit.timer.stop()
	r.leave()
	m.record.show(func(v *View) { v.Saving = checkpoint.Progress{} })
	m.record.settle()
	logrus.WithFields(logrus.Fields{"job": m.job.ID, "outcome": m.state().Outcome}).Info("a job ended")
	shown := make(chan error, 1)
	m.record.confirm(shown)
	m.spawn(func() command {
		r.recorder.Close()
		<-shown //nolint:errcheck // The view carries a failure.
		config.Ended()
		return nil
	})
	if m.closing {
		m.processes.endAll(config.StopTimeout)
	} else if m.processes.current != nil {
		m.processes.idle.start(m.mail(), config.IdleAfter, idledOut{})
	}
}

// Launching takes two steps, each beside the goroutine: planning, and starting a process if none fits.
type (
	planned struct {
		phase context.Context
		plan  setup.Plan
		err   error
	}
	started struct {
		phase   context.Context
		plan    setup.Plan
		session Session
		early   []agent.Event
		err     error
	}
)

func (m *machine) planLaunch() {
	if len(m.outbox) == 0 {
		m.fire(launched) // Claude has taken the job up again by itself.
		return
	}
	ctx, claude, folders, options := m.phaseCtx, m.job.config.Claude, m.state().Folders(), m.state().Options
	m.mail().spawn(func() command {
		plan, err := claude.Plan(folders, options)
		return planned{ctx, plan, err}
	})
}

func (c planned) apply(m *machine) {
	p := &m.processes
	// Settings may have appeared while the job was queued. They are then left out, never run unasked.
	switch _, untrusted := errors.AsType[*setup.TrustError](c.err); {
	case c.phase.Err() != nil:
	case c.err != nil && !untrusted:
		m.failToLaunch(c.err)
	case p.fits(c.plan) && !m.request.afresh:
		m.open()
	default:
		plan, claude := c.plan, m.job.config.Claude
		if !m.request.afresh {
			plan.Resume = m.state().Conversation
		}
		// The conversation is only whole on disk once the last process has gone.
		exited := p.retire(m.job.config.StopTimeout)
		m.spawn(func() command {
			if exited(); c.phase.Err() != nil {
				return nil
			}
			session, early, err := claude.Start(plan)
			logrus.WithFields(logrus.Fields{"resumed": plan.Resume != "", "error": err}).Info("launched Claude Code")
			return started{c.phase, c.plan, session, early, err}
		})
	}
}

func (c started) apply(m *machine) {
	switch late := c.phase.Err() != nil; {
	case late && c.err == nil:
		m.processes.discard(c.session)
	case late:
	case c.err != nil:
		m.failToLaunch(c.err)
	default:
		m.processes.current, m.processes.plan = c.session, c.plan
		for _, event := range c.early {
			m.record.note(event)
		}
		m.open()
	}
}

func (m *machine) failToLaunch(err error) {
	cause := tracker.ByCrash
	if errors.Is(err, setup.ErrMissing) {
		cause = tracker.ByMissingClaude
	} else if errors.Is(err, paths.ErrFolderGone) {
		cause = tracker.ByMissingFolder
	}
	logrus.WithError(err).WithField("job", m.job.ID).Warn("could not launch Claude Code")
	m.halt(tracker.Halted{Cause: cause, Detail: err.Error()})
}

// open gives the process the request's first message, with what Claude has missed since its last.
func (m *machine) open() {
	job, session := m.state(), m.processes.current
	var story string
	if m.request.afresh {
		story = message.Story(job)
	}
	session.RequestCost()
	session.SetPlanning(job.Options.Mode == tracker.PlanFirst)
	m.deliver(story, message.Moved(job), message.Restored(job))
	m.fire(launched)
}

// deliver hands the waiting messages to Claude.
func (m *machine) deliver(preface ...string) {
	for _, sent := range m.outbox {
		m.processes.current.Say(sent.ID, append(preface, message.Compose(m.state(), sent)...)...)
		preface = nil
	}
	m.outbox = nil
}
