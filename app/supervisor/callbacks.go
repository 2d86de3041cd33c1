package supervisor

import (
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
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

// atBoundary follows a change to a task's status. The work is done while the model thinks.
func (j *Job) atBoundary() {
	j.process.session.RequestCost()
	j.glance()
}
