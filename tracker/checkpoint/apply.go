package checkpoint

import (
	"context"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// Failure is a path that could not be put back. A new preview offers it again.
type Failure struct {
	Path string
	Err  error
}

// Result is what a restore did.
type Result struct {
	Step   Step // Going back to before it undoes the restore.
	Failed []Failure
	// Discarded holds the changes that took away bytes which may be the person's and are not in the folder.
	Discarded []Change
}

// Apply carries out the items of p that [Plan.Taken] gives for take. The present is captured first, as
// Outside, and an item whose path has changed since the preview fails with ErrChanged while the others
// go ahead.
//
// If it is cancelled or fails midway, the restore is left interrupted.
func (j *Journal) Apply(ctx context.Context, p *Plan, take func(Item) bool) (result Result, err error) {
	s := j.folder.store
	err = j.locked(ctx, func() error {
		if _, err := os.Lstat(s.jobPath(j.job, intentSuffix)); err == nil {
			return ErrInterrupted
		}
		if _, err := j.captureAll(ctx, observation{}); err != nil {
			return err
		}
		deltas, stale := choose(p, take, j.state)
		if len(deltas) > 0 {
			in := intent{rand.Text()[:10], withLockedFolders(deltas, j.state)}
			if err := s.writeIntent(j.job, in); err != nil {
				return err
			}
			result, err = j.carryOut(ctx, in)
		}
		result.Failed = append(result.Failed, stale...)
		slices.SortFunc(result.Failed, func(a, b Failure) int { return strings.Compare(a.Path, b.Path) })
		return err
	})
	return result, err
}

// Finish completes an interrupted restore. Without one it does nothing.
func (j *Journal) Finish(ctx context.Context) (Result, error) { return j.settle(ctx, false) }

// Revert puts back what an interrupted restore had changed. Without one it does nothing.
func (j *Journal) Revert(ctx context.Context) (Result, error) { return j.settle(ctx, true) }

func (j *Journal) settle(ctx context.Context, reverse bool) (result Result, err error) {
	f := j.folder
	err = j.locked(ctx, func() error {
		in, err := f.store.readIntent(j.job)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			return nil
		case errors.Is(err, ErrDamaged):
			// It can be neither finished nor reverted, and must not bar a new restore.
			return errors.Join(err, removeFile(f.store.jobPath(j.job, intentSuffix)))
		case err != nil:
			return err
		case reverse:
			in = in.reversed()
		}
		removeTemporaries(f.place, in)
		// What the restore had done is left for the closing capture, so that the
		// whole of it is one step. Only the person's work is recorded first.
		l, err := j.resumeAnyway()
		if err != nil {
			return err
		}
		if err := j.captureOthers(ctx, l, in); err != nil {
			return err
		}
		result, err = j.carryOut(ctx, in)
		return err
	})
	return result, err
}

// captureOthers records the changes that lie apart from the paths of in.
func (j *Journal) captureOthers(ctx context.Context, l ledger, in intent) error {
	now, err := j.folder.observe(ctx, observation{prior: j.state})
	if err != nil || j.state == nil {
		return err
	}
	touched := map[string]bool{}
	for _, d := range in.deltas {
		touched[d.path] = true
	}
	var others []string
	for _, d := range compare(j.state, now) {
		if !within(d.path, touched) {
			others = append(others, d.path)
		}
	}
	if len(others) > 0 {
		_, err = j.capture(ctx, l, nil, observation{paths: others})
	}
	return err
}

func (j *Journal) captureAll(ctx context.Context, o observation) (Step, error) {
	l, err := j.resumeAnyway()
	if err != nil {
		return Step{}, err
	}
	return j.capture(ctx, l, nil, o)
}

// carryOut writes to the folder, whose index is fresh, and records what came of it.
func (j *Journal) carryOut(ctx context.Context, in intent) (Result, error) {
	f := j.folder
	moved, failed, err := restore(ctx, f.place, f.catalog, f.index, in)
	if err != nil {
		return Result{}, err
	}
	step, err := j.captureAll(context.WithoutCancel(ctx), observation{restored: &in, moved: moved})
	if err == nil {
		err = removeFile(f.store.jobPath(j.job, intentSuffix))
	}
	return Result{step, failed, discarded(j.known(), step, j.state)}, err
}

// withLockedFolders adds the read-only folders that must be opened for a while,
// so that their modes are put right even after a crash.
func withLockedFolders(deltas []delta, now *node) []delta {
	listed := map[string]bool{"": true}
	for _, d := range deltas {
		listed[d.path] = true
	}
	for _, d := range deltas {
		if dir := parent(d.path); !listed[dir] {
			listed[dir] = true
			if v := now.find(dir).version(); v.savedDir() && v.Mode&ownerAll != ownerAll {
				deltas = append(deltas, delta{dir, Restore, v, v})
			}
		}
	}
	return deltas
}
