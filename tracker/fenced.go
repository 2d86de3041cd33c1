package tracker

import (
	"slices"

	"tickmark/agent"
)

// Fenced is what programs inside the fence had beside the folder.
type Fenced struct {
	Ran bool `json:"ran"`
	// Sites lists those that they reached, and Folders what else they could read.
	Sites     []string `json:"sites"`
	Folders   []string `json:"folders"`
	Installed bool     `json:"installed"`
}

// Reached adds to what a task's fenced programs had.
type Reached struct {
	Owner  Key    `json:"owner"`
	Fenced Fenced `json:"fenced"`
}

func (Reached) Kind() string { return "reached" }

func (f Fenced) plus(more Fenced) Fenced {
	return Fenced{f.Ran || more.Ran, union(f.Sites, more.Sites), union(f.Folders, more.Folders), f.Installed || more.Installed}
}

func (t *Tracker) reached(e Reached) {
	receipt := t.editReceipt(e.Owner)
	receipt.Fenced, t.job.All.Fenced = receipt.Fenced.plus(e.Fenced), t.job.All.Fenced.plus(e.Fenced)
}

// StayedInside reports whether programs ran, and nothing of the work went beyond the folder.
func (c *Changes) StayedInside() bool {
	f := c.Fenced
	return f.Ran && !f.Installed && !c.RanProgram && len(f.Sites)+len(f.Folders)+len(c.Elsewhere)+len(c.Connectors) == 0
}

// Made returns those of some paths at which the job added what is there, where nobody else has had a hand.
func (j *Job) Made(paths []string) []string {
	made := map[string]bool{}
	for _, path := range paths {
		made[path] = false
	}
	for _, batch := range j.All.Batches {
		for _, file := range batch.Files {
			if _, asked := made[file.Path]; asked && file.Kind != FileChanged {
				made[file.Path] = file.Kind == FileAdded && file.Fate == Stands && batch.Owner != 0
			}
		}
	}
	for _, batch := range j.Foreign.Batches {
		for _, file := range batch.Files {
			delete(made, file.Path)
		}
	}
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !made[path] })
}

// Steering lists the files that the job has changed which steer later jobs: instructions, skills, what hooks
// run, and Claude's own memory.
func (j *Job) Steering() (paths []string) {
	for _, file := range j.All.Net().Files {
		steers := func(path string) bool { return agent.Steers(path) || slices.Contains(j.Fencing.Scripts, path) }
		if file.Fate == Stands && !file.Dir() && (steers(file.Path) || file.From != "" && steers(file.From)) {
			paths = append(paths, file.Path)
		}
	}
	for _, path := range j.All.Elsewhere {
		if agent.IsMemory(path) {
			paths = append(paths, path)
		}
	}
	return paths
}
