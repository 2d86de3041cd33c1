package backend

import (
	"cmp"
	"image"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/kovidgoyal/imaging"
	"github.com/natefinch/atomic"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/compare"
	"tickmark/tracker/recorder"
)

// Compare works out what a change did to a file.
func (c *Copies) Compare(change tracker.FileChange) (compare.Result, error) {
	side := func(v *tracker.Version) compare.Side {
		if v == nil || v.Dir {
			return compare.Side{}
		}
		return compare.Side{Size: v.Size, Open: func() (io.ReadCloser, error) { return recorder.Open(c.store, v) }}
	}
	return compare.Files(change.Path, side(change.Before), side(change.After))
}

// Thumbnail returns a small picture of the photo that an item is about, or nil if it cannot be read as one.
func (c *Copies) Thumbnail(item checkpoint.Item) (image.Image, error) {
	const side = 160
	// A picture is read by its content, so any picture's name will do.
	result, err := c.Compare(recorder.FileChange(checkpoint.Change{Path: "photo.jpg", Kind: checkpoint.Added, After: cmp.Or(item.Target, item.Now)}))
	if result.After == nil {
		return nil, err
	}
	return imaging.Fit(result.After, side, side, imaging.Box), nil
}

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
