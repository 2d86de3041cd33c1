package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"time"

	"tickmark/tracker/paths"
)

// dropTimeout is how long Drop waits for another folder's save before it
// leaves the freeing of room to the next sweep.
const dropTimeout = 10 * time.Second

// Drop forgets a job's checkpoints, last copies included, and frees their room.
// The folder's index goes too if no other job or handle has a use for it.
func (s *Store) Drop(job string) error {
	ctx := context.Background()
	l, err := s.readLedger(job)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	if err := s.editJob(ctx, job, s.forget(job)); err != nil {
		return err
	}
	if err := s.dropUnusedIndex(summarize(l.records).folder); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, dropTimeout)
	defer cancel()
	if err := s.sweep(ctx, false); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// editJob runs edit on a job's ledger, which may be damaged, under the job's lock.
func (s *Store) editJob(ctx context.Context, job string, edit func(*ledger) error) error {
	shared, lock := s.sweepLock(), s.jobLock(job)
	defer release(shared)
	defer release(lock)
	if err := cmp.Or(acquire(ctx, shared.TryRLockContext), acquire(ctx, lock.TryLockContext)); err != nil {
		return err
	}
	l, err := s.readLedger(job)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return err
	}
	return edit(&l)
}

// forget returns the edit that empties a job's journal.
func (s *Store) forget(job string) func(*ledger) error {
	return func(l *ledger) error {
		if err := removeFile(s.jobPath(job, intentSuffix)); err != nil {
			return err
		}
		if steps := summarize(l.records).steps; steps > 0 {
			empty := ledger{path: l.path}
			// A full disk must not stand in the way of making room.
			if err := empty.add(record{kind: recordDropped, number: steps}); !paths.DiskFull(err) {
				return err
			}
		}
		return removeFile(l.path)
	}
}

func (s *Store) dropUnusedIndex(folder string) error {
	jobs, err := named(filepath.Join(s.dir, jobsDir), journalSuffix)
	if err != nil || s.inUse(&holder{folder: folder}) {
		return err
	}
	for _, job := range jobs {
		if l, _ := s.skimLedger(job); summarize(l.records).folder == folder {
			return nil
		}
	}
	return removeFile(s.indexPath(indexName(folder)))
}
