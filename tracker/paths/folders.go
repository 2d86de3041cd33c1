package paths

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// What can be wrong with a further folder.
var (
	ErrOverlap = errors.New("the job can already change a folder that holds this one, or lies inside it")
	ErrTooWide = errors.New("the folder is the home folder, or holds it")
)

// Folders is where a job works. A file's name in a job is its path in the job's own folder, with forward
// slashes. In another folder that the job may change, it starts with that folder's Name.
//
// The JSON names are part of the history format.
type Folders struct {
	Folder string  `json:"folder"`
	More   []Extra `json:"more"`
}

// Extra is a further folder, which a job may read.
type Extra struct {
	Path string `json:"path"`
	// Change lets the job change it too. Resolve then gives it a Name, which it keeps if it is moved.
	Change bool   `json:"change"`
	Name   string `json:"name"`
}

// Resolve returns the folders, which may be as they were typed, with real paths and names.
func (f Folders) Resolve(home string) (found Folders, err error) {
	if found.Folder, err = TypedFolder(f.Folder, home); err != nil {
		return Folders{}, err
	}
	for _, extra := range f.More {
		if extra.Path, err = TypedFolder(extra.Path, home); err != nil {
			return Folders{}, err
		}
		switch {
		case Holds(extra.Path, Real(home)):
			return Folders{}, fmt.Errorf("%w: %s", ErrTooWide, extra.Path)
		case slices.ContainsFunc(found.Changeable(), func(other string) bool { return Holds(other, extra.Path) || extra.Change && Holds(extra.Path, other) }):
			return Folders{}, fmt.Errorf("%w: %s", ErrOverlap, extra.Path)
		case extra.Change && extra.Name == "":
			extra.Name = Folders{found.Folder, slices.Concat(f.More, found.More)}.freeName(extra.Path)
		}
		found.More = append(found.More, extra)
	}
	return found, nil
}

func (f Folders) freeName(path string) string {
	first := "↗ " + Spelt(strings.Trim(filepath.Base(path), `/\`))
	for name, n := first, 2; ; name, n = fmt.Sprint(first, " ", n), n+1 {
		if _, err := os.Lstat(filepath.Join(f.Folder, name)); err != nil && !f.Names(name) {
			return name
		}
	}
}

// Check says what is wrong with the first of some folders that cannot be read, if there is one.
func Check(folders ...string) error {
	for _, folder := range folders {
		if _, err := Folder(folder); err != nil {
			return err
		}
	}
	return nil
}

// Changeable lists the folders that the job may change, with its own first.
func (f Folders) Changeable() []string { return append([]string{f.Folder}, f.more(true)...) }

// ReadOnly lists the others.
func (f Folders) ReadOnly() []string { return f.more(false) }

// All lists both kinds.
func (f Folders) All() []string { return append(f.Changeable(), f.ReadOnly()...) }

func (f Folders) more(change bool) (folders []string) {
	for _, extra := range f.More {
		if extra.Change == change {
			folders = append(folders, extra.Path)
		}
	}
	return folders
}

// Shares reports whether two jobs could change the same file.
func (f Folders) Shares(other Folders) bool {
	return slices.ContainsFunc(f.Changeable(), func(ours string) bool {
		return slices.ContainsFunc(other.Changeable(), func(theirs string) bool { return Overlap(ours, theirs) })
	})
}

// Names reports whether a name stands for one of the further folders.
func (f Folders) Names(name string) bool {
	return slices.ContainsFunc(f.More, func(extra Extra) bool { return extra.Change && fold(extra.Name) == fold(name) })
}

// Split returns the folder that holds a named file, and its path in there.
func (f Folders) Split(name string) (folder, rest string) {
	for _, extra := range f.More {
		if first, rest, _ := strings.Cut(name, "/"); extra.Change && first == extra.Name {
			return extra.Path, rest
		}
	}
	return f.Folder, name
}

// Abs returns where a named file is.
func (f Folders) Abs(name string) string {
	folder, rest := f.Split(name)
	return filepath.Join(folder, filepath.FromSlash(rest))
}

// Name is the reverse of Abs. It is not ok for a path that the job may not change. The job's own folder is "".
func (f Folders) Name(path string) (name string, ok bool) {
	for _, extra := range f.More {
		if rest, inside := Relative(extra.Path, path); inside && extra.Change {
			return strings.TrimSuffix(extra.Name+"/"+rest, "/"), true
		}
	}
	name, ok = Relative(f.Folder, path)
	first, _, _ := strings.Cut(name, "/")
	return name, ok && !f.Names(first)
}

// Moved returns the folders with a path in place of the first that is gone, or else of the job's own.
func (f Folders) Moved(to string) Folders {
	at := slices.IndexFunc(f.More, func(extra Extra) bool { return Check(extra.Path) != nil })
	if f.More = slices.Clone(f.More); at < 0 || Check(f.Folder) != nil {
		f.Folder = to
	} else {
		f.More[at].Path = to
	}
	return f
}
