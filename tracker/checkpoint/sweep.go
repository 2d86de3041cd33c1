package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
)

const (
	// Every capture that finds new content leaves a pack. Above manySmall, those
	// below smallPack are merged, so that the catalog stays quick to read.
	smallPack = 1 << 20
	manySmall = 64

	// roundBytes bounds the copying done while captures are locked out.
	roundBytes = 256 << 20
)

// sweep frees the room of all objects that nothing pins. Unless thorough, it
// does not copy a pack to gain less than a twentieth of it.
func (s *Store) sweep(ctx context.Context, thorough bool) error {
	for more := true; more; {
		lock := s.sweepLock()
		if err := acquire(ctx, lock.TryLockContext); err != nil {
			return err
		}
		var err error
		more, err = s.sweepRound(thorough)
		if release(lock); err != nil {
			return refuseIfFull(err)
		}
		if more {
			// Captures that are waiting poll for the lock, and need a moment to get it.
			pause, cancel := context.WithTimeout(ctx, 5*lockRetry)
			<-pause.Done()
			cancel()
		}
	}
	return nil
}

// tidy sweeps if crashes or many small captures have left clutter, and nobody is busy.
func (s *Store) tidy() error {
	c := s.objects()
	temporaries, err := named(c.dir, tempSuffix)
	if err = errors.Join(err, c.refresh()); err != nil {
		return err
	}
	if len(temporaries) == 0 && countSmall(c.list()) <= manySmall {
		return nil
	}
	lock := s.sweepLock()
	defer release(lock)
	if free, err := lock.TryLock(); !free {
		return err
	}
	_, err = s.sweepRound(false)
	return refuseIfFull(err)
}

func countSmall(packs []*pack) (n int) {
	for _, p := range packs {
		if p.size < smallPack && !p.damaged && !p.cloned() {
			n++
		}
	}
	return n
}

// sweepRound reports whether there is more to do. The caller has the exclusive lock.
func (s *Store) sweepRound(thorough bool) (more bool, err error) {
	if err := s.removeTemporaries(); err != nil {
		return false, err
	}
	c := s.objects()
	t, err := s.tally(c)
	if err != nil {
		return false, err
	}
	live, liveBytes := map[string][]packEntry{}, map[string]int64{}
	for p := range t.counts {
		if at, ok := c.find(p.hash); ok && p.reach == object {
			live[at.pack.name] = append(live[at.pack.name], packEntry{p.hash, at.extent})
			liveBytes[at.pack.name] += at.length
		}
	}
	// Packs with nothing to keep go first, which needs no room on a full disk.
	packs := slices.DeleteFunc(c.list(), func(p *pack) bool {
		return p.damaged || len(live[p.name]) == 0 && c.remove(p) == nil
	})
	merge, spent := countSmall(packs) > manySmall, t.withSpentLists()
	w := &packWriter{catalog: c}
	defer w.abandon()
	var copied []*pack
	var bytes int64
	for _, p := range packs {
		wasteful := len(live[p.name]) < p.objects && (thorough || spent[p] || p.size-liveBytes[p.name] > p.size/20)
		if p.cloned() || !wasteful && (!merge || p.size >= smallPack) {
			continue
		}
		if more = bytes > roundBytes; more {
			break
		}
		if err := copyObjects(w, c.path(p), live[p.name]); err != nil {
			return false, err
		}
		copied, bytes = append(copied, p), bytes+liveBytes[p.name]
	}
	if err := w.seal(); err != nil {
		return false, err
	}
	for _, p := range copied {
		// Windows keeps a pack that is being read. The next sweep gets it.
		more = c.remove(p) == nil && more
	}
	return more, c.refresh()
}

func copyObjects(w *packWriter, path string, entries []packEntry) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer done(f)
	slices.SortFunc(entries, func(a, b packEntry) int { return cmp.Compare(a.offset, b.offset) })
	buf := make([]byte, 64<<10)
	for _, e := range entries {
		if _, err := io.CopyBuffer(w, io.NewSectionReader(f, e.offset, e.length), buf); err != nil {
			return err
		}
		if err := w.keep(e.hash, e.size); err != nil {
			return err
		}
	}
	return nil
}

// removeTemporaries removes what crashes have left. Under the exclusive lock no
// temporary file is in use.
func (s *Store) removeTemporaries() error {
	for _, dir := range []string{packsDir, foldersDir, jobsDir} {
		dir = filepath.Join(s.dir, dir)
		names, err := named(dir, tempSuffix)
		for _, name := range names {
			err = errors.Join(err, removeFile(filepath.Join(dir, name+tempSuffix)))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
