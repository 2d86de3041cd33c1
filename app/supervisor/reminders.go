package supervisor

import "tickmark/agent"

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
