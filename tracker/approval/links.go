package approval

import (
	"context"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// mostSearched is how many entries of a folder are looked at before it is taken to hold anything.
const mostSearched = 100_000

// hidesLinks finds the commands whose paths cannot be followed before they run: where a link is first
// moved or copied, where a copy may land on one, and where ".." may step out of one.
func (a *Action) hidesLinks(ctx context.Context, effects []command.Effect) bool {
	var carried, written []string
	for _, effect := range effects {
		switch {
		case effect.Unknown && onFiles(effect.Kind) && strings.Contains(a.call.Command, ".."):
			return true
		case effect.Kind == command.Move && len(effects) > 1:
			carried = append(carried, effect.Paths[:max(len(effect.Paths)-1, 0)]...)
		case effect.Kind == command.Read && a.manner.Copies:
			carried = append(carried, effect.Paths...)
		case effect.Kind == command.Write && a.manner.Copies:
			written = append(written, effect.Paths...)
		}
	}
	holdsLink := func(path string) bool {
		return holdsEntry(ctx, path, func(entry fs.DirEntry) bool { return isLink(entry.Type()) })
	}
	landsOnLink := func(dir string) bool {
		// A folder may be copied as its content, with no name of its own.
		if dir = paths.Real(dir); slices.ContainsFunc(carried, isDir) {
			return holdsLink(dir)
		}
		return slices.ContainsFunc(carried, func(source string) bool { return holdsLink(filepath.Join(dir, filepath.Base(source))) })
	}
	return slices.ContainsFunc(carried, holdsLink) || slices.ContainsFunc(written, func(path string) bool { return isDir(path) && landsOnLink(path) })
}

// copiesOnlyFiles reports whether the call copies something, and none of that can be a folder.
func (a *Action) copiesOnlyFiles() bool {
	return a.manner.Copies && !slices.ContainsFunc(a.effects, func(effect command.Effect) bool {
		return effect.Kind == command.Read && (effect.Unknown || effect.Glob || slices.ContainsFunc(effect.Paths, isDir))
	})
}

func (a *Action) copiesHistory(ctx context.Context, effects []command.Effect) bool {
	holdsHistory := func(path string) bool {
		return holdsEntry(ctx, path, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), ".git") })
	}
	return a.manner.Copies && slices.ContainsFunc(effects, func(effect command.Effect) bool {
		return effect.Kind == command.Read && slices.ContainsFunc(effect.Paths, holdsHistory)
	})
}

// holdsEntry reports whether path, or anything below it, matches. It follows no link.
func holdsEntry(ctx context.Context, path string, matches func(fs.DirEntry) bool) (found bool) {
	seen := 0
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if seen++; err == nil && (seen > mostSearched || matches(entry)) {
			found = true
			return fs.SkipAll
		}
		return ctx.Err() // What cannot be read cannot be copied either.
	})
	return found
}
