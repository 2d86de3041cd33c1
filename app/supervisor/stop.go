package supervisor

import (
	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// endProcesses ends an idle process, and whatever any of the job's processes left running.
func (j *Job) endProcesses() {
	p := &j.process
	if !j.job().Running() {
		j.retire()
	}
	for _, session := range p.spent {
		j.seeOff(session.Kill)
	}
	p.spent = nil
}

// Stop ends the turn, its subagents, its background commands and whatever earlier turns left running.
func (j *Job) Stop() { j.mail.post(j.stop) }

func (j *Job) stop() {
	j.halt(tracker.Halted{Cause: tracker.ByStop})
	j.endProcesses()
}

// halt asks Claude Code to stop and exit, and ends it if it does not.
func (j *Job) halt(why tracker.Halted) {
	job, p := j.job(), &j.process
	if !job.Running() || job.Stopping {
		return
	}
	logrus.WithFields(logrus.Fields{"job": j.ID, "cause": why.Cause, "fault": why.Fault}).Info("halting a job")
	j.note(why)
	j.stretch.outbox, j.stretch.paused = nil, nil
	session := p.session
	if session == nil {
		j.endProcesses()
		return
	}
	session.Interrupt()
	for _, work := range job.Work {
		session.StopWork(work.ID)
	}
	session.Close()
	p.patience.set(&j.mail, j.sup.config.Patience, func() { j.seeOff(session.Kill) })
}

// whenStopped stops the job and all that it started, and then runs next.
func (j *Job) whenStopped(next func()) {
	j.stop()
	j.afterStop = append(j.afterStop, next)
}
