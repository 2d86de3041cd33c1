package recorder

import (
	"io"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// FileChange returns a change as a receipt lists it.
func FileChange(change checkpoint.Change) tracker.FileChange {
	kinds := [...]tracker.ChangeKind{
		checkpoint.Added: tracker.FileAdded, checkpoint.Changed: tracker.FileChanged,
		checkpoint.Deleted: tracker.FileDeleted, checkpoint.Moved: tracker.FileMoved,
	}
	file := tracker.FileChange{
		Path: change.Path, From: change.From, Kind: kinds[change.Kind], Uncertain: change.Author == checkpoint.Uncertain || change.Author == checkpoint.Late,
		Before: Version(change.Before), After: Version(change.After),
	}
	if file.Kind == tracker.FileMoved && *file.Before == *file.After {
		file.After = file.Before // Moves come by the hundred thousand.
	}
	return file
}

// Version returns a version as a receipt lists it, or nil if nothing is there.
func Version(v *checkpoint.Version) *tracker.Version {
	if v.Type == checkpoint.None {
		return nil
	}
	known := &tracker.Version{Dir: v.Type == checkpoint.Dir, Size: v.Size, Mode: uint32(v.Mode)}
	if v.Type == checkpoint.Link {
		known.Content = tracker.LinkPrefix + v.Target
	} else if v.Type == checkpoint.File && v.Unsaved == 0 {
		text, _ := v.Content.MarshalText()
		known.Content = string(text)
	}
	return known
}

// Open returns the content of a version that a receipt lists.
func Open(store *checkpoint.Store, v *tracker.Version) (io.ReadCloser, error) {
	if v.Link() {
		return io.NopCloser(strings.NewReader(v.Content)), nil
	}
	saved := &checkpoint.Version{Type: checkpoint.File, Size: v.Size}
	if saved.Content.UnmarshalText([]byte(v.Content)) != nil {
		return nil, checkpoint.ErrNotSaved
	}
	return store.Read(saved)
}
