package checkpoint

import (
	"context"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"

	"tickmark/tracker/paths"

	"github.com/zeebo/blake3"
	"golang.org/x/sync/errgroup"
)

// copier reads the files that a scan listed, completes their nodes, and puts
// the content that the store lacks into packs.
type copier struct {
	root     paths.Folders
	catalog  *catalog
	files    []unread
	clones   bool // Whether the folder and the store are on one disk that can clone.
	hashless bool // Whether clones are left unhashed.
	keepWork bool // Whether to seal what is written when cancelled, which takes a moment.
	meter    *meter

	// uncache is called on each file before it is read.
	uncache func(*os.File)

	next atomic.Int64
	room atomic.Int64 // How many more bytes may be stored.

	mu      sync.Mutex
	claimed map[Hash]bool
}

// worker is what one of a copier's goroutines writes with.
type worker struct {
	*compressor
	pack   packWriter
	cloner cloner
}

// run copies the files. However it ends, each node afterwards names content
// that is durable, or is a gap, or has the type None because its file is gone.
func (c *copier) run(ctx context.Context) error {
	c.claimed = map[Hash]bool{}
	// Each worker has a pack to sync, which a few small files are not worth.
	count := min(workers(), len(c.files), 1+len(c.files)/64+int(sizeOf(c.files)/blockSize))
	group, working := errgroup.WithContext(ctx)
	for range count {
		group.Go(func() error { return c.work(working) })
	}
	err, why := group.Wait(), GapNoSpace
	if ctx.Err() != nil {
		why = GapPending
	}
	for _, f := range c.files {
		if f.node.stored() && !c.catalog.has(f.node.Content) {
			f.node.Unsaved, f.node.Content = why, Hash{}
		}
	}
	return err
}

func (c *copier) work(ctx context.Context) error {
	w := &worker{compressors.Get().(*compressor), packWriter{catalog: c.catalog}, cloner{catalog: c.catalog}}
	defer compressors.Put(w.compressor)
	defer w.pack.abandon()
	defer w.cloner.abandon()
	for ctx.Err() == nil {
		i := int(c.next.Add(1)) - 1
		if i >= len(c.files) {
			break
		}
		if err := c.copy(ctx, c.files[i], w); paths.DiskFull(err) {
			w.pack.abandon()
			c.room.Store(0)
		} else if err != nil {
			return err
		}
	}
	if ctx.Err() == nil || c.keepWork && !errors.Is(context.Cause(ctx), errGaveWay) {
		if err := errors.Join(w.pack.seal(), w.cloner.seal()); err != nil && !paths.DiskFull(err) {
			return err
		}
	}
	return ctx.Err()
}

// copy saves one file. It returns only the store's errors: a file that cannot
// be read becomes a gap.
func (c *copier) copy(ctx context.Context, file unread, w *worker) error {
	n, abs := file.node, c.root.Abs(file.path)
	left := n.Size
	defer func() { c.meter.advance(1, max(left, 0)) }()
	count := func(block []byte) error {
		left -= int64(len(block))
		c.meter.advance(0, int64(len(block)))
		return nil
	}
	f, err := openFile(abs)
	if err != nil {
		n.fail(err)
		return nil
	}
	defer done(f)
	c.uncache(f)
	n.attrs = readAttrs(abs)

	if c.clones && n.Size >= cloneFrom {
		if settled, err := c.copyAsClone(ctx, f, n, w, count); settled {
			return err
		}
	}
	if n.Size > partedAbove {
		return c.copyInParts(ctx, f, n, w, count)
	}
	data, err := readBlock(f, w.compressor, n.Size)
	if err != nil {
		n.fail(err)
		return nil
	}
	n.read(blake3.Sum256(data), int64(len(data)))
	if c.catalog.has(n.Content) || !c.spend(n.Size) || !c.claim(n.Content) {
		return nil
	}
	return w.pack.add(w.compressor, n.Content, data)
}

