package checkpoint

import (
	"cmp"
	"os"

	"tickmark/tracker/paths"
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
	case err == nil && holds(folder, paths.Real(home)):
		return &RefusedError{Reason: HomeFolder}
	case holds(folder, s.dir) || holds(s.dir, folder):
		return &RefusedError{Reason: HoldsOwnData}
	}
	return nil
}
