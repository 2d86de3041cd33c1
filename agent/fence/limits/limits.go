// Package limits says what a fenced command may do, in terms that hold on every system. Its paths are
// absolute, with their links resolved.
package limits

import (
	"path/filepath"
	"strings"
	"time"
)

// Limits bind one command.
type Limits struct {
	// Folders are the job's, and do not overlap. They can always be read, and changed if Writes is set.
	Folders []string
	Writes  bool
	// Rebuilds lets it change the folders that a tool can make again, as an install has to.
	Rebuilds bool
	// Free lists the folders in which it may do as it likes, and Readable what else it may read.
	Free, Readable []string
	// System lists what it may read that is not the person's.
	System []string
	// Notes is the folder in which the shell leaves files for Claude Code.
	Notes string
	// Hidden matches what it may neither read nor change, and Locked what it may not change.
	Hidden, Locked Patterns
	// Proxy is the loopback port through which it reaches sites.
	Proxy uint16
}

// Split returns the one of the job's folders that holds a path, if any does, and the path in there.
func (l Limits) Split(path string) (folder, name string) {
	for _, folder := range l.Folders {
		if Within(folder, path) {
			return folder, strings.TrimPrefix(path[len(folder):], "/")
		}
	}
	return "", ""
}

// Cover is what undo could put back in the folder, as of one checkpoint.
type Cover struct {
	// Since is when that was taken. It is zero if there is none, and the person has accepted that.
	Since time.Time
	// Unsaved lists the files and folders of which there is no copy. Rebuilt lists those with no copy that a tool
	// can make again, and Own those that the job itself made.
	Unsaved, Rebuilt, Own []string
	// Repositories lists the folders that hold a .git.
	Repositories []string
}

// Reason is why something was refused.
type Reason int

// The reasons.
const (
	Outside Reason = iota + 1
	// ReadOnly is a change to the folder by a command that was not expected to make one, or after its request.
	ReadOnly
	Unsaved
	Linked
	// Newer is a file that someone else has changed since the checkpoint.
	Newer
	History
	// Runs is something that a tool would later run outside the fence.
	Runs
	Denied
	Network
	Signal
	// Site is one that the person has declined, and Private one that is not on the internet.
	Site
	Private
)

// Refusal is something that a command tried, and was not let do.
type Refusal struct {
	Reason Reason
	// What is a path, an address or a site.
	What string
}

// Within reports whether a clean path is dir, or lies below it.
func Within(dir, path string) bool {
	rest, ok := strings.CutPrefix(path, strings.TrimSuffix(dir, string(filepath.Separator)))
	return ok && dir != "" && (rest == "" || rest[0] == filepath.Separator)
}
