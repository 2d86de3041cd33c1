package checkpoint

import (
	"context"
	"fmt"
)

// Action is what going back does to a path.
type Action uint8

// The actions of a plan.
const (
	PutBack  Action = iota + 1 // Bring back what was deleted.
	Revert                     // Replace what is there with what was.
	Remove                     // Remove what was added.
	MoveBack                   // Move a file from From, where it is now, to Path.
)

// Obstacle says why an item is a conflict or unavailable.
type Obstacle uint8

// The obstacles. With the first two the item can still be taken.
const (
	ChangedOutside Obstacle = iota + 1 // Someone else changed it, or the folder that it needs.
	WouldBeLost                        // What is there now is not saved, so taking the item cannot be undone.
	NotSaved                           // It lies in a gap.
	NoLongerKept                       // Its content was dropped or is damaged.
	HoldsOthers                        // It is a folder that holds something which stays.
	NoPlace                            // A file is going back to where its folder was.
)

// Item is one line of a plan.
type Item struct {
	Path        string
	From        string
	Action      Action
	Dir         bool // It is a folder that is put back, reverted to or removed.
	Conflict    bool // It is left as it is unless the person chooses otherwise.
	Uncertain   bool // The change to undo may have been the person's.
	Unavailable bool // It cannot be done.
	Why         Obstacle
	Now, Target Version
}

// Plan is what going back would do, in order of path.
type Plan struct{ Items []Item }

// Preview works out how to go back to before step from. With only, it keeps to
// those paths and what lies below them, the other halves of their moves, and the
// folders that they need. It records no step and writes nothing to the folder.
func (j *Journal) Preview(ctx context.Context, from int, only ...string) (*Plan, error) {
	chosen := map[string]bool{}
	for _, path := range only {
		rel, err := relative(j.folder.path, path)
		if err != nil {
			return nil, err
		}
		chosen[rel] = true
	}
	var plan *Plan
	err := j.locked(ctx, func() error {
		l, err := j.resumeAnyway()
		if err != nil {
			return err
		}
		sum := summarize(l.records)
		if sum.dropped > 0 && from <= sum.dropped {
			return fmt.Errorf("step %d: %w", max(from, 1), ErrDropped)
		}
		if from > sum.steps || sum.steps == 0 {
			plan = &Plan{}
			return nil
		}
		now, err := j.folder.observe(ctx, observation{prior: j.state})
		if err != nil {
			return err
		}
		plan = newPlanner(l.records, from, now, j.folder.catalog).plan(chosen)
		return nil
	})
	return plan, err
}

// hinder notes an obstacle. The first that makes the item unavailable stays its reason.
func (it *Item) hinder(why Obstacle) {
	if why == 0 {
		return
	}
	if !it.Unavailable {
		it.Why = max(it.Why, why)
	}
	it.Conflict = it.Conflict || why <= WouldBeLost || why == HoldsOthers
	it.Unavailable = it.Unavailable || why > WouldBeLost
}

// deltas returns what the item does to each of its paths.
func (it *Item) deltas() []delta {
	if it.Action == MoveBack {
		return []delta{{it.From, Restore, it.Now, Version{}}, {it.Path, Restore, Version{}, it.Target}}
	}
	return []delta{{it.Path, Restore, it.Now, it.Target}}
}
