package checkpoint

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"sync/atomic"

	"tickmark/tracker/paths"
)

// Folder is a handle on a folder's index. All handles on one folder share it.
type Folder struct {
	*folderState
	closed atomic.Bool
}

type folderState struct {
	store *Store
	place paths.Folders
	// key names the place in the stored files.
	key     string
	catalog *catalog
	handles int // Guarded by the store's mutex.

	last atomic.Pointer[node] // The state that the last finished save or capture found.
	lent atomic.Pointer[node] // An index that need not be read from the disk.

	wanted  atomic.Int32                            // How many wait to go ahead of a save,
	giveWay atomic.Pointer[context.CancelCauseFunc] // and what stops the one that runs.

	turn    chan struct{} // Held during a scan. It guards the fields below.
	index   *node
	written *node // The index as it is on disk.
	checked int64 // The catalog's losses, as of when it was last known to hold all that the index names.
	loaded  bool
	clones  bool
}

// Folder returns a handle on the folder at path, together with those of more that may be changed. It need not
// exist yet. Nothing is read until it is saved.
func (s *Store) Folder(path string, more ...paths.Extra) (*Folder, error) {
	if path == "" {
		return nil, &RefusedError{Reason: FolderGone}
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	place := changeable(paths.Folders{Folder: paths.Real(path), More: more})
	key, c := keyOf(place), s.objects()
	s.mu.Lock()
	defer s.mu.Unlock()
	state := s.folders[key]
	if state == nil {
		state = &folderState{store: s, place: place, key: key, catalog: c, turn: make(chan struct{}, 1)}
		s.folders[key] = state
	}
	state.handles++
	return &Folder{folderState: state}, nil
}

// Close gives up the handle. The last one writes the index and frees its memory.
func (f *Folder) Close() error {
	if f.closed.Swap(true) {
		return nil
	}
	s := f.store
	s.mu.Lock()
	f.handles--
	last := f.handles == 0
	if last {
		delete(s.folders, f.key)
	}
	s.mu.Unlock()
	if !last {
		return nil
	}
	f.turn <- struct{}{}
	defer func() { <-f.turn }()
	defer func() { f.index, f.written, f.catalog = nil, nil, nil }()
	if f.last.Store(nil); f.index == f.written {
		return nil
	}
	return f.guarded(context.Background(), f.writeIndex)
}

// Coverage returns how much the last save or capture covered. It never waits for a running one.
func (f *Folder) Coverage() Coverage {
	var c Coverage
	c.add("", f.last.Load())
	return c
}

// Save brings the folder's index up to date, so that a job's first capture finds
// little to do, and copies again any file whose copy is damaged. It refuses with a *RefusedError before it copies anything. If
// it is cancelled, the next save goes on from where it stopped. Progress may be
// nil; it is called from other goroutines, one call at a time.
//
// It gives way to each capture and restore, and then goes on.
func (f *Folder) Save(ctx context.Context, progress func(Progress)) (c Coverage, err error) {
	for err = errGaveWay; errors.Is(err, errGaveWay); {
		err = f.withTurn(ctx, func() error {
			ctx, cancel := context.WithCancelCause(ctx)
			defer cancel(nil)
			defer f.giveWay.Store(nil)
			if f.giveWay.Store(&cancel); f.wanted.Load() > 0 {
				return errGaveWay
			}
			root, err := f.observe(ctx, observation{first: true, doubting: true, keepWork: true, progress: progress})
			if err == nil {
				c.add("", root)
			} else if cause := context.Cause(ctx); cause == nil || errors.Is(cause, errGaveWay) {
				return cmp.Or(cause, err)
			}
			return cmp.Or(err, f.writeIndex())
		})
	}
	return c, err
}

var errGaveWay = errors.New("a save gave way")

// ahead is withTurn for work that Claude or the person waits for.
func (f *Folder) ahead(ctx context.Context, work func() error) error {
	f.wanted.Add(1)
	defer f.wanted.Add(-1)
	if cancel := f.giveWay.Load(); cancel != nil {
		(*cancel)(errGaveWay)
	}
	return f.withTurn(ctx, work)
}

// withTurn runs work as the only user of the index, with no sweep running.
func (f *Folder) withTurn(ctx context.Context, work func() error) error {
	select {
	case f.turn <- struct{}{}:
		defer func() { <-f.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if f.closed.Load() {
		return fs.ErrClosed
	}
	return f.guarded(ctx, work)
}

func (f *folderState) guarded(ctx context.Context, work func() error) error {
	lock := f.store.sweepLock()
	if err := acquire(ctx, lock.TryRLockContext); err != nil {
		return err
	}
	defer release(lock)
	if err := f.catalog.refresh(); err != nil {
		return err
	}
	return refuseIfFull(work())
}

// lost reports whether err means that stored data is missing or damaged, and
// not that it merely could not be read just now.
func lost(err error) bool {
	return errors.Is(err, ErrDamaged) || errors.Is(err, ErrDropped) || errors.Is(err, fs.ErrNotExist)
}
