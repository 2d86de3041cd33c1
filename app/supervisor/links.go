package supervisor

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
)

// mostSearched is how many entries of a folder are looked at before it is taken to hold anything.
const mostSearched = 100_000

// weighLinks finds the commands whose paths cannot be followed before they run: where a link is first
// moved or copied, where a copy may land on one, and where ".." may step out of one.
func (r *request) weighLinks() {
	if !r.changes() {
		return
	}
	var carried, written []string
	for _, effect := range r.effects {
		switch paths := expand(effect); {
		case effect.Unknown && onFiles(effect.Kind) && strings.Contains(r.call.Command, ".."):
			r.doubtful = true
		case effect.Kind == command.Move && len(r.effects) > 1:
			carried = append(carried, paths[:max(len(paths)-1, 0)]...)
		case effect.Kind == command.Read && r.Copies:
			carried = append(carried, paths...)
			r.copiesHistory = r.copiesHistory || slices.ContainsFunc(paths, holdsHistory)
		case effect.Kind == command.Write && r.Copies:
			written = append(written, slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !isDir(path) })...)
		}
	}
	r.doubtful = r.doubtful || slices.ContainsFunc(carried, holdsLink) ||
		slices.ContainsFunc(written, func(dir string) bool { return landsOnLink(carried, checkpoint.Resolve(dir)) })
	for i, effect := range r.effects {
		r.effects[i].Unknown = effect.Unknown || r.doubtful && changing(effect)
	}
}

// landsOnLink reports whether a copy into dir may write through a link that is there.
func landsOnLink(sources []string, dir string) bool {
	// A folder may be copied as its content, with no name of its own.
	if slices.ContainsFunc(sources, isDir) {
		return holdsLink(dir)
	}
	return slices.ContainsFunc(sources, func(source string) bool { return holdsLink(filepath.Join(dir, filepath.Base(source))) })
}

func holdsLink(path string) bool {
	return holdsEntry(path, func(entry fs.DirEntry) bool { return isLink(entry.Type()) })
}

func holdsHistory(path string) bool {
	return holdsEntry(path, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), ".git") })
}

// holdsEntry reports whether path, or anything below it, matches. It follows no link.
func holdsEntry(path string, matches func(fs.DirEntry) bool) (found bool) {
	seen := 0
	_ = filepath.WalkDir(path, func(_ string, entry fs.DirEntry, err error) error {
		if seen++; err == nil && (seen > mostSearched || matches(entry)) {
			found = true
			return fs.SkipAll
		}
		return nil // What cannot be read cannot be copied either.
	})
	return found
}
