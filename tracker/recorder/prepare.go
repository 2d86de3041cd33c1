package recorder

import (
	"context"
	"errors"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// Preparation is how ready the folder of the next job is.
type Preparation struct {
	// Folders holds the real paths, once those are known.
	paths.Folders
	Err    error
	Saving checkpoint.Progress
	// Saved is set once the save has ended, well or not.
	Saved      bool
	Files      int
	Protection tracker.Protection
}

// Prepare saves some folders, as they were typed, ahead of their job. It reports each new state. If no job comes of it,
// [checkpoint.Store.DropPicked] frees the copies.
func Prepare(ctx context.Context, store *checkpoint.Store, typed paths.Folders, home string, report func(Preparation)) {
	var p Preparation
	p.Folders, p.Err = typed.Resolve(home)
	if report(p); p.Err != nil {
		return
	}
	var coverage checkpoint.Coverage
	folder, err := store.Folder(p.Folder, p.More...)
	if err == nil {
		defer func() { _ = folder.Close() }() // An index that was not written only slows the next save.
		folder.Pick()
		coverage, err = folder.Save(ctx, func(progress checkpoint.Progress) { report(Preparation{Folders: p.Folders, Saving: progress}) })
	}
	if !errors.Is(err, context.Canceled) {
		p.Saved, p.Files, p.Protection = true, coverage.Files, protectionOf(coverage.Gaps, err)
		report(p)
	}
}
