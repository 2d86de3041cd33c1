package tracker

import (
	"cmp"
	"slices"
	"strings"
	"sync"
)

// ChangeKind is what became of a file.
type ChangeKind string

// The kinds of change.
const (
	FileAdded   ChangeKind = "added"
	FileChanged ChangeKind = "changed"
	FileDeleted ChangeKind = "deleted"
	FileMoved   ChangeKind = "moved"
)

// FileChange is a change to a file, a link or a folder. Paths are relative, with forward slashes.
type FileChange struct {
	Path string     `json:"path"`
	From string     `json:"from"`
	Kind ChangeKind `json:"kind"`
	// Before is nil for what was added, and After for what was deleted.
	Before *Version `json:"before"`
	After  *Version `json:"after"`
	// Uncertain is set if the person may have made the change while a program ran.
	Uncertain bool `json:"uncertain"`
}

// Version is one state of a file.
type Version struct {
	Dir  bool   `json:"dir"`
	Size int64  `json:"size"`
	Mode uint32 `json:"mode"`
	// Content names the saved copy, if there is one.
	Content string `json:"content"`
}

// Dir reports whether the change is to a folder.
func (c FileChange) Dir() bool {
	return (c.Before == nil || c.Before.Dir) && (c.After == nil || c.After.Dir)
}

// Changes is what a stretch of work did to files.
type Changes struct {
	// FirstStep and LastStep bound the steps that changed something.
	FirstStep, LastStep int
	// Elsewhere lists files outside the folder that a request named. They cannot be put back.
	Elsewhere  []string
	RanProgram bool

	steps [][]FileChange
	net   func() Net
}

// Net is the sum of many changes.
type Net struct {
	// Files is sorted by folder. It lists a folder only if nothing inside it is listed.
	Files   []FileChange
	Deleted int
}

// Net returns the sum of the changes, in which a file that came and went does not appear.
func (c *Changes) Net() Net {
	if c.net == nil {
		return Net{}
	}
	return c.net()
}

// Any reports whether any step changed a file.
func (c *Changes) Any() bool { return len(c.steps) > 0 }

func (c *Changes) add(step int, files []FileChange) {
	if len(files) == 0 {
		return
	}
	c.FirstStep, c.LastStep = cmp.Or(c.FirstStep, step), max(c.LastStep, step)
	c.steps = append(c.steps, files)
	// The sum is worked out when first wanted, so that replaying a long job stays linear.
	steps := c.steps
	c.net = sync.OnceValue(func() Net { return sum(steps) })
}

// sum follows each file from where it started, through moves, to where it ended.
func sum(steps [][]FileChange) Net {
	var all []*FileChange
	at, left := map[string]*FileChange{}, map[string]*FileChange{}
	follow := func(path string, before *Version) *FileChange {
		file := at[path]
		if file == nil {
			file = &FileChange{From: path, Before: before}
			all = append(all, file)
		}
		delete(at, path)
		return file
	}
	for _, step := range steps {
		// The changes of a step happen at once, as when two files swap names.
		files := make([]*FileChange, len(step))
		for i, change := range step {
			if gone := left[change.Path]; gone != nil && change.Kind == FileAdded {
				files[i] = gone
				delete(left, change.Path)
			} else {
				files[i] = follow(cmp.Or(change.From, change.Path), change.Before)
			}
		}
		for i, change := range step {
			file := files[i]
			file.Path, file.After, file.Uncertain = change.Path, change.After, file.Uncertain || change.Uncertain
			if change.After != nil {
				at[file.Path] = file
			} else {
				file.Path = file.From
				left[file.Path] = file
			}
		}
	}
	return list(all)
}

func list(all []*FileChange) Net {
	var net Net
	holders := map[string]bool{}
	for _, file := range all {
		if file.Kind = kindOf(file); file.Kind == "" {
			continue
		}
		for _, path := range []string{file.Path, file.From} {
			for dir := Parent(path); dir != "" && !holders[dir]; dir = Parent(dir) {
				holders[dir] = true
			}
		}
		if file.Kind != FileMoved {
			file.From = ""
		}
		net.Files = append(net.Files, *file)
	}
	net.Files = slices.DeleteFunc(net.Files, func(file FileChange) bool { return file.Dir() && holders[file.Path] })
	slices.SortStableFunc(net.Files, func(a, b FileChange) int {
		return cmp.Or(cmp.Compare(Parent(a.Path), Parent(b.Path)), cmp.Compare(a.Path, b.Path))
	})
	for _, file := range net.Files {
		if file.Kind == FileDeleted && !file.Dir() {
			net.Deleted++
		}
	}
	return net
}

// kindOf returns nothing for a file that is as it was.
func kindOf(file *FileChange) ChangeKind {
	switch {
	case file.Before == nil && file.After == nil:
		return ""
	case file.Before == nil:
		return FileAdded
	case file.After == nil:
		return FileDeleted
	case file.From != file.Path:
		return FileMoved
	case *file.Before == *file.After && (file.After.Dir || file.After.Content != ""):
		return ""
	}
	return FileChanged
}

// Parent returns the folder that holds a path, which is empty for the job's folder itself.
func Parent(path string) string {
	return path[:max(strings.LastIndexByte(path, '/'), 0)]
}
