package checkpoint

import (
	"context"
	"fmt"
	"slices"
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

// The obstacles. Up to WouldBeLost they make a conflict, which can still be taken.
const (
	ChangedLater   Obstacle = iota + 1 // Other work of the job's changed it afterwards.
	BroughtBack                        // The person brought it back.
	MovedOutside                       // Someone else moved it.
	ChangedOutside                     // Someone else changed it, or the folder that it needs.
	AfterCrash                         // The change may have been made long after the job had died.
	MovedIn                            // It came from outside the folder, where it no longer is.
	Locked                             // A word processor or the like has marked it as open.
	WouldBeLost                        // What is there now is not saved, so taking the item cannot be undone.
	NotSaved                           // It lies in a gap.
	NoLongerKept                       // Its content was dropped or is damaged.
	InUse                              // Another program has it open for writing.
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
	Unavailable bool // It cannot be done.
	Why         Obstacle
	Doubted     int // The step in which the person may have made the change, if there is one.
	Now, Target *Version

	implied bool // It is a folder that only comes back for the sake of what it holds.
	merged  bool // It is a move that keeps what later moves did.
}

// Plan is what going back would do.
type Plan struct {
	Items   []Item // In order of path.
	Threads []Thread

	basis *basis
}

// Preview works out how to take back some changes and keep the others. It records no step and writes
// nothing to the folder.
func (j *Journal) Preview(ctx context.Context, s Selection) (*Plan, error) {
	from := s.From
	s.Only = slices.Clone(s.Only)
	for i, path := range s.Only {
		var err error
		if s.Only[i], err = relative(j.folder.place, path); err != nil {
			return nil, err
		}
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
		records := l.records
		if j.state != nil {
			var since []delta
			if since, now, err = j.difference(ctx, now); err != nil {
				return err
			} else if len(since) > 0 {
				records = append(records, record{number: sum.steps + 1, deltas: since})
			} else {
				j.state = now // It is the same, and shares its nodes with the index.
			}
		}
		b := &basis{l, j.state, now, j.folder.key, j.folder.catalog}
		if plan = s.Earlier; !plan.stands(b, s.InUse) {
			plan = newPlanner(records, s, now, b.catalog).plan()
			plan.basis = b
		}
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
		return []delta{{it.From, Restore, it.Now, nothing}, {it.Path, Restore, nothing, it.Target}}
	}
	return []delta{{it.Path, Restore, it.Now, it.Target}}
}
