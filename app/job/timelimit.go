package job

import (
	"time"

	"tickmark/tracker"
)

// timeLimit counts a request's time at work against the job's limit. Waiting for the person does not count.
type timeLimit struct {
	worked time.Duration
	since  time.Time
	timer  timer
}

type timeIsUp struct{}

func (timeIsUp) apply(m *machine) { m.halt(tracker.Halted{Cause: tracker.ByTimeLimit}) }

func (l *timeLimit) follow(job *tracker.Job, mail *mailbox) {
	limit, working := time.Duration(job.Options.Limits.Seconds)*time.Second, job.AtWork()
	switch was := !l.since.IsZero(); {
	case was && !working:
		l.worked, l.since = l.worked+time.Since(l.since), time.Time{}
		l.timer.stop()
	case !was && working:
		l.since = time.Now()
	}
	if working && limit > 0 && !l.timer.running() && !job.Stopping {
		l.timer.start(mail, limit-l.worked-time.Since(l.since), timeIsUp{})
	}
}
