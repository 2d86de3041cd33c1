//go:build unix

package paths

import (
	"errors"
	"path/filepath"
	"syscall"
)

// DiskFull reports whether an error says that there is no room.
func DiskFull(err error) bool {
	return errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT)
}

// InUse reports whether an error says that another program has the file to itself.
func InUse(err error) bool { return errors.Is(err, syscall.ETXTBSY) }

func followLinks(path string) (string, error) { return filepath.EvalSymlinks(path) }
