package job

import (
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// record keeps a job's tracker, its history and its view in step. One write is under way at a time, and
// what happens meanwhile goes into the next.
type record struct {
	job     *Job
	tracker *tracker.Tracker
	// shown holds what a view shows beside the tracker's job.
	shown View

	// write gathers the next write. Its records are also all that a failed one has left unstored.
	write
	// stale is set when the view is out of date, and claimed if the last write kept the job's lock.
	stale, claimed bool
	writing        bool
	// writes counts those of this run.
	writes       int
	retry, index timer
}

// stamp gives an event a time as exact as the history keeps it, so that a replay is the same.
func stamp(event agent.Event) tracker.Record {
	return tracker.Record{At: time.UnixMilli(time.Now().UnixMilli()), Event: event}
}

// apply shows an event without storing it.
func (r *record) apply(record tracker.Record) {
	r.tracker.Apply(record)
	r.stale = true
}

// note records an event.
func (r *record) note(event agent.Event) {
	record := stamp(event)
	r.apply(record)
	r.records = append(r.records, record)
}

// show changes what a view shows beside the tracker's job.
func (r *record) show(change func(*View)) {
	was := r.shown
	change(&r.shown)
	r.stale = r.stale || r.shown != was
}

func (r *record) rename(title string) {
	r.shown.Title, r.retitle, r.reindex, r.stale = title, true, true, true
}

// settle ends a request, and readies the job for being found and opened quickly.
func (r *record) settle() {
	r.note(tracker.Settled{})
	r.index.stop()
	r.reindex, r.pack = true, true
}

// behind reports whether so much waits for the write under way that no more should be taken in.
func (r *record) behind() bool { return r.writing && len(r.records) >= 512 }

// confirm replies once all that has been recorded is stored and shown.
func (r *record) confirm(to reply) { r.replies = append(r.replies, to) }

// flush starts the next write, if one is due. With claim set, the job is kept from other processes.
func (r *record) flush(claim bool) {
	if r.writing || !r.stale && len(r.replies) == 0 && claim == r.claimed {
		return
	}
	r.writes++
	w := r.write
	w.number = r.writes
	if w.claim = claim; r.stale || len(w.records) > 0 || w.retitle || w.reindex {
		w.view = new(r.shown)
		w.view.Job = r.tracker.View()
	}
	r.write, r.stale, r.claimed, r.writing = write{}, false, claim, true
	r.job.mail.spawn(func() command { return w.run(r.job) })
}

func (c written) apply(m *machine) {
	r := &m.record
	r.writing = false
	if c.reloaded == nil && c.err == nil {
		if len(c.records) == 0 || m.request == nil {
			return
		}
		m.request.examiner.wake()
		if !r.index.running() {
			// Indexing reads the whole job, so a longer one is indexed less often while it runs.
			r.index.start(m.mail(), time.Second+time.Duration(m.state().Entries.Len())*time.Millisecond, indexDue{})
		}
		return
	}
	r.records, r.retitle = slices.Concat(c.records, r.records), r.retitle || c.retitle
	r.reindex, r.pack = r.reindex || c.reindex, r.pack || c.pack
	if c.reloaded != nil {
		r.tracker, r.replies, r.stale = c.reloaded, append(c.replies, r.replies...), true
		for _, record := range r.records {
			r.tracker.Apply(record)
		}
	} else if len(r.records) > 0 || r.retitle {
		m.halt(tracker.Halted{Cause: tracker.ByStorage, Detail: c.err.Error()})
		r.retry.start(m.mail(), 2*time.Second, retryDue{})
	}
}

type (
	indexDue struct{}
	retryDue struct{}
)

// The index of a running job is made beside its writes, which it would hold up.
func (indexDue) apply(m *machine) {
	view, before := m.job.View(), m.record.writes-1
	m.spawn(func() command {
		m.job.index(view, before)
		return nil
	})
}

func (retryDue) apply(m *machine) { m.record.stale = true }

func (r *record) close() {
	r.retry.stop()
	r.index.stop()
	r.job.history.Release()
}
