package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// dropPatience is how long Drop waits for another folder's save before it
// leaves the freeing of room to the next sweep.
const dropPatience = 10 * time.Second

// Trimmed says what Trim did.
type Trimmed struct {
	Dropped []string // The jobs that can no longer go back.
	Held    []string // The jobs that would have gone but for their last copies.
}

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
	ctx, cancel := context.WithTimeout(ctx, dropPatience)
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
			if err := empty.add(record{kind: recordDropped, number: steps}); !diskFull(err) {
				return err
			}
		}
		return removeFile(l.path)
	}
}

func (s *Store) dropUnusedIndex(folder string) error {
	jobs, err := named(filepath.Join(s.dir, jobsDir), journalSuffix)
	if err != nil || s.inUse(&holder{summary: summary{folder: folder}}) {
		return err
	}
	for _, job := range jobs {
		if l, _ := s.readLedger(job); summarize(l.records).folder == folder {
			return nil
		}
	}
	return removeFile(s.indexPath(indexName(folder)))
}

// inUse reports whether a holder is open, or has a restore to finish.
func (s *Store) inUse(h *holder) bool {
	if _, err := os.Lstat(s.jobPath(h.job, intentSuffix)); err == nil {
		return true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.jobs[h.job] > 0 || h.job == "" && s.folders[h.folder] != nil
}

// Trim brings the store down to target bytes, as far as it can without losing a
// last copy. Oldest first, it gives up the copies of unchanged files that idle
// folders and jobs keep, which costs nothing but a slower next save; then whole
// jobs. It spares jobs that are open, and those for which keep, if not nil, is true.
//
// Below the target it only tidies, cheaply, so it is worth calling after every job.
func (s *Store) Trim(ctx context.Context, target int64, keep func(job string) bool) (Trimmed, error) {
	used, err := s.Usage()
	if err != nil || used <= target {
		return Trimmed{}, cmp.Or(err, s.tidy())
	}
	if err := s.sweep(ctx, false); err != nil && !errors.As(err, new(*RefusedError)) {
		return Trimmed{}, err
	}
	if used, err = s.Usage(); err != nil || used <= target {
		return Trimmed{}, err
	}
	t, err := s.tally(s.objects())
	if err != nil {
		return Trimmed{}, err
	}
	trimmer := trimmer{store: s, tally: t, keep: keep, budget: target - (used - t.catalog.size()) - overhead(t.catalog)}
	err = trimmer.run(ctx)
	return trimmer.Trimmed, cmp.Or(err, s.sweep(ctx, true))
}

// overhead is a bound on the room that the packs' tables take.
func overhead(c *catalog) (bytes int64) {
	for _, p := range c.list() {
		bytes += int64(len(packMagic) + frameHeader + packTrailer + 48*p.objects)
	}
	return bytes
}

type trimmer struct {
	Trimmed
	store  *Store
	tally  *tally
	keep   func(job string) bool
	budget int64 // For the pinned objects.
}

func (t *trimmer) run(ctx context.Context) error {
	holders := t.tally.holders
	slices.SortStableFunc(holders, func(a, b *holder) int { return cmp.Compare(a.time, b.time) })
	census := &census{store: t.store, catalog: t.tally.catalog}
	for _, stage := range []func(*holder) error{
		func(h *holder) error { return t.release(ctx, h) },
		func(h *holder) error { return t.drop(ctx, h, census) },
	} {
		for _, h := range holders {
			if t.tally.bytes <= t.budget {
				return nil
			}
			if t.store.inUse(h) || h.job != "" && t.keep != nil && t.keep(h.job) {
				continue
			}
			if err := stage(h); err != nil {
				return err
			}
		}
	}
	return nil
}

// release gives up a holder's copies of unchanged files.
func (t *trimmer) release(ctx context.Context, h *holder) error {
	if h.index != "" {
		return errors.Join(removeFile(t.store.indexPath(h.index)), t.tally.repin(h, nil))
	}
	if h.released || h.damaged {
		return nil
	}
	return t.store.editJob(ctx, h.job, func(l *ledger) error {
		if t.store.inUse(h) {
			return nil
		}
		if err := l.add(record{kind: recordRelease}); diskFull(err) {
			return nil
		} else if err != nil {
			return err
		}
		return t.tally.repin(h, pinsOf(l.records, true))
	})
}

// drop gives up a job, unless it holds a last copy or is too damaged to tell.
func (t *trimmer) drop(ctx context.Context, h *holder, c *census) error {
	if h.job == "" {
		return nil
	}
	return t.store.editJob(ctx, h.job, func(l *ledger) error {
		copies, err := c.lastCopies(ctx, l.records)
		switch {
		case err != nil || t.store.inUse(h):
			return err
		case len(copies) > 0 || h.damaged:
			t.Held = append(t.Held, h.job)
			return nil
		}
		if err := t.store.forget(h.job)(l); err != nil {
			return err
		}
		t.Dropped = append(t.Dropped, h.job)
		return t.tally.repin(h, nil)
	})
}
