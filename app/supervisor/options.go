package supervisor

import (
	"time"

	"tickmark/tracker"
)

// keepTime counts the time at work against the limit. Waiting for the person does not count.
func (j *Job) keepTime() {
	st, job := &j.stretch, j.job()
	limit := time.Duration(job.Options.Limits.Seconds) * time.Second
	working := job.AtWork()
	switch was := !st.since.IsZero(); {
	case was && !working:
		st.worked, st.since = st.worked+time.Since(st.since), time.Time{}
		st.timeLimit.stop()
	case !was && working:
		st.since = time.Now()
	}
	if working && limit > 0 && !st.timeLimit.pending() && !job.Stopping {
		st.timeLimit.set(&j.mail, limit-st.worked-time.Since(st.since), func() {
			j.halt(tracker.Halted{Cause: tracker.ByTimeLimit})
		})
	}
}

// SetOptions changes the job's options. The mode and the time limit hold at once, and the rest from
// the next time that the job is taken up.
func (j *Job) SetOptions(options tracker.Options) {
	j.mail.post(func() {
		was, st := j.job().Options.Mode, &j.stretch
		j.note(options)
		st.timeLimit.stop()
		if session := j.process.session; session != nil && st.launched && options.Mode != was {
			st.planApproved = false
			session.SetPlanning(options.Mode == tracker.PlanFirst)
		}
	})
}
