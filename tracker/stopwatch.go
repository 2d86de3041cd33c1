package tracker

import "time"

// TimeLeft estimates the rest of the job from the tasks that have finished, if enough have.
func (j *Job) TimeLeft(now time.Time) (time.Duration, bool) {
	const enough = 2
	if !j.Running() || j.Counts.Open() == 0 || j.timed < enough {
		return 0, false
	}
	each := j.timedTotal / time.Duration(j.timed)
	left := each * time.Duration(j.Counts.Open())
	for _, key := range j.Active {
		left -= min(j.Task(key).Clock.Read(now), each)
	}
	return left, true
}

// Stopwatch adds up stretches of time. It never runs backwards, even if the clock does.
type Stopwatch struct {
	total time.Duration
	since time.Time
}

// Read returns the time so far.
func (s Stopwatch) Read(now time.Time) time.Duration {
	if s.since.IsZero() {
		return s.total
	}
	return s.total + max(now.Sub(s.since), 0)
}

func (s *Stopwatch) shift(back time.Duration) {
	if !s.since.IsZero() {
		s.since = s.since.Add(-back)
	}
}

func (s *Stopwatch) run(running bool, now time.Time) {
	s.total, s.since = s.Read(now), time.Time{}
	if running {
		s.since = now
	}
}

// timeTasks leaves waiting for the person out of a task's time, and so out of the time left.
func (t *Tracker) timeTasks() {
	if timing := t.job.AtWork(); timing != t.timing {
		t.timing = timing
		t.runTaskClocks(timing)
	}
}

func (t *Tracker) runTaskClocks(running bool) {
	for _, key := range t.job.Active {
		t.edit(key).Clock.run(running, t.now)
	}
}

// followClock keeps the time that has been counted when the computer's clock is set back.
func (t *Tracker) followClock(now time.Time) {
	const jitter = time.Second
	if back := t.lastStored.Sub(now); back > jitter {
		t.job.Clock.shift(back)
		for _, key := range t.job.Active {
			t.edit(key).Clock.shift(back)
		}
	}
	t.lastStored = now
}
