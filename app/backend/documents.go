package backend

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync/atomic"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/evidence"
	"tickmark/tracker/reader"
	"tickmark/tracker/recorder"
)

// Documents reads the versions of a job's files, each in a child process.
type Documents struct {
	*reader.Pool
	open    func(*tracker.Version) (io.ReadCloser, error)
	lastPDF atomic.Pointer[shownPDF]
}

// OpenDocuments returns one that has no saved versions to read yet. The caller must close it.
func OpenDocuments(data string) *Documents {
	return &Documents{Pool: reader.NewPool(filepath.Join(data, "cache"), reader.DefaultLimits)}
}

// From returns one that has the same children, and finds its versions elsewhere.
func (d *Documents) From(open func(*tracker.Version) (io.ReadCloser, error)) *Documents {
	return &Documents{Pool: d.Pool, open: open}
}

// load returns nil for a version that is missing, or a folder.
func (d *Documents) load(name string, v *tracker.Version) (*document.File, error) {
	return d.loadUpTo(name, v, document.MaxSize+1)
}

func (d *Documents) loadUpTo(name string, v *tracker.Version, most int64) (*document.File, error) {
	switch {
	case v == nil || v.Dir:
		return nil, nil
	case v.Size > document.MaxSize:
		return nil, document.ErrTooLarge
	case v.Link():
		name = "" // Its content is where it leads.
	}
	content, err := d.open(v)
	if err != nil {
		return nil, err
	}
	data := bytes.NewBuffer(make([]byte, 0, min(v.Size, most)+bytes.MinRead))
	_, err = data.ReadFrom(io.LimitReader(content, most))
	return &document.File{Name: name, Data: data.Bytes()}, errors.Join(err, content.Close())
}

// CompareChange works out what a change did to a file.
func (d *Documents) CompareChange(ctx context.Context, change tracker.FileChange) (*compare.Result, error) {
	before, err := d.load(cmp.Or(change.From, change.Path), change.Before)
	if err != nil {
		return nil, err
	}
	after, err := d.load(change.Path, change.After)
	if err != nil {
		return nil, err
	}
	return d.Compare(ctx, before, after)
}

// Start reads the first rows of a large workbook. It gives nil for a file that is quick to read whole, or of another kind.
func (d *Documents) Start(ctx context.Context, name string, v *tracker.Version) *compare.Result {
	const large, rows = 1 << 20, 200
	if v.Size < large || document.KindOf(name) != document.Workbook {
		return nil
	}
	// Reading it whole says what is wrong with it.
	file, err := d.load(name, v)
	if file == nil || err != nil {
		return nil
	}
	file.FirstRows = rows
	start, err := d.Compare(ctx, nil, file)
	if err != nil || start.After.Sheets == nil {
		return nil
	}
	return start
}

// Picture draws one of the pictures or pages in a version. It gives nil if that cannot be drawn.
func (d *Documents) Picture(ctx context.Context, v *tracker.Version, picture document.Picture, side int) (image.Image, error) {
	most := int64(document.MaxSize + 1)
	if picture.Rough {
		most = document.RoughWithin
	}
	file, err := d.loadUpTo("", v, most)
	if file == nil || err != nil {
		return nil, err
	}
	drawn, err := d.Draw(ctx, file, picture, side)
	if drawn == nil {
		return nil, err
	}
	return drawn, nil
}

// Thumbnail returns a small picture of the photo that an item of an undo is about.
func (d *Documents) Thumbnail(ctx context.Context, item checkpoint.Item) (image.Image, error) {
	return d.Picture(ctx, cmp.Or(recorder.Version(item.Target), recorder.Version(item.Now)), document.Picture{}, 120)
}

// GlanceAt reads a version for its card.
func (d *Documents) GlanceAt(ctx context.Context, name string, v *tracker.Version) (document.Glance, error) {
	file, err := d.load(name, v)
	if file == nil || err != nil {
		return document.Glance{}, err
	}
	return d.Glance(ctx, file)
}

// Examine implements job.Documents.
func (d *Documents) Examine(ctx context.Context, job *tracker.Job, key tracker.Key) []tracker.Examined {
	return evidence.Examiner{Inspect: func(ctx context.Context, name string, before, after *tracker.Version) (evidence.Report, error) {
		file, err := d.load(name, after)
		if err != nil {
			return evidence.Report{}, err
		}
		earlier, err := d.load(name, before)
		if err != nil {
			earlier = nil // It has been freed, so nothing is known to have vanished.
		}
		return d.Inspect(ctx, earlier, file)
	}}.Work(ctx, job, key)
}

// Twin returns the path of a file in a folder that has the very bytes of a version, if there is one.
func (d *Documents) Twin(ctx context.Context, folder string, v *tracker.Version) (twin string, err error) {
	wanted, err := d.load("", v)
	if wanted == nil || err != nil {
		return "", err
	}
	files := os.DirFS(folder)
	err = fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return ctx.Err()
		}
		if info, err := entry.Info(); err == nil && info.Size() == v.Size {
			if data, err := fs.ReadFile(files, path); err == nil && bytes.Equal(data, wanted.Data) {
				twin = path
				return fs.SkipAll
			}
		}
		return ctx.Err()
	})
	return twin, err
}
