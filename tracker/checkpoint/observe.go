package checkpoint

import (
	"cmp"
	"context"
	"math"
)

// observation says what to look at, and for whom.
type observation struct {
	prior *node    // The job's last state, if there is a job.
	paths []string // If not nil, only these are looked at, and the rest is taken from prior.
	// first is set before a job has begun, when a folder that does not fit is
	// refused. Later, what does not fit is a gap, so that the rest can still be undone.
	first bool
	// hurried leaves the files pending, unless they are few.
	hurried bool
	// doubting reads the copies of the files again, if they have not been for a while.
	doubting bool
	keepWork bool
	progress func(Progress)
	// restored is the restore that has just been carried out, and moved the files that it renamed, by their new paths.
	restored *intent
	moved    map[string]*node
}

// A hurried observation still copies this much, which takes about a tenth of a second.
const fewFiles, fewBytes = 2000, 32 << 20

// observe returns the folder's present state, with all content that it names
// durable in the store. The caller has the folder's turn.
func (f *folderState) observe(ctx context.Context, o observation) (*node, error) {
	root, err := f.look(ctx, o)
	if err != nil || !o.doubting {
		return root, err
	}
	nodes := []*node{root}
	if o.paths != nil {
		nodes = nil
		for _, path := range o.paths {
			nodes = append(nodes, root.find(path))
		}
	}
	if damaged, err := f.catalog.verify(ctx, nodes...); !damaged {
		return root, err
	}
	return f.look(ctx, o)
}

func (f *folderState) look(ctx context.Context, o observation) (*node, error) {
	if !f.loaded {
		for _, folder := range f.place.Changeable() {
			if err := f.store.admit(folder); err != nil {
				return nil, err
			}
		}
		if f.clones, f.index = f.store.canClone(f.place.Changeable()), f.lent.Swap(nil); f.index == nil {
			f.index = f.store.loadIndex(f.catalog, f.key)
		}
		if f.written, f.loaded = f.index, true; f.index == nil && len(f.place.More) > 0 {
			f.index = f.store.loadIndex(f.catalog, f.place.Folder)
		}
	}
	limits := f.store.limits
	if f.clones {
		limits.FileSize, limits.FolderSize = cloneRoom*limits.FileSize, cloneRoom*limits.FolderSize
	}
	if !o.first {
		limits.Files, limits.FolderSize = 2*limits.Files, math.MaxInt64
	}
	s := newScanner(ctx, f.place, limits, f.catalog, o.prior)
	defer s.stop(nil)
	losses := f.catalog.losses.Load()
	s.moved, s.allKept = o.moved, f.checked == losses

	// A folder that was renamed has no index under its new name.
	index := cmp.Or(f.index, o.prior)
	var root *node
	if o.paths == nil {
		s.waits = true
		var err error
		if root, err = s.all(index); err != nil {
			return nil, err
		}
		index = root
	} else {
		nodes, err := s.some(o.paths, index)
		if err != nil {
			return nil, err
		}
		var p patch
		for path, n := range nodes {
			if n != o.prior.find(path) || n != index.find(path) {
				p.replace(path, n)
			}
		}
		root, index = p.apply(o.prior), p.apply(index)
	}

	c := copier{
		root: f.place, catalog: f.catalog, files: s.unread,
		clones: f.clones, hashless: o.first, keepWork: o.keepWork, meter: newMeter(s.unread, o.progress),
	}
	if len(c.files) > 0 {
		granted, err := f.makeRoom(c.files, o.first)
		defer f.store.unreserve(granted)
		if err != nil {
			return nil, err
		}
		c.room.Store(granted)
		c.uncache = uncacher(f.place.Changeable())
	}
	if o.hurried && (len(c.files) > fewFiles || sizeOf(c.files) > fewBytes) {
		for _, file := range c.files {
			file.node.Unsaved = GapPending
		}
		c.files = nil
	}
	err := c.run(ctx)
	var vanished patch
	for _, file := range c.files {
		if file.node.Type == None {
			vanished.replace(file.path, nil)
		}
	}
	// Even after a failure the index holds nothing untrue, and keeps the work done.
	if f.index = vanished.apply(index); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	if root = vanished.apply(root); o.paths == nil {
		f.checked = losses
	}
	f.last.Store(root)
	return root, nil
}
