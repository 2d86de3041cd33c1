package checkpoint

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tickmark/tracker/paths"
)

// unread is a file whose node lacks its content.
type unread struct {
	path string
	node *node
	// likelyKnown is set if the file is read only to be sure that it is unchanged.
	likelyKnown bool
}

// scanner finds the state of a folder from what the system says about its
// files. It reads no content: it lists the files that need reading.
type scanner struct {
	ctx     context.Context
	stop    context.CancelCauseFunc
	root    paths.Folders
	limits  Limits
	catalog *catalog
	prior   *node            // The job's last state, if there is a job.
	waits   bool             // Whether a file that is pending in prior stays so, until a save has copied it.
	allKept bool             // Whether the store is known to hold all that the earlier state names.
	moved   map[string]*node // As in an observation.
	began   time.Time
	helpers chan struct{}

	entries, bytes atomic.Int64

	mu     sync.Mutex
	unread []unread
}

// newScanner returns a scanner whose stop must be called.
func newScanner(ctx context.Context, root paths.Folders, limits Limits, c *catalog, prior *node) *scanner {
	s := &scanner{
		root: root, limits: limits, catalog: c, prior: prior,
		began: time.Now(), helpers: make(chan struct{}, workers()),
	}
	s.ctx, s.stop = context.WithCancelCause(ctx)
	return s
}

// workers is one more than the cores, so that they stay busy while one waits for the disk.
func workers() int { return min(runtime.GOMAXPROCS(0)+1, 8) }

// top returns the entry of the folder, or of a further one, or refuses if that is no longer a folder.
func (s *scanner) top(name string) (node, error) {
	found, err := statTop(s.root.Abs(name))
	if gone(err) || err == nil && found.Type != Dir {
		return found, &RefusedError{Reason: FolderGone}
	}
	found.name, found.Unsaved = name, 0
	return found, err
}

// all scans the whole folder. What is unchanged since old is shared with it.
func (s *scanner) all(old *node) (*node, error) {
	found, err := s.top("")
	if err != nil {
		return nil, err
	}
	root := s.dir("", found, old)
	return root, context.Cause(s.ctx)
}

// entry returns the node for what was found in dir, or nil if it has vanished.
func (s *scanner) entry(dir string, found node, old *node) *node {
	if found.Unsaved == 0 {
		found.Unsaved = gapByName(found)
	}
	switch {
	case found.savedDir():
		return s.dir(join(dir, found.name), found, old)
	case found.savedFile() && found.Size > s.limits.FileSize:
		found.Unsaved = GapTooLarge
	}
	if unchanged(&found, old) && (s.allKept || !old.stored() || s.catalog.has(old.Content)) {
		return old
	}
	n, path := s.fresh(found), join(dir, found.name)
	switch {
	case n.savedFile() && s.waits && (old == nil || old.Unsaved == GapPending) && pending(s.prior.find(path).version(), &n.Version):
		return s.prior.find(path)
	case renamed(s.moved[path], &found):
		// A rename changes the stamp, so this is not sure. The next scan reads the file.
		n.Version, n.stamp = s.moved[path].Version, stamp{}
	case n.savedFile():
		likelyKnown := old != nil && old.savedFile() && old.Size == n.Size &&
			old.ModTime.Equal(n.ModTime) && s.catalog.has(old.Content)
		s.mu.Lock()
		s.unread = append(s.unread, unread{path, n, likelyKnown})
		s.mu.Unlock()
	case n.Type == Link && n.Unsaved == 0:
		var err error
		if n.Target, err = os.Readlink(s.root.Abs(path)); gone(err) {
			return nil
		} else if err != nil {
			n.Unsaved = GapUnreadable
		}
	}
	return n
}

func (s *scanner) dir(path string, found node, old *node) *node {
	if s.ctx.Err() != nil {
		return nil
	}
	abs := s.root.Abs(path)
	var known []*node
	if path != "" && unchanged(&found, old) {
		known = old.kids
	}
	d, err := openDir(abs, known...)
	switch {
	case err != nil && (path == "" || s.root.Names(path)):
		s.stop(err)
		return nil
	case gone(err):
		return nil
	case err != nil:
		found.Unsaved = GapUnreadable
		return s.fresh(found)
	}
	// A sign never uncovers files that were covered: it may have been put there
	// by the very command that is about to delete them.
	if path != "" && len(old.children()) == 0 && rebuilt(abs, d.names) && len(s.prior.find(path).children()) == 0 {
		d.close()
		found.Unsaved = GapRebuilt
		return s.fresh(found)
	}
	kids := s.children(path, d, old)
	if path == "" {
		kids = s.withMore(kids, old)
	}
	if !unchanged(&found, old) {
		n := s.fresh(found)
		n.kids, n.attrs = kids, readAttrs(abs)
		return n
	}
	if slices.Equal(kids, old.kids) {
		return old
	}
	n := *old
	n.kids = kids
	return &n
}

