package tracker

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"time"

	"tickmark/tracker/paths"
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
	// Fate follows from the restores.
	Fate Fate `json:"-"`
}

// Fate is whether a change has been undone.
type Fate uint8

// The fates.
const (
	Stands Fate = iota
	// Moot was to be taken back, but other changes had left nothing of it. It counts again if they are undone.
	Moot
	TakenBack
)

// Batch is one owner's changes in one step. A restore's have no owner.
type Batch struct {
	Step    int
	Owner   Key
	Request int
	Since   time.Time
	Files   []FileChange
}

// Stands reports whether it is the job's own work, and some of that has not been undone.
func (b Batch) Stands() bool {
	return b.Owner != 0 && slices.ContainsFunc(b.Files, func(file FileChange) bool { return file.Fate == Stands })
}

// Version is one state of a file.
type Version struct {
	Dir  bool   `json:"dir"`
	Size int64  `json:"size"`
	Mode uint32 `json:"mode"`
	// Content names the saved copy, if there is one.
	Content string `json:"content"`
}

// LinkPrefix starts the Content of a symbolic link, which goes on with its target.
const LinkPrefix = "-> "

// Link reports whether it is a symbolic link.
func (v *Version) Link() bool { return strings.HasPrefix(v.Content, LinkPrefix) }

// Dir reports whether the change is to a folder.
func (c FileChange) Dir() bool {
	return (c.Before == nil || c.Before.Dir) && (c.After == nil || c.After.Dir)
}

// Changes is what some work did to files.
type Changes struct {
	// FirstStep and LastStep bound the steps that changed something.
	FirstStep, LastStep int
	// Elsewhere lists files outside the folder that a call named. They cannot be put back.
	Elsewhere []string
	// RanProgram is set if one ran with no fence, and Fenced says how far those inside it got.
	RanProgram bool
	Fenced     Fenced
	// Connectors lists the connected tools that were used. What they sent cannot be recalled.
	Connectors []string

	// Batches is in order of step.
	Batches []Batch
	net     func() Net
	// standing returns the paths at which some change has not been undone.
	standing func() map[string]bool
}

// Net is the sum of many changes.
type Net struct {
	// Files is sorted by folder. It lists a folder only if nothing inside it is listed.
	Files []FileChange
	// Undone counts the files whose changes no longer stand, and Deleted those that stay deleted.
	Undone, Deleted int
}

// Standing counts the files whose changes have not been undone.
func (n Net) Standing() int { return len(n.Files) - n.Undone }

// Net returns the sum of the changes, in which a file that came and went does not appear.
func (c *Changes) Net() Net {
	if c.net == nil {
		return Net{}
	}
	return c.net()
}

// Any reports whether any step changed a file.
func (c *Changes) Any() bool { return len(c.Batches) > 0 }

func (c *Changes) add(batch Batch) {
	if len(batch.Files) > 0 {
		c.FirstStep, c.LastStep = cmp.Or(c.FirstStep, batch.Step), max(c.LastStep, batch.Step)
		c.set(append(c.Batches, batch))
	}
}

// set leaves the sums until they are wanted, so that replaying a long job stays linear.
func (c *Changes) set(batches []Batch) {
	c.Batches, c.net = batches, sync.OnceValue(func() Net { return sum(batches) })
	c.standing = sync.OnceValue(func() map[string]bool { return standingPaths(batches) })
}

func standingPaths(batches []Batch) map[string]bool {
	standing := map[string]bool{}
	for _, batch := range batches {
		for _, file := range batch.Files {
			if file.Fate == Stands {
				standing[file.Path], standing[cmp.Or(file.From, file.Path)] = true, true
			}
		}
	}
	return standing
}

// replaceBatches takes another's changes in the folder, and keeps its own record of what went beyond it.
func (c *Changes) replaceBatches(other Changes) {
	c.FirstStep, c.LastStep = other.FirstStep, other.LastStep
	c.set(other.Batches)
}

// fates holds the new fates of some changes, by step and path.
type fates map[int]map[string]Fate

// setFates gives changes their fates, in copies, and reports whether it holds any of them.
func (c *Changes) setFates(fates fates) (held bool) {
	batches := c.Batches
	for i, batch := range c.Batches {
		if fates[batch.Step] == nil || batch.Owner == 0 {
			continue
		}
		files, found := slices.Clone(batch.Files), false
		for n, file := range files {
			if fate, ok := fates[batch.Step][paths.Spelt(file.Path)]; ok {
				files[n].Fate, found = fate, true
			}
		}
		if found && !held {
			batches, held = slices.Clone(batches), true
		}
		if found {
			batches[i].Files = files
		}
	}
	if held {
		c.set(batches)
	}
	return held
}
