package supervisor

import (
	"cmp"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/compare"
)

// linkPrefix starts the Content of a symbolic link, which goes on with its target.
const linkPrefix = "-> "

func fileChange(change checkpoint.Change) tracker.FileChange {
	kinds := [...]tracker.ChangeKind{
		checkpoint.Added: tracker.FileAdded, checkpoint.Changed: tracker.FileChanged,
		checkpoint.Deleted: tracker.FileDeleted, checkpoint.Moved: tracker.FileMoved,
	}
	return tracker.FileChange{
		Path: change.Path, From: change.From, Kind: kinds[change.Kind], Uncertain: change.Author == checkpoint.Uncertain,
		Before: version(change.Before), After: version(change.After),
	}
}

func version(v checkpoint.Version) *tracker.Version {
	if v.Type == checkpoint.None {
		return nil
	}
	known := &tracker.Version{Dir: v.Type == checkpoint.Dir, Size: v.Size, Mode: uint32(v.Mode)}
	if v.Type == checkpoint.Link {
		known.Content = linkPrefix + v.Target
	} else if v.Type == checkpoint.File && v.Unsaved == 0 {
		text, _ := v.Content.MarshalText()
		known.Content = string(text)
	}
	return known
}

func (s *Supervisor) readVersion(v *tracker.Version) (io.ReadCloser, error) {
	if strings.HasPrefix(v.Content, linkPrefix) {
		return io.NopCloser(strings.NewReader(v.Content)), nil
	}
	saved := checkpoint.Version{Type: checkpoint.File, Size: v.Size}
	if saved.Content.UnmarshalText([]byte(v.Content)) != nil {
		return nil, checkpoint.ErrNotSaved
	}
	return s.checkpoints.Read(saved)
}

// Compare works out what a change did to a file.
func (s *Supervisor) Compare(change tracker.FileChange) (compare.Result, error) {
	side := func(v *tracker.Version) compare.Side {
		if v == nil || v.Dir {
			return compare.Side{}
		}
		return compare.Side{Size: v.Size, Open: func() (io.ReadCloser, error) { return s.readVersion(v) }}
	}
	return compare.Files(change.Path, side(change.Before), side(change.After))
}

const earlierDir = "earlier"

// Earlier writes a read-only copy of a file as it was before a change, and returns its path. The
// copies last until the list of jobs is next loaded.
func (s *Supervisor) Earlier(change tracker.FileChange) (string, error) {
	content, err := s.readVersion(change.Before)
	if err != nil {
		return "", err
	}
	defer func() { _ = content.Close() }()
	parent := filepath.Join(s.config.Data, earlierDir)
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
