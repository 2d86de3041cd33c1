package checkpoint

import (
	"context"
	"errors"
	"fmt"
	"slices"
)

// Capture records what has changed since the job's last capture, and returns it
// as a step. When it returns, all that it saw is durable. A journal's first
// capture looks at the whole folder and only sets the baseline.
//
// With paths, which are relative to the folder or absolute, it looks only at
// those, at any folder above them that has appeared or gone, and at the places
// in the folder that they reach through links. The judge sets the Author of each
// change; if it is nil, all are Outside.
//
// If it fails or is cancelled it records nothing, and the next capture finds the
// same changes.
func (j *Journal) Capture(ctx context.Context, judge func([]Change), paths ...string) (step Step, err error) {
	if paths, err = withTargets(j.folder.place, paths); err != nil {
		return Step{}, err
	}
	if slices.Contains(paths, "") {
		paths = nil
	}
	return j.lockAndCapture(ctx, judge, observation{paths: paths, doubting: paths != nil})
}

// Begin is a Capture of the whole folder with no judge, but a first one does not wait for a large copy.
// The files stay pending until a capture names them, they change, or [Folder.Save] has copied them.
func (j *Journal) Begin(ctx context.Context) (Step, error) {
	return j.lockAndCapture(ctx, nil, observation{hurried: true})
}

func (j *Journal) lockAndCapture(ctx context.Context, judge func([]Change), o observation) (step Step, err error) {
	err = j.locked(ctx, func() error {
		l, err := j.resume()
		if err == nil {
			step, err = j.capture(ctx, l, judge, o)
		}
		return err
	})
	return step, err
}

// errNoBaseline is damage that leaves the steps themselves usable.
var errNoBaseline = fmt.Errorf("the job's first checkpoint: %w", ErrDamaged)

// resume brings the job's state up to date with its file, which another process
// may have added to.
func (j *Journal) resume() (ledger, error) {
	l, err := j.latest()
	if err != nil {
		return l, err
	}
	if j.of != l.header {
		j.state, j.applied, j.of = nil, 0, l.header
	}
	if at := summarize(l.records).baseline; at >= j.applied {
		root, err := j.folder.catalog.loadTree(l.records[at].root)
		if j.state = nil; lost(err) {
			return l, errNoBaseline
		} else if err != nil {
			return l, err
		}
		j.state, j.applied = root, at
	}
	var p patch
	for _, r := range l.records[j.applied:] {
		for _, d := range r.deltas {
			p.set(d.path, d.after)
		}
	}
	j.state, j.applied = p.apply(j.state), len(l.records)
	return l, nil
}

// resumeAnyway is resume for going back, which needs only the steps.
func (j *Journal) resumeAnyway() (ledger, error) {
	l, err := j.resume()
	if errors.Is(err, errNoBaseline) {
		return l, nil
	}
	return l, err
}

// capture is Capture for a caller that holds the locks and has resumed.
func (j *Journal) capture(ctx context.Context, l ledger, judge func([]Change), o observation) (Step, error) {
	f, sum := j.folder, summarize(l.records)
	rebase := j.state == nil || sum.released
	if rebase {
		o.paths, o.doubting = nil, false
	}
	o.prior, o.first, o.hurried = j.state, sum.baseline < 0, o.hurried && j.state == nil
	root, err := f.observe(ctx, o)
	if err != nil {
		return Step{}, err
	}
	var records []record
	var step Step
	if j.state != nil {
		var deltas []delta
		if deltas, root, err = j.difference(ctx, root); err != nil {
			return Step{}, err
		}
		excuseJoined(f.place, j.state, deltas)
		if all := len(deltas); o.paths == nil {
			// A new baseline says in less room that pending files have been copied.
			deltas = slices.DeleteFunc(deltas, func(d delta) bool { return d.author == nobody && d.before.Unsaved == GapPending })
			rebase = rebase || len(deltas) < all
		}
		if err := j.attribute(deltas, o.restored, judge); err != nil {
			return Step{}, err
		}
		if step.Changes = changes(deltas); len(step.Changes) > 0 {
			step.Number = sum.steps + 1
		}
		if len(deltas) > 0 || sum.folder != f.key {
			records = append(records, record{kind: recordStep, folder: f.key, number: step.Number, deltas: deltas})
		}
	}
	if rebase {
		top, err := f.catalog.saveTree(root)
		if err != nil {
			return Step{}, err
		}
		records = append(records, record{kind: recordBaseline, folder: f.key, root: top})
	}
	if err := ctx.Err(); err != nil {
		return Step{}, err
	}
	if len(records) > 0 {
		j.mu.Lock()
		defer j.mu.Unlock()
		if err := j.ledger.add(records...); err != nil {
			return Step{}, err
		}
		j.applied, j.of = len(j.ledger.records), j.ledger.header
	}
	if j.state = root; o.first {
		_ = removeFile(f.store.pickedPath(indexName(f.key))) // At worst the index goes, and the next save is slower.
	}
	return step, nil
}
