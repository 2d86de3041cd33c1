package tracker

import (
	"cmp"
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

// Changes is what some work did to files.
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
