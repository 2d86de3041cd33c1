// Package python downloads a Python with the libraries for documents, for computers that have none.
//
// Micromamba installs it from conda-forge. It is built beside its place and then renamed, so it is there
// whole or not at all, and nothing outside its folder is touched.
package python

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
)

// Store is the folder that holds it. It is safe for any number of goroutines. Only Dir, Paths and Progress
// return at once.
type Store struct {
	root   string
	source Source
	env    []string
	// turn is held while the folder is being changed.
	turn chan struct{}

	mu       sync.Mutex
	progress Progress
}

// Progress is how far a download has come, in bytes. Once they are all there, it is unpacked.
type Progress struct{ Done, Total int64 }

// NewStore touches nothing. Env is the app's, for its proxy and certificates.
func NewStore(root string, source Source, env []string) *Store {
	return &Store{root: root, source: source, env: env, turn: make(chan struct{}, 1)}
}

// Dir returns where it is, or will be.
func (s *Store) Dir() string { return filepath.Join(s.root, "env") }

// work holds what a download has so far, for the next try.
func (s *Store) work() string { return filepath.Join(s.root, "work") }

// Paths returns the folders to put first on a PATH.
func (s *Store) Paths() []string {
	if runtime.GOOS == "windows" {
		return []string{s.Dir(), filepath.Join(s.Dir(), "Library", "bin"), filepath.Join(s.Dir(), "Scripts")}
	}
	return []string{filepath.Join(s.Dir(), "bin")}
}

// Installed reports whether it is there.
func (s *Store) Installed() bool {
	_, err := os.Stat(s.Dir())
	return err == nil
}

// Progress returns that of the download under way.
func (s *Store) Progress() Progress {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.progress
}

// DiskUsed returns the size of it, and of what an unfinished download has left.
func (s *Store) DiskUsed() int64 {
	return sizeOf(s.root, func(string) bool { return false })
}

// ErrBusy says that it is being downloaded.
var ErrBusy = errors.New("a download of Python is under way")

// Remove deletes it.
func (s *Store) Remove() error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	default:
		return ErrBusy
	}
	// Half a Python must not stay on the PATH.
	gone := filepath.Join(s.root, "removed")
	err := os.RemoveAll(gone)
	if err == nil && s.Installed() {
		err = os.Rename(s.Dir(), gone)
	}
	if err != nil {
		return err
	}
	return os.RemoveAll(s.root)
}

// Download installs it, unless it is there. What it has fetched is kept if it fails or ctx ends.
func (s *Store) Download(ctx context.Context) error {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return ctx.Err()
	}
	if s.Installed() {
		return nil
	}
	s.report(0)
	if err := s.install(ctx); err != nil {
		return errors.Join(ctx.Err(), err)
	}
	_ = os.RemoveAll(s.work()) // Remove takes it too.
	return nil
}

func (s *Store) report(done int64) {
	total := s.source.Size()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.progress = Progress{min(done, total), total}
}

// sizeOf adds up the files below a folder, but for those in the folders whose names are to be skipped.
func sizeOf(dir string, skip func(name string) bool) (size int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
		case entry.IsDir() && skip(entry.Name()):
			return fs.SkipDir
		case entry.Type().IsRegular():
			if info, err := entry.Info(); err == nil {
				size += info.Size()
			}
		}
		return nil
	})
	return size
}
