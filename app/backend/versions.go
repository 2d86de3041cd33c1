package backend

import (
	"cmp"
	"os"
	"path"
	"path/filepath"

	"github.com/natefinch/atomic"

	"tickmark/tracker"
	"tickmark/tracker/recorder"
)

const earlierDir = "earlier"

// Earlier writes a read-only copy of a file as it was before a change, and returns its path. The
// copies last until ClearEarlier.
func (c *Copies) Earlier(change tracker.FileChange) (string, error) {
	content, err := recorder.Open(c.store, change.Before)
	if err != nil {
		return "", err
	}
	defer func() { _ = content.Close() }()
	parent := filepath.Join(c.data, earlierDir)
	if err := os.MkdirAll(parent, 0o700); err != nil {
		return "", err
	}
	dir, err := os.MkdirTemp(parent, "")
	if err != nil {
		return "", err
	}
	file := filepath.Join(dir, path.Base(cmp.Or(change.From, change.Path)))
	if err := atomic.WriteFile(file, content); err != nil {
		return "", err
	}
	return file, os.Chmod(file, 0o400)
}

// ClearEarlier removes the files that Earlier wrote. What is still open elsewhere goes next time.
func (c *Copies) ClearEarlier() error { return os.RemoveAll(filepath.Join(c.data, earlierDir)) }