// children scans the entries of the open folder d, and closes it before it goes
// deeper, so that depth does not use up handles.
func (s *scanner) children(path string, d *directory, old *node) []*node {
	s.count(int64(len(d.names)), 0)
	kids, olds := make([]*node, len(d.names)), old.children()
	var deeper []func()
	var bytes int64
	for i, name := range d.names {
		if i%256 == 0 && s.ctx.Err() != nil {
			break
		}
		for len(olds) > 0 && olds[0].name < name {
			olds = olds[1:]
		}
		var was *node
		if len(olds) > 0 && olds[0].name == name {
			was = olds[0]
		}
		found, err := d.stat(i)
		switch {
		case gone(err), path == "" && s.root.Names(name):
		case err != nil:
			kids[i] = unreadable(name, was)
		case found.Type == Dir:
			sub, was := found, was
			deeper = append(deeper, func() { kids[i] = s.entry(path, sub, was) })
		default:
			if kids[i] = s.entry(path, found, was); kids[i] != nil && kids[i].stored() {
				bytes += found.Size
			}
		}
	}
	d.close()
	s.count(0, bytes)
	s.share(deeper)
	return slices.DeleteFunc(kids, func(kid *node) bool { return kid == nil })
}

// share runs the tasks, on other goroutines as far as there are helpers to spare.
func (s *scanner) share(tasks []func()) {
	var wg sync.WaitGroup
	for _, task := range tasks {
		select {
		case s.helpers <- struct{}{}:
			wg.Go(func() {
				task()
				<-s.helpers
			})
		default:
			task()
		}
	}
	wg.Wait()
}

// count stops the scan as soon as the folder is known to be above a limit.
func (s *scanner) count(entries, bytes int64) {
	if s.entries.Add(entries) > int64(s.limits.Files) {
		s.stop(&RefusedError{Reason: TooManyFiles})
	}
	if s.bytes.Add(bytes) > s.limits.FolderSize {
		s.stop(&RefusedError{Reason: TooBig})
	}
}

// unreadable is the node for a name about which the system will say nothing. It
// is taken to be what it was, since a failure to look is not a change.
func unreadable(name string, was *node) *node {
	n := &node{name: name, Type: Special}
	if was != nil {
		n.Version = was.Version
	}
	n.Unsaved, n.Content = GapUnreadable, Hash{}
	return n
}

// pending reports whether a file is still as it was when its copy was put off.
func pending(was, now *Version) bool { return was.Unsaved == GapPending && untouched(was, now) }

func unchanged(found, old *node) bool {
	return old != nil && old.stamp != stamp{} && old.stamp == found.stamp && looksAlike(old, found)
}

func renamed(old, found *node) bool {
	return old != nil && old.savedFile() && old.stamp != stamp{} && old.stamp.inode == found.stamp.inode && looksAlike(old, found)
}

func looksAlike(old, found *node) bool {
	return old.Type == found.Type && (old.Unsaved == found.Unsaved || old.Unsaved == unhashed && found.Unsaved == 0) && old.Mode == found.Mode &&
		old.Size == found.Size && old.ModTime.Equal(found.ModTime)
}

// fresh returns a new node for found. A file that was written within the
// clock's last tick could be written again with no trace in its stamp, so it is
// given none.
func (s *scanner) fresh(found node) *node {
	if s.recent(found.ModTime) || s.recent(time.Unix(0, found.stamp.changed)) {
		found.stamp = stamp{}
	}
	return &found
}

func (s *scanner) recent(t time.Time) bool {
	tick := 50 * time.Millisecond
	if t.Nanosecond() == 0 {
		tick = 3 * time.Second // FAT counts in twos of seconds.
	}
	// A date well ahead is from a wrong clock, and the next write will not repeat it.
	return t.After(s.began.Add(-tick)) && time.Until(t) < time.Minute
}

func gone(err error) bool { return errors.Is(err, fs.ErrNotExist) || notDir(err) }
