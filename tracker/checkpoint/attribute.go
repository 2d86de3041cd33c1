package checkpoint

import (
	"fmt"
	"slices"
	"strings"
)

// attribute fills in the authors. What an unfinished restore set out to do is its work, whichever capture
// comes upon it. If in is nil, that is read from the disk.
func (j *Journal) attribute(deltas []delta, in *intent, judge func([]Change)) error {
	if len(deltas) == 0 {
		return nil
	}
	if in == nil {
		stored, err := j.folder.store.readIntent(j.job)
		if in = &stored; err != nil && !lost(err) {
			return err
		}
	}
	open := changing(pointers(deltas))
	for _, plan := range in.deltas {
		if d := deltaAt(open, plan.path); d != nil && onTheWay(plan.before, plan.after, d.after) {
			d.author = Restore
		}
	}
	if open = slices.DeleteFunc(open, func(d *delta) bool { return d.author == Restore }); judge == nil || len(open) == 0 {
		return nil
	}
	found := changesAmong(open)
	judge(found)
	for _, c := range found {
		if c.Author > lastAuthor || c.Author == nobody {
			return fmt.Errorf("%d is not an author", c.Author)
		}
		if deltaAt(open, c.Path).author = c.Author; c.Kind == Moved {
			deltaAt(open, c.From).author = c.Author
		}
	}
	return nil
}

// deltaAt returns the one of some sorted deltas that is of a path, or nil.
func deltaAt(sorted []*delta, path string) *delta {
	if at, ok := slices.BinarySearchFunc(sorted, path, func(d *delta, path string) int { return strings.Compare(d.path, path) }); ok {
		return sorted[at]
	}
	return nil
}
