package undo

import (
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
)

// roles holds the part that a job's changes play in going back. What it does not name is taken back.
type roles struct {
	changes  map[checkpoint.Ref]checkpoint.Role
	restores map[int]checkpoint.Role
}

func ref(step int, path string) checkpoint.Ref {
	return checkpoint.Ref{Step: step, Path: paths.Spelt(path)}
}

func rolesOf(job *tracker.Job, target tracker.Target, from int) roles {
	r := roles{map[checkpoint.Ref]checkpoint.Role{}, map[int]checkpoint.Role{}}
	if target.Reach == tracker.Reversal {
		return r
	}
	// Going back to a moment also takes back the restores that only concern what came after it. That is
	// exact, in whatever order those were made.
	rewinds := target.Reach == tracker.WholeJob || target.Reach == tracker.BeforeTask || target.Reach == tracker.BeforeRequest
	rewound := map[checkpoint.Ref]bool{}
	for _, restore := range job.Restores {
		switch {
		case restore.Claims():
			r.restores[restore.Step] = checkpoint.Claimed
		case !rewinds || slices.ContainsFunc(restore.Intent.Taken, func(taken tracker.Taken) bool { return taken.Step < from }):
			r.restores[restore.Step] = checkpoint.Void
		}
		for _, taken := range restore.Intent.Taken {
			rewound[ref(taken.Step, taken.Path)] = r.restores[restore.Step] == checkpoint.Take
		}
	}
	for _, batch := range job.All.Batches {
		if batch.Step < from || batch.Owner == 0 {
			continue
		}
		for _, file := range batch.Files {
			if change := ref(batch.Step, file.Path); file.Fate == tracker.TakenBack && !rewound[change] {
				r.changes[change] = checkpoint.Void
			} else if !target.Covers(batch) {
				r.changes[change] = checkpoint.Keep
			}
		}
	}
	return r
}

func (r roles) of(step int, change checkpoint.Change) checkpoint.Role {
	if change.Author == checkpoint.Restore {
		return r.restores[step]
	}
	return r.changes[ref(step, change.Path)]
}
