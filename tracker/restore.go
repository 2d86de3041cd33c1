package tracker

import (
	"cmp"
	"slices"
	"time"

	"tickmark/tracker/paths"
)

// GoingBack announces a restore. If no WentBack follows, the restore was interrupted.
type GoingBack struct {
	Reach Reach `json:"reach"`
	// Task and Request are those of its target.
	Task    Key `json:"task"`
	Request int `json:"request"`
	// Tasks are those that it undoes, and Outdated the later ones that stay and may rest on their work.
	Tasks    []Key   `json:"tasks"`
	Outdated []Key   `json:"outdated"`
	Taken    []Taken `json:"taken"`
	// Kept counts the files that it leaves as they are, though they are within its reach.
	Kept int `json:"kept"`
}

// Taken names a change that a restore takes back.
type Taken struct {
	Step int    `json:"step"`
	Path string `json:"path"`
	// By is the path of the restore's own change that does it. There is none if nothing has to be done.
	By   string `json:"by"`
	Moot bool   `json:"moot"`

	// was is its fate until then, to which a reversal returns.
	was Fate
}

// WentBack ends a restore.
type WentBack struct {
	Reach Reach `json:"reach"`
	// Step is the restore's own step. Going back to before it undoes the restore.
	Step int `json:"step"`
	// Tasks are those that it undid or, for a Reversal, that stand again.
	Tasks []Key        `json:"tasks"`
	Files []FileChange `json:"files"`
	// ShortOf is the reach that it set out for, if some files could not be put back.
	ShortOf Reach `json:"shortOf"`
	// Discarded is what it removed or replaced that may be the person's.
	Discarded Discarded `json:"discarded"`
}

// Discarded says where the files went that a restore removed or replaced. They are in the checkpoints too.
type Discarded struct {
	Files int `json:"files"`
	// Folder is the name of their folder in the Bin or, if the Bin did not take it, its path. It is
	// empty if there was no room for one.
	Folder string `json:"folder"`
	InBin  bool   `json:"inBin"`
}

func (GoingBack) Kind() string { return "goingBack" }
func (WentBack) Kind() string  { return "wentBack" }

// Restore is a restore that has ended.
type Restore struct {
	WentBack
	// Intent is what it set out to do, but its Taken holds only what it achieved.
	Intent GoingBack
	At     time.Time
	// Logged is how long the job's Log was at the time.
	Logged   int
	Reversed bool
}

// Aim returns the reach that it set out for.
func (r Restore) Aim() Reach { return cmp.Or(r.ShortOf, r.Reach) }

// Reverses reports whether it set out to take back the restore before it.
func (r Restore) Reverses() bool { return r.Aim() == Reversal }

// Claims reports whether it brought back chosen files, which are the person's from then on.
func (r Restore) Claims() bool { return r.Intent.Reach == SomeFiles && !r.Reversed }

// achieved returns those of the intended changes that it has dealt with.
func (r Restore) achieved() []Taken {
	touched := map[string]bool{}
	for _, file := range r.Files {
		touched[paths.Spelt(file.Path)], touched[paths.Spelt(file.From)] = true, true
	}
	touched[""] = r.ShortOf == ""
	return slices.DeleteFunc(slices.Clone(r.Intent.Taken), func(taken Taken) bool { return !touched[paths.Spelt(taken.By)] })
}

func (r Restore) fates() fates {
	all := fates{}
	for _, taken := range r.Intent.Taken {
		fate := TakenBack
		if r.Reverses() {
			fate = taken.was
		} else if taken.Moot {
			fate = Moot
		}
		if all[taken.Step] == nil {
			all[taken.Step] = map[string]Fate{}
		}
		all[taken.Step][paths.Spelt(taken.Path)] = fate
	}
	return all
}

// changingFate drops the changes that already have the fate that a restore gives them, and notes the others' present one.
func (c *Changes) changingFate(taken []Taken) []Taken {
	undone := map[Taken]Fate{}
	for _, batch := range c.Batches {
		for _, file := range batch.Files {
			if file.Fate != Stands {
				undone[Taken{Step: batch.Step, Path: paths.Spelt(file.Path)}] = file.Fate
			}
		}
	}
	for i, change := range taken {
		taken[i].was = undone[Taken{Step: change.Step, Path: paths.Spelt(change.Path)}]
	}
	return slices.DeleteFunc(taken, func(change Taken) bool { return change.was == TakenBack || change.was == Moot && change.Moot })
}

// leadingTo works out which changes some restored files took back, which a history of format 1 does not say.
func (c *Changes) leadingTo(restored []FileChange) (taken []Taken) {
	seeking := map[string]FileChange{}
	for _, file := range restored {
		seeking[cmp.Or(file.From, file.Path)] = file
	}
	for _, batch := range slices.Backward(c.Batches) {
		for _, change := range batch.Files {
			goal, sought := seeking[change.Path]
			if !sought || batch.Owner == 0 || change.Fate != Stands {
				continue
			}
			taken = append(taken, Taken{Step: batch.Step, Path: change.Path, By: goal.Path})
			delete(seeking, change.Path)
			was := cmp.Or(change.From, change.Path)
			if was != goal.Path || *cmp.Or(change.Before, &Version{}) != *cmp.Or(goal.After, &Version{}) {
				seeking[was] = goal
			}
		}
	}
	return taken
}

// Reversible returns the last restore, if nothing that the job did has followed it. Its Step is that
// of its first try, and a reversal that fell short leaves it still to be reversed.
func (j *Job) Reversible() (Restore, bool) {
	first, at := j.reversible()
	if at < 0 {
		return Restore{}, false
	}
	last := j.Restores[at]
	for _, try := range slices.Backward(j.Restores[first:at]) {
		last.Step, last.Intent.Taken = try.Step, slices.Concat(last.Intent.Taken, try.Intent.Taken)
	}
	return last, last.Reach != Reversal && (last.Step == 0 || last.Step > j.FreedSteps)
}

// reversible returns the places of that restore's first and last tries, or -1.
func (j *Job) reversible() (first, last int) {
	// Claude has done nothing since the restores that it has not been told of.
	oldest := len(j.Restores) - j.Untold
	last = len(j.Restores) - 1
	if last < 0 || j.Untold == 0 && (j.Restores[last].Step == 0 || j.Restores[last].Step != j.All.LastStep) {
		return -1, -1
	}
	for last > oldest && j.Restores[last].ShortOf == Reversal {
		last--
	}
	for first = last; first > oldest && j.Restores[first-1].retriedBy(j.Restores[last]); {
		first--
	}
	return first, last
}

func (r Restore) retriedBy(next Restore) bool {
	return r.ShortOf == next.Aim() && r.Intent.Task == next.Intent.Task && r.Intent.Request == next.Intent.Request
}

// Fresh returns the restores since Claude was last told of any, short of those that cancel out.
func (j *Job) Fresh() []Restore {
	return without(j.Restores[len(j.Restores)-j.Untold:], func(r Restore) bool { return r.Reversed || r.Reverses() })
}
