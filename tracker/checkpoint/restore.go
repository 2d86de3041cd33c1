package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"tickmark/tracker/paths"

	"golang.org/x/sync/errgroup"
)

const ownerAll fs.FileMode = 0o700

// operation is a change to make, and what is at its source now.
type operation struct {
	Change
	now *Version
}

// restorer writes to a folder. It goes through root, so nothing leaves the
// folder, and only into real folders, so nothing goes through a link within it.
type restorer struct {
	ctx     context.Context
	root    roots
	catalog *catalog
	now     *node
	token   string
	made    map[string]bool      // The folders that it has made.
	respelt map[string]bool      // The folders that were to be removed and were renamed instead.
	leaving map[string]operation // The folders to remove, by folded path.

	mu     sync.Mutex
	failed map[string]error
	moved  map[string]*node
}

// restore does whatever part of in is not done yet. Each path is at every
// moment as it was or as it will be, except between a file and a folder. It returns the files that it only
// renamed, by their new paths, and what failed.
func restore(ctx context.Context, place paths.Folders, c *catalog, now *node, in intent) (map[string]*node, []Failure, error) {
	root, err := openRoots(place)
	if err != nil {
		return nil, nil, err
	}
	defer root.close()
	r := &restorer{
		ctx: ctx, root: root, catalog: c, now: now, token: in.token, failed: map[string]error{}, moved: map[string]*node{},
		made: map[string]bool{}, respelt: map[string]bool{}, leaving: map[string]operation{},
	}
	ops := r.remaining(changes(in.deltas))

	// Folders come first and go last, so that files can move between them.
	for _, op := range ops {
		r.try(op, op.now.Type == Dir || op.After.Type == Dir, r.openFolder)
	}
	var movers sync.WaitGroup
	for some := range slices.Chunk(ops, max(1000, len(ops)/workers()+1)) {
		movers.Go(func() {
			for _, op := range some {
				r.try(op, op.Kind == Moved, r.move)
			}
		})
	}
	movers.Wait()
	for _, op := range slices.Backward(ops) {
		r.try(op, op.After.Type == None || op.now.Type == Dir && op.After.Type != Dir, r.remove)
	}
	var group errgroup.Group
	group.SetLimit(8) // Each waits for a sync, so more than there are cores.
	for _, op := range ops {
		if op.Kind != Moved && (op.After.Type == File || op.After.Type == Link) {
			group.Go(func() error {
				r.try(op, true, r.write)
				return nil
			})
		}
	}
	_ = group.Wait()
	r.syncFolders(ops)
	for _, op := range slices.Backward(ops) {
		r.fail(op.Path, r.closeFolder(op))
	}

	var failures []Failure
	for path, err := range r.failed {
		failures = append(failures, Failure{path, err})
	}
	slices.SortFunc(failures, func(a, b Failure) int { return strings.Compare(a.Path, b.Path) })
	return r.moved, failures, ctx.Err()
}

// remaining leaves out what is done, and fails what someone has changed meanwhile.
func (r *restorer) remaining(all []Change) []operation {
	ops := make([]operation, 0, len(all))
	for _, c := range all {
		op := operation{c, r.now.find(c.Path).version()}
		if c.Kind == Moved {
			switch source := r.now.find(c.From).version(); {
			case op.now.Type == None && alike(source, c.Before):
				op.now = source
			case alike(op.now, c.After) && source.Type == None:
				op.Kind = Changed
			case alike(op.now, c.After) && alike(source, c.Before) && r.root.apart(c.From, c.Path):
				ops = append(ops, sourceOf(c, source))
				continue
			default:
				r.fail(c.Path, ErrChanged)
				continue
			}
		}
		switch {
		case !onTheWay(c.Before, c.After, op.now):
			r.fail(c.Path, ErrChanged)
		case op.Kind == Moved || c.After.Type == Dir || differs(op.now, c.After):
			if ops = append(ops, op); op.now.Type == Dir && c.After.Type == None {
				r.leaving[folded(c.Path)] = op
			}
		}
	}
	return ops
}

// try does one stage of an operation, if it applies and no earlier stage failed.
func (r *restorer) try(op operation, applies bool, stage func(operation) error) {
	if !applies || r.ctx.Err() != nil {
		return
	}
	r.mu.Lock()
	failed := r.failed[op.Path] != nil
	r.mu.Unlock()
	switch dir := parent(op.Path); {
	case failed:
	case !r.made[dir] && !r.now.find(dir).version().savedDir():
		r.fail(op.Path, ErrInTheWay)
	default:
		r.fail(op.Path, stage(op))
	}
}

