package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"os"
	"slices"

	"tickmark/tracker/paths"
)

// Trimmed says what Trim did.
type Trimmed struct {
	Dropped []string // The jobs that can no longer go back.
	Held    []string // The jobs that would have gone but for their last copies.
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
	// A catalog of its own has what each clone weighs now.
	t, err := s.tally(newCatalog(s.objects().dir))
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
	inventory := &inventory{store: t.store, catalog: t.tally.catalog}
	for _, stage := range []func(*holder) error{
		func(h *holder) error { return t.release(ctx, h) },
		func(h *holder) error { return t.drop(ctx, h, inventory) },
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
		if err := l.add(record{kind: recordRelease}); paths.DiskFull(err) {
			return nil
		} else if err != nil {
			return err
		}
		return t.tally.repin(h, pinsOf(l.records, true))
	})
}

// drop gives up a job, unless it holds a last copy or is too damaged to tell.
func (t *trimmer) drop(ctx context.Context, h *holder, c *inventory) error {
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
