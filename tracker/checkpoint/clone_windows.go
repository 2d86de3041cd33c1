package checkpoint

import (
	"errors"
	"os"
)

// Only ReFS can clone, and the store is in the person's profile, which is on NTFS.

func sameDisk(string, string) bool                 { return false }
func cloneTemp(*os.File, string) (*os.File, error) { return nil, errors.ErrUnsupported }
func unshared(_ string, size int64) int64          { return size }
func flush(f *os.File) error                       { return f.Sync() }
