package supervisor

import (
	"cmp"
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// flight is a call on its way through approval and running.
type flight struct {
	request
	planning bool
	// named holds what it says that it changes inside the folder, and elsewhere outside it.
	named     names
	elsewhere []string

	owner tracker.Key
	since time.Time
	// work is the id under which it goes on in the background.
	work string
	// finished is set once its call has returned, and over once it can change nothing more. It lands
	// when a look has then seen what it did.
	finished, over bool
}

func (j *Job) takeOff(f *flight) {
	f.owner, f.since = j.record.tracker.OwnerOf(f.call.ID), time.Now()
	j.stretch.flights, j.stretch.unseen = append(j.stretch.flights, f), true
	j.leaveTrace()
}

func (j *Job) land(flights ...*flight) {
	j.stretch.flights = slices.DeleteFunc(slices.Clone(j.stretch.flights), func(f *flight) bool { return slices.Contains(flights, f) })
}

// finished follows a call's end, which its callback and its result both report.
func (j *Job) finished(call string, failed bool) {
	f := j.stretch.calls[call]
	if f == nil || f.finished || !slices.Contains(j.stretch.flights, f) {
		return
	}
	f.finished = true
	// A failure that no callback reported is a call that never ran, or was cut short.
	if (!failed || j.job().Stopping) && (len(f.elsewhere) > 0 || f.unbounded()) {
		j.note(tracker.Changed{Owner: f.owner, Elsewhere: f.elsewhere, Program: f.unbounded()})
	}
	if failed || !f.Detaches {
		j.bringDown(f)
	}
}

// bringDown has a flight's changes looked at. One that was stopped may still be dying, and waits for
// the job's last look.
func (j *Job) bringDown(f *flight) {
	if !j.job().Stopping {
		f.over = true
		j.look(f.scope(), func() {})
	}
}

// landing returns the flights that wait for a look.
func (j *Job) landing() []*flight {
	return slices.DeleteFunc(slices.Clone(j.stretch.flights), func(f *flight) bool { return !f.over })
}

func (j *Job) returned(result agent.CallResult) {
	st := &j.stretch
	j.note(result)
	j.finished(result.Call, result.Failed)
	// A command that was never let run has no verdict.
	if f := st.calls[result.Call]; f != nil && (f.finished || !f.changes()) && !j.job().Stopping {
		if verdict, ok := tracker.Judge(&f.call, result); ok {
			j.note(tracker.Checked{Owner: cmp.Or(f.owner, j.record.tracker.OwnerOf("")), Verdict: verdict})
		}
	}
	delete(st.calls, result.Call)
	st.woken = false
}

func (j *Job) workStarted(e agent.WorkStarted) {
	if f := j.stretch.calls[e.Call]; f != nil && !f.since.IsZero() {
		background := *f
		background.work, background.over = e.ID, false
		j.stretch.flights = append(j.stretch.flights, &background)
		j.leaveTrace()
	}
}

func (j *Job) workEnded(id string) {
	st := &j.stretch
	if st.woken = true; j.job().Replied {
		st.grace.set(&j.mail, wakeUp, func() {})
	}
	for _, f := range st.flights {
		if f.work == id && !f.over {
			j.bringDown(f)
		}
	}
}
