package history

import (
	"sync"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
)

// Log is a handle on one job's events, for the process that adds to them. It is safe for any number
// of goroutines.
type Log struct {
	store *Store
	id    string

	mu sync.Mutex
	// count is how many records this process knows of.
	count int
	// unlock is set while this process has the job to itself.
	unlock  func()
	deleted bool
}

// NewLog returns the log of a job that has no events yet.
func (s *Store) NewLog(id string) *Log { return &Log{store: s, id: id} }

// OpenLog reads a job. One that an earlier run left running is put on record as stopped.
func (s *Store) OpenLog(job Summary) (*Log, *tracker.Tracker, error) {
	l := s.NewLog(job.ID)
	if job.Outcome != tracker.Running {
		t, count, err := s.Rebuild(job.ID)
		if err != nil || !t.Peek().Running() {
			l.count = count
			return l, t, err
		}
	}
	defer l.Release()
	l.count = -1
	t, err := l.Claim()
	return l, t, err
}

// Claim keeps other processes from the job until Release. If one has added to the job meanwhile, it
// returns the job as it now stands.
func (l *Log) Claim() (t *tracker.Tracker, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.deleted {
		return nil, ErrNoJob
	}
	if l.unlock != nil {
		return nil, nil
	}
	unlock, err := l.store.Lock(l.id)
	if err != nil {
		return nil, err
	}
	count, err := l.store.Count(l.id)
	if err == nil && count != l.count {
		t, err = l.reload()
	}
	if err != nil {
		unlock()
		return nil, err
	}
	l.unlock = unlock
	return t, nil
}

// reload reads a job whose lock was free, so that nobody can still be at work on it.
func (l *Log) reload() (*tracker.Tracker, error) {
	summary, err := l.store.Job(l.id)
	if err != nil {
		return nil, err
	}
	t, count, err := l.store.Rebuild(l.id)
	if err == nil && t.Peek().Running() {
		ending := t.Abandon()
		if err = l.store.Append(Summarise(l.id, summary.Title, t.Peek()), ending); err == nil {
			count += len(ending)
			l.Index(summary.Title, t.Peek())
			l.Pack()
		}
	}
	if err == nil {
		l.count = count
	}
	return t, err
}

// Release ends a claim, if there is one.
func (l *Log) Release() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.unlock != nil {
		l.unlock()
		l.unlock = nil
	}
}

// Append stores the next records, which lead to job. Those of a deleted job are dropped.
func (l *Log) Append(title string, job *tracker.Job, records []tracker.Record) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.deleted {
		return nil
	}
	err := l.store.Append(Summarise(l.id, title, job), records)
	if err == nil {
		l.count += len(records)
	}
	return err
}

// Index makes the job findable. A failure costs only that, and is logged.
func (l *Log) Index(title string, job *tracker.Job) {
	if err := l.store.Index(l.id, title, job); err != nil {
		logrus.WithError(err).WithField("job", l.id).Warn("could not index a job")
	}
}

// Pack makes a job that has ended quick to open. A failure costs only that, and is logged.
func (l *Log) Pack() {
	if err := l.store.Pack(l.id); err != nil {
		logrus.WithError(err).WithField("job", l.id).Warn("could not pack a job")
	}
}

// Replay calls each with every record, in order.
func (l *Log) Replay(each func(tracker.Record)) error { return l.store.Replay(l.id, each) }

// Delete forgets the job.
func (l *Log) Delete() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	err := l.store.Delete(l.id)
	l.deleted = err == nil
	return err
}
