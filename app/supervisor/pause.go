package supervisor

import (
	"slices"

	"tickmark/agent"
	"tickmark/tracker"
)

// withdrawn forgets a callback that Claude Code has stopped waiting for.
func (j *Job) withdrawn(id string) {
	j.stretch.paused = slices.DeleteFunc(j.stretch.paused, func(hook agent.Hook) bool { return hook.ID == id })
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
