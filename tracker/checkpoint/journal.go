package checkpoint

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tickmark/tracker/paths"

	"github.com/gofrs/flock"
)

// Journal is a handle on the steps of one job.
type Journal struct {
	job    string
	folder *Folder
	once   sync.Once
	inUse  sync.RWMutex // Shared by captures and restores, so that Close waits for them.

	mu     sync.Mutex
	ledger ledger

	// The folder's turn guards these.
	state   *node  // The folder as the job last saw it.
	applied int    // How many records state takes in,
	of      string // and the header of the file that they are from.
}

// Journal opens a job's journal, which is empty until its first capture. The
// folder may have another path than before, or be gone. A job's id is made of
// ASCII letters, digits, hyphens and underscores.
func (s *Store) Journal(job, folder string, more ...paths.Extra) (*Journal, error) {
	l, err := s.readLedger(job)
	if err != nil {
		return nil, err
	}
	return s.open(job, l, folder, more)
}

func (s *Store) open(job string, l ledger, folder string, more []paths.Extra) (*Journal, error) {
	f, err := s.Folder(folder, more...)
	if err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.jobs[job]++
	return &Journal{job: job, folder: f, ledger: l}, nil
}

// Close gives up the handle and its memory, once its running calls have
// returned. Every step is already durable.
func (j *Journal) Close() error {
	j.inUse.Lock()
	defer j.inUse.Unlock()
	j.mu.Lock()
	j.ledger, j.state = ledger{path: j.ledger.path}, nil
	j.mu.Unlock()
	j.once.Do(func() {
		s := j.folder.store
		s.mu.Lock()
		defer s.mu.Unlock()
		if s.jobs[j.job]--; s.jobs[j.job] == 0 {
			delete(s.jobs, j.job)
		}
	})
	return j.folder.Close()
}

// Folder returns the handle on the journal's folder, which is closed with it.
func (j *Journal) Folder() *Folder { return j.folder }

// StepsAfter returns the steps above a number that are kept, with those that other processes have added.
func (j *Journal) StepsAfter(number int) []Step {
	var steps []Step
	for _, r := range j.known() {
		if r.kind == recordStep && r.number > number {
			steps = append(steps, Step{r.number, changes(r.deltas)})
		}
	}
	return steps
}

// known returns the records as far as they can be read. If the file has become
// unreadable, the next capture or restore says so.
func (j *Journal) known() []record {
	l, _ := j.latest()
	return l.records
}

func (j *Journal) latest() (ledger, error) {
	j.mu.Lock()
	defer j.mu.Unlock()
	err := j.ledger.catchUp()
	l := j.ledger
	l.records = slices.Clip(l.records)
	return l, err
}

// locked runs work as the only user of the folder and of the job.
func (j *Journal) locked(ctx context.Context, work func() error) error {
	j.inUse.RLock()
	defer j.inUse.RUnlock()
	return j.folder.ahead(ctx, func() error {
		lock := j.folder.store.jobLock(j.job)
		if err := acquire(ctx, lock.TryLockContext); err != nil {
			return err
		}
		defer release(lock)
		return work()
	})
}

func (s *Store) jobPath(job, suffix string) string { return filepath.Join(s.dir, jobsDir, job+suffix) }
func (s *Store) jobLock(job string) *flock.Flock   { return flock.New(s.jobPath(job, ".lock")) }

// Keeps reports whether a step of a job is kept. After a drop the numbers go on, so the first need not be 1.
func (s *Store) Keeps(job string, number int) (bool, error) {
	l, err := s.skimLedger(job)
	return slices.ContainsFunc(l.records, func(r record) bool { return r.kind == recordStep && r.number == number }), err
}

func (s *Store) readLedger(job string) (ledger, error) { return s.ledgerOf(job, false) }
func (s *Store) skimLedger(job string) (ledger, error) { return s.ledgerOf(job, true) }

func (s *Store) ledgerOf(job string, skims bool) (ledger, error) {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_"
	if job == "" || len(job) > 128 || strings.Trim(job, allowed) != "" {
		return ledger{}, fmt.Errorf("%q is not the id of a job", job)
	}
	l := ledger{path: s.jobPath(job, journalSuffix), skims: skims}
	err := l.catchUp()
	return l, err
}
