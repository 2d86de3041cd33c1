package recorder

import (
	"os"
	"runtime"
	"slices"
	"time"

	"github.com/djherbis/times"

	"tickmark/agent/process"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// evidence is what the computer can tell of who made the changes that a capture found.
type evidence struct {
	folders paths.Folders
	// began is when the request did, and elsewhere holds the files outside the folder that its calls name.
	began     time.Time
	elsewhere []string
	writers   *process.Writers

	// locks holds the marks of open documents that have just come or gone.
	locks map[string]bool
	// earlier holds the content that the changed paths had before.
	earlier map[checkpoint.Hash]bool
}

// index fills in locks and earlier.
func (e *evidence) index(changes []checkpoint.Change) {
	e.locks, e.earlier = map[string]bool{}, map[checkpoint.Hash]bool{}
	anySaved := slices.ContainsFunc(changes, saved)
	for _, c := range changes {
		if anySaved && c.Before.Content != (checkpoint.Hash{}) {
			e.earlier[c.Before.Content] = true
		}
		if paths.IsLock(c.Path) && c.Kind != checkpoint.Moved {
			e.locks[c.Path] = true
		}
	}
}

// saved reports whether a change is one that saving a file makes.
func saved(c checkpoint.Change) bool {
	return c.After.Type == checkpoint.File && c.Kind != checkpoint.Moved
}

// byPerson reports whether a file was saved by a program that is not the job's.
func (e *evidence) byPerson(c checkpoint.Change) bool {
	if e.locks[c.Path] || !saved(c) {
		return e.locks[c.Path]
	}
	return e.writers.Of(e.folders.Abs(c.Path)) == process.Stranger || slices.ContainsFunc(paths.LocksOf(c.Path), func(lock string) bool {
		_, err := os.Lstat(e.folders.Abs(lock))
		return err == nil || e.locks[lock]
	})
}

// byServer reports whether a file is one that a server of the job's keeps open, such as its log.
func (e *evidence) byServer(c checkpoint.Change) bool {
	return saved(c) && e.writers.Of(e.folders.Abs(c.Path)) == process.Relative
}

// carriedIn reports whether a file was moved here from outside the folder, and so may be the only one.
func (e *evidence) carriedIn(c checkpoint.Change) bool {
	if !saved(c) || e.earlier[c.After.Content] || !c.After.ModTime.Before(e.began) {
		return false
	}
	// A file that is unpacked or copied can have an old date too, but it is born new. Not so on macOS,
	// which lets no file be younger than its date.
	if found, err := times.Lstat(e.folders.Abs(c.Path)); err == nil && found.HasBirthTime() && runtime.GOOS != "darwin" &&
		c.Kind == checkpoint.Added && found.BirthTime().Before(e.began) {
		return true
	}
	return slices.ContainsFunc(e.elsewhere, func(place string) bool {
		_, err := os.Lstat(place)
		return err != nil
	})
}