// copyAsClone reports whether that settles the file. If not, it has to be copied.
func (c *copier) copyAsClone(ctx context.Context, f *os.File, n *node, w *worker, count func([]byte) error) (settled bool, err error) {
	clone, err := cloneTemp(f, c.catalog.dir)
	if err != nil {
		return false, nil
	}
	// A file with no stamp would be cloned again by each scan.
	if info, err := clone.Stat(); c.hashless && n.stamp != (stamp{}) && err == nil && info.Size() == n.Size {
		n.Unsaved, n.Content = unhashed, newToken()
		return true, w.cloner.keep(clone, n.Size, n.Content)
	}
	h, size, err := digest(ctx, clone, w.compressor, count)
	if err != nil || size != n.Size {
		discard(clone)
		return ctx.Err() != nil, nil
	}
	if n.read(h, size); c.catalog.has(h) || !c.claim(h) {
		discard(clone)
		return true, nil
	}
	return true, w.cloner.keep(clone, size, h)
}

var errNoRoom = errors.New("no room")

// copyInParts stores each block that the store lacks as an object, and then the list of them all. Another
// worker's parts do not count before they are sealed, so a list is never durable before its parts are.
func (c *copier) copyInParts(ctx context.Context, f *os.File, n *node, w *worker, count func([]byte) error) error {
	var parts []Hash
	var stored error
	written := map[Hash]bool{}
	h, size, err := digest(ctx, io.NewSectionReader(f, 0, n.Size), w.compressor, func(block []byte) error {
		part := Hash(blake3.Sum256(block))
		if parts = append(parts, part); !written[part] && !c.catalog.has(part) {
			if !c.spend(int64(len(block))) {
				return errNoRoom
			}
			written[part], stored = true, w.pack.add(w.compressor, part, block)
		}
		return errors.Join(stored, count(block))
	})
	switch {
	case stored != nil || ctx.Err() != nil || errors.Is(err, errNoRoom):
		return stored
	case err != nil:
		n.fail(err)
		return nil
	}
	// A file that has shrunk to one part is that part.
	if n.read(h, size); written[h] || c.catalog.has(h) || !c.claim(h) {
		return nil
	}
	return w.pack.addList(h, size, parts)
}

// read records a file's content. If the file has shrunk since the scan, its
// stamp is from another state.
func (n *node) read(content Hash, size int64) {
	if n.Content = content; size != n.Size {
		n.Size, n.stamp = size, stamp{}
	}
}

func (n *node) fail(err error) {
	if n.Unsaved = GapUnreadable; gone(err) {
		n.Version = Version{}
	}
}

// readBlock reads up to size bytes, and fewer only at the end of r.
func readBlock(r io.Reader, z *compressor, size int64) ([]byte, error) {
	z.in = sized(z.in, int(size))
	n, err := io.ReadFull(r, z.in)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = nil
	}
	return z.in[:n], err
}

// digest hashes r, and hands each block to use.
func digest(ctx context.Context, r io.Reader, z *compressor, use func([]byte) error) (Hash, int64, error) {
	sum, size := blake3.New(), int64(0)
	for {
		block, err := readBlock(r, z, blockSize)
		if err = errors.Join(err, ctx.Err()); err != nil || len(block) == 0 {
			return Hash(sum.Sum(nil)), size, err
		}
		_, _ = sum.Write(block)
		size += int64(len(block))
		if err := use(block); err != nil {
			return Hash{}, 0, err
		}
	}
}

// spend takes room for a file, if there is enough.
func (c *copier) spend(size int64) bool {
	for {
		room := c.room.Load()
		if room < size || c.room.CompareAndSwap(room, room-size) {
			return room >= size
		}
	}
}

// claim reports whether the caller is the first in this run to have the content.
func (c *copier) claim(h Hash) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	first := !c.claimed[h]
	c.claimed[h] = true
	return first
}
