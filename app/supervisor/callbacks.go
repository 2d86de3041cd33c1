package supervisor

import (
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/tracker"
)

// hooked answers a callback. Claude is only held when it is about to change something.
func (j *Job) hooked(hook agent.Hook) {
	session := j.process.session
	switch {
	case hook.Point == agent.AfterCall:
		// The look that this starts is ahead of any that the next call will wait for.
		j.finished(hook.Call.ID, false)
		session.Resume(hook, agent.Verdict{})
	case hook.Point == agent.BeforeEnd:
		session.Resume(hook, agent.Verdict{Note: j.remindOfOpenTasks(hook)})
	case j.job().Stopping:
		session.Resume(hook, agent.Verdict{Refuse: true, Note: noteStopped})
	default:
		j.beforeCall(hook)
	}
}

func (j *Job) beforeCall(hook agent.Hook) {
	st, session := &j.stretch, j.process.session
	arrived := time.Now()
	letGo := func(verdict agent.Verdict) {
		session.Resume(hook, verdict)
		logrus.WithFields(logrus.Fields{"tool": hook.Call.Tool, "waited": time.Since(arrived)}).Debug("held a call for a checkpoint")
	}
	f := &flight{request: j.readRequest(hook.Call, hook.Dir), planning: hook.Planning}
	if hook.Call.Tool != agent.ToolTasks {
		st.track(f)
	} else if len(j.landing()) > 0 {
		// Going back to before the next task must not take the last changes of this one.
		j.chores.after(func() { letGo(agent.Verdict{}) })
		return
	}
	if !f.changes() {
		session.Resume(hook, agent.Verdict{})
		return
	}
	if j.pauseDue() {
		st.paused = append(st.paused, hook)
		return
	}
	j.lookBefore(f, func(weighed weighing) {
		verdict := agent.Verdict{Ask: j.insists(f, weighed), Note: j.remindOfNoTask()}
		j.takeOff(f)
		letGo(verdict)
	})
}

// lookBefore saves what a call could change, and then passes on what it would do, unless the call
// has come to nothing meanwhile.
func (j *Job) lookBefore(f *flight, then func(weighing)) {
	session := j.process.session
	j.look(f.scope(), func() {
		if j.process.session == session && !j.job().Stopping && j.stretch.calls[f.call.ID] == f {
			then(j.weigh(f))
		}
	})
}

// withdrawn forgets a callback that Claude Code has stopped waiting for.
func (j *Job) withdrawn(id string) {
	j.stretch.paused = slices.DeleteFunc(j.stretch.paused, func(hook agent.Hook) bool { return hook.ID == id })
}

// atBoundary follows a change to a task's status. The work is done while the model thinks.
func (j *Job) atBoundary() {
	j.process.session.RequestCost()
	j.glance()
}

// Pause holds Claude before the next task changes anything, or lets it go on.
func (j *Job) Pause(on bool) {
	j.mail.post(func() {
		st := &j.stretch
		if job := j.job(); !job.Running() || job.PauseAsked == on {
			return
		}
		j.note(tracker.PauseSet{On: on})
		held := st.paused
		st.paused, st.pauseAfter = nil, j.job().Active
		for _, hook := range held {
			j.beforeCall(hook)
		}
	})
}

// pauseDue reports whether the work in hand has gone past the tasks that were to finish first.
func (j *Job) pauseDue() bool {
	job := j.job()
	next := func(key tracker.Key) bool { return !slices.Contains(j.stretch.pauseAfter, key) }
	return job.PauseAsked && (len(job.Active) == 0 || slices.ContainsFunc(job.Active, next))
}

// Each reminder is given at most once in a stretch of work, so that none can loop.

func (j *Job) remindOfNoTask() string {
	st, job := &j.stretch, j.job()
	st.planned = true
	if st.remindedNoTask || len(job.Active) > 0 || job.NoTaskTools {
		return ""
	}
	st.remindedNoTask = true
	return noteNoTask
}

func (j *Job) remindOfOpenTasks(hook agent.Hook) string {
	st, job := &j.stretch, j.job()
	if st.remindedEnd || hook.Again || hook.Planning || !st.planned || job.Stopping || len(job.Work) > 0 {
		return ""
	}
	note := noteOpenTasks(job)
	st.remindedEnd = note != ""
	return note
}