func (r *restorer) fail(path string, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if err != nil && r.failed[path] == nil {
		r.failed[path] = err
	}
}

// expect looks once more, at the last moment, that path is as the scan saw it.
func (r *restorer) expect(path string, want *Version) error {
	found, err := statPath(r.root.Abs(path))
	if err != nil && !gone(err) {
		return err
	}
	if found.Type != want.Type || found.Type == File && (found.Size != want.Size || !found.ModTime.Equal(want.ModTime)) {
		return ErrChanged
	}
	return nil
}

// spells reports whether a path at which the scan found nothing leads to what it found at another spelling, as on a
// disk that ignores case. Some such disks give each spelling an inode of its own, so those cannot tell.
func (r *restorer) spells(path, listed string, found *Version) bool {
	return folded(path) == folded(listed) && r.expect(path, found) == nil
}

// openFolder makes a folder if need be, and lets its owner write in it.
func (r *restorer) openFolder(op operation) error {
	name := op.Path
	if op.now.Type == Dir {
		if op.now.Mode&ownerAll == ownerAll {
			return nil
		}
		return r.root.chmod(name, op.now.Mode|ownerAll)
	}
	if op.now.Type != None {
		if err := r.remove(op); err != nil {
			return err
		}
	}
	root, local := r.root.at(name)
	err := root.Mkdir(local, ownerAll)
	if other, ok := r.leaving[folded(op.Path)]; err != nil && ok && r.spells(op.Path, other.Path, other.now) {
		r.respelt[other.Path] = true
		err = r.root.respell(other.Path, name)
	} else if errors.Is(err, fs.ErrExist) {
		// It is there under another spelling, which stays because of what it holds.
		err = r.expect(op.Path, &Version{Type: Dir})
	}
	r.made[op.Path] = err == nil
	return err
}

// closeFolder gives a folder its mode at last, or its old one if it could not be removed.
func (r *restorer) closeFolder(op operation) error {
	name := op.Path
	switch {
	case op.After.Type == Dir && (op.now.Type == Dir || r.made[op.Path]):
		want := *op.After
		if op.Before.Type == Dir {
			want.ModTime = zeroTime
		}
		return r.retouch(name, op.now, &want)
	case op.now.Type == Dir && op.now.Mode&ownerAll != ownerAll && r.expect(op.Path, op.now) == nil:
		return r.root.chmod(name, op.now.Mode)
	}
	return nil
}

func (r *restorer) move(op operation) error {
	if err := r.expect(op.From, op.now); err != nil {
		return err
	}
	if err := r.expect(op.Path, nothing); err != nil && !r.spells(op.Path, op.From, op.now) {
		return err
	}
	if err := r.root.rename(op.From, op.Path); err != nil && r.root.apart(op.From, op.Path) {
		return r.carry(op)
	} else if err != nil {
		return err
	}
	if differs(op.now, op.After) {
		return r.retouch(op.Path, op.now, op.After)
	}
	was := r.now.find(op.From)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.moved[op.Path] = was
	return nil
}

// carry moves a file between two disks. It is in its new place before it leaves the old.
func (r *restorer) carry(op operation) error {
	if err := r.write(operation{op.Change, nothing}); err != nil {
		return err
	}
	if err := syncDir(r.root.openFile, parent(op.Path)); err != nil {
		return err
	}
	return r.remove(sourceOf(op.Change, op.now))
}

// sourceOf returns the second half of a move between two disks.
func sourceOf(move Change, now *Version) operation {
	return operation{Change{Path: move.From, Kind: Deleted, Before: move.Before, After: nothing}, now}
}

// remove never removes a folder that still holds anything.
func (r *restorer) remove(op operation) error {
	if r.respelt[op.Path] {
		return nil
	}
	if err := r.expect(op.Path, op.now); err != nil {
		return err
	}
	err := r.root.remove(op.Path)
	if errors.Is(err, fs.ErrExist) {
		return ErrInTheWay
	}
	return err
}

// syncFolders makes the new names durable before the restore is recorded as done.
// A folder that cannot be opened has been removed, or has had its failure already.
func (r *restorer) syncFolders(ops []operation) {
	dirs := map[string]bool{}
	for _, op := range ops {
		if dirs[parent(op.Path)] = true; op.Kind == Moved {
			dirs[parent(op.From)] = true
		}
	}
	for dir := range dirs {
		if r.expect(dir, &Version{Type: Dir}) == nil {
			_ = syncDir(r.root.openFile, dir)
		}
	}
}
