package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"
	"weak"

	"tickmark/tracker/paths"

	"github.com/gofrs/flock"
)

const (
	formatVersion = 2
	formatLine    = "tickmark checkpoints %d\n"

	packsDir   = "packs"
	foldersDir = "folders"
	jobsDir    = "jobs"
	soundDir   = "sound"

	lockRetry = 2 * time.Millisecond
)

// Store is the saved state of all folders and jobs. It holds no open file
// between calls, so it needs no closing.
type Store struct {
	dir       string
	limits    Limits
	freeSpace func(dir string) (int64, error)

	mu       sync.Mutex
	folders  map[string]*folderState // By key, while a handle is open.
	jobs     map[string]int          // How many handles are open on each job.
	reserved int64
	catalog  weak.Pointer[catalog] // Only open folders keep it in memory.
}

// Open opens the store in dir, and creates it if there is none. A store of a
// later format is left untouched, with ErrNewerFormat.
func Open(dir string, limits Limits) (*Store, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	s := &Store{
		dir: paths.Real(dir), limits: limits.withDefaults(), freeSpace: freeSpace,
		folders: map[string]*folderState{}, jobs: map[string]int{},
	}
	if err := s.prepare(); err != nil {
		return nil, fmt.Errorf("opening the checkpoints in %s: %w", dir, err)
	}
	return s, nil
}

func (s *Store) prepare() error {
	marker := filepath.Join(s.dir, "format")
	var version int
	if line, err := os.ReadFile(marker); err == nil {
		if _, err := fmt.Sscanf(string(line), formatLine, &version); err != nil || version < 1 {
			return ErrDamaged
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if version > formatVersion {
		return ErrNewerFormat
	}
	for _, name := range []string{packsDir, foldersDir, jobsDir, soundDir} {
		if err := os.MkdirAll(filepath.Join(s.dir, name), 0o700); err != nil {
			return err
		}
	}
	// Each file of format 1 is one of format 2 as it stands.
	if version < formatVersion {
		return writeFile(marker, fmt.Appendf(nil, formatLine, formatVersion))
	}
	return nil
}

// Read returns the content of a file, or the target of a link. The content is
// checked as it is read: if it is damaged, ErrDamaged comes in place of its last part.
func (s *Store) Read(v *Version) (io.ReadCloser, error) {
	if v.Type == Link && v.Unsaved == 0 {
		return io.NopCloser(strings.NewReader(v.Target)), nil
	}
	if !v.savedFile() {
		return nil, ErrNotSaved
	}
	return s.objects().open(v.Content)
}

// Usage returns how many bytes the store takes.
func (s *Store) Usage() (int64, error) {
	var total int64
	for _, name := range []string{packsDir, foldersDir, jobsDir} {
		entries, err := os.ReadDir(filepath.Join(s.dir, name))
		if err != nil {
			return 0, err
		}
		for _, entry := range entries {
			// A temporary file may be gone by now.
			if info, err := entry.Info(); err == nil {
				total += weigh(filepath.Join(s.dir, name, entry.Name()), info.Size())
			}
		}
	}
	return total, nil
}

// objects returns the catalog, which is empty until it is refreshed.
func (s *Store) objects() *catalog {
	s.mu.Lock()
	defer s.mu.Unlock()
	c := s.catalog.Value()
	if c == nil {
		c = newCatalog(filepath.Join(s.dir, packsDir))
		s.catalog = weak.Make(c)
	}
	return c
}

// sweepLock is shared by all who add or rely on content, and exclusive in a
// sweep. Each use has its own handle, so it works between goroutines as well.
func (s *Store) sweepLock() *flock.Flock { return flock.New(filepath.Join(s.dir, "lock")) }

// acquire takes a lock with try, waiting for as long as ctx allows.
func acquire(ctx context.Context, try func(context.Context, time.Duration) (bool, error)) error {
	_, err := try(ctx, lockRetry)
	return refuseIfFull(err)
}

// release gives up a lock. The system drops it with the process at the latest.
func release(lock *flock.Flock) { _ = lock.Close() }

// named returns the names in dir that end in suffix, without it, in order.
func named(dir, suffix string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), suffix); ok {
			names = append(names, name)
		}
	}
	return names, err
}
