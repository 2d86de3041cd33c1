package checkpoint

import (
	"cmp"
	"os"
	"path/filepath"
)

// Limits bound what is saved. A field left at zero takes its default.
type Limits struct {
	FileSize   int64 // A larger file is a gap.
	Files      int   // A folder with more files and folders is refused.
	FolderSize int64 // A folder with more bytes to save is refused.
	DiskCap    int64 // The store takes no new content above this size.
	KeepFree   int64 // The store leaves this much of its disk free.
}

// DefaultLimits returns limits above a real photo or project folder.
func DefaultLimits() Limits {
	return Limits{FileSize: 4e9, Files: 500_000, FolderSize: 50e9, DiskCap: 100e9, KeepFree: 1e9}
}

func (l Limits) withDefaults() Limits {
	d := DefaultLimits()
	return Limits{
		FileSize:   cmp.Or(l.FileSize, d.FileSize),
		Files:      cmp.Or(l.Files, d.Files),
		FolderSize: cmp.Or(l.FolderSize, d.FolderSize),
		DiskCap:    cmp.Or(l.DiskCap, d.DiskCap),
		KeepFree:   cmp.Or(l.KeepFree, d.KeepFree),
	}
}

// admit refuses the folders that are never saved, whatever they hold.
func (s *Store) admit(folder string) error {
	home, err := os.UserHomeDir()
	switch {
	case err == nil && holds(folder, Resolve(home)):
		return &RefusedError{Reason: HomeFolder}
	case holds(folder, s.dir) || holds(s.dir, folder):
		return &RefusedError{Reason: HoldsOwnData}
	}
	return nil
}

// holds reports whether inner is outer or lies below it. It compares files and
// not names, because many disks accept several spellings of a name.
func holds(outer, inner string) bool {
	want, err := os.Stat(outer)
	if err != nil {
		return false
	}
	for last := ""; inner != last; last, inner = inner, filepath.Dir(inner) {
		if got, err := os.Stat(inner); err == nil && os.SameFile(want, got) {
			return true
		}
	}
	return false
}

// Resolve follows the links in as much of an absolute path as exists, which is how a folder is known.
func Resolve(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Resolve(parent), filepath.Base(path))
	}
	return path
}

// reserve sets aside up to want bytes, so that saves which run at once do not
// count on the same room. The refusal is not nil if it grants less. The caller
// gives the grant back with unreserve.
func (s *Store) reserve(c *catalog, want int64) (int64, *RefusedError, error) {
	free, err := s.freeSpace(s.dir)
	if err != nil {
		return 0, nil, err
	}
	room, reason := free-s.limits.KeepFree, NoSpace
	if belowCap := s.limits.DiskCap - c.size(); belowCap < room {
		room, reason = belowCap, CapReached
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	room -= s.reserved
	granted := max(0, min(want, room))
	s.reserved += granted
	if granted < want {
		return granted, &RefusedError{Reason: reason}, nil
	}
	return granted, nil, nil
}

func (s *Store) unreserve(granted int64) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.reserved -= granted
}
