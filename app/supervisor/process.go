package supervisor

import (
	"errors"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/tracker"
)

// process is a job's Claude Code, and those that it has had.
type process struct {
	session *agent.Session
	launch  launch
	// leaving counts processes that are on their way out.
	leaving int
	// spent holds those that exited in peace, for as long as their commands have left something
	// running. The job stays loaded meanwhile, so that Stop, going back and quitting can end that.
	spent          []*agent.Session
	idle, patience alarm
}

// events returns nil, on which a receive waits for ever, when there is no process.
func (p *process) events() <-chan agent.Event {
	if p.session == nil {
		return nil
	}
	return p.session.Events()
}

func (p *process) alive() bool { return p.session != nil || p.leaving > 0 }

// deliver hands the waiting messages to Claude, starting a process if none fits.
func (j *Job) deliver() {
	st, p := &j.stretch, &j.process
	if !st.launched && !j.ready() {
		return
	}
	p.idle.stop()
	job := j.job()
	var preface []string
	if !st.launched {
		st.launched = true
		if st.fresh {
			preface = append(preface, noteStory(job))
		}
		preface = append(preface, noteMove(job), noteRestores(job))
		p.session.RequestCost()
		p.session.SetPlanning(job.Options.Mode == tracker.PlanFirst)
	}
	for _, sent := range st.outbox {
		p.session.Say(sent.ID, append(preface, compose(job, sent)...)...)
		preface = nil
	}
	st.outbox = nil
}

// ready reports whether there is a process for this stretch of work. If not, one is on its way, or
// the job has been halted.
func (j *Job) ready() bool {
	p, job := &j.process, j.job()
	if p.leaving > 0 {
		return false
	}
	wanted, err := j.sup.planLaunch(job.Folder, job.Options)
	// Settings may have appeared while the job was queued. They are then left out, never run unasked.
	if _, untrusted := errors.AsType[*TrustError](err); err != nil && !untrusted {
		j.failToLaunch(err)
		return false
	}
	if p.session != nil {
		// A money limit counts from the start of the process.
		if wanted.same(p.launch) && wanted.MaxUSD == 0 && !j.stretch.fresh {
			return true
		}
		j.retire()
		return false
	}
	p.launch = wanted
	if !j.stretch.fresh {
		wanted.Resume = job.Conversation
	}
	if wanted.Resume == "" {
		if warm := j.sup.takeWarm(wanted); warm != nil {
			p.session = warm.session
			for _, event := range warm.early {
				j.note(event)
			}
			return true
		}
	}
	if p.session, err = agent.Start(wanted.Launch); err != nil {
		j.failToLaunch(err)
	}
	logrus.WithFields(logrus.Fields{"job": j.ID, "resumed": wanted.Resume != "", "started": err == nil}).Info("launched Claude Code")
	return err == nil
}

func (j *Job) failToLaunch(err error) {
	cause := tracker.ByCrash
	if errors.Is(err, setup.ErrMissing) {
		cause = tracker.ByMissingClaude
	} else if errors.Is(err, ErrFolderGone) {
		cause = tracker.ByMissingFolder
	}
	j.halt(tracker.Halted{Cause: cause, Detail: err.Error()})
}

// retire lets an idle process save its conversation and exit.
func (j *Job) retire() {
	p := &j.process
	session := p.session
	if session == nil {
		return
	}
	j.spend()
	j.seeOff(func() {
		stubborn := time.AfterFunc(j.sup.config.Patience, session.Kill)
		defer stubborn.Stop()
		dismiss(session)
	})
}

// spend lets go of the process, but not of what it has started.
func (j *Job) spend() {
	p, session := &j.process, j.process.session
	p.session, p.spent = nil, append(p.spent, session)
	go func() {
		<-session.Gone()
		j.mail.post(func() {
			p.spent = slices.DeleteFunc(p.spent, func(other *agent.Session) bool { return other == session })
		})
	}()
}

// dismiss closes a session that nobody listens to, and waits for its exit.
func dismiss(session *agent.Session) {
	session.Close()
	for range session.Events() {
		continue
	}
}

// seeOff runs a wait for processes beside the job's goroutine.
func (j *Job) seeOff(wait func()) {
	j.process.leaving++
	go func() {
		wait()
		j.mail.post(func() { j.process.leaving-- })
	}()
}

// exited follows the last event of the process.
func (j *Job) exited() {
	p := &j.process
	p.patience.stop()
	j.spend()
	if j.job().Running() {
		// The job ends as the tracker has found. This only keeps anything more from being started.
		j.stretch.outbox, j.stretch.paused, j.stretch.exited = nil, nil, j.stretch.launched
		j.stretch.grace.stop()
		j.endProcesses()
	}
}
