package checkpoint

import (
	"context"
	"errors"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"tickmark/tracker/paths"

	"github.com/zeebo/blake3"
	"golang.org/x/sync/errgroup"
)

const progressEvery = 50 * time.Millisecond

// copier reads the files that a scan listed, completes their nodes, and puts
// the content that the store lacks into packs.
type copier struct {
	root     paths.Folders
	catalog  *catalog
	files    []unread
	keepWork bool // Whether to seal what is written when cancelled, which takes a moment.
	report   func(Progress)

	next atomic.Int64
	room atomic.Int64 // How many more bytes may be stored.

	mu       sync.Mutex
	claimed  map[Hash]bool
	progress Progress
	reported time.Time
}

// run copies the files. However it ends, each node afterwards names content
// that is durable, or is a gap, or has the type None because its file is gone.
func (c *copier) run(ctx context.Context) error {
	c.claimed, c.progress.TotalFiles = map[Hash]bool{}, len(c.files)
	var bytes int64
	for _, f := range c.files {
		bytes += f.node.Size
	}
	c.advance(0)
	// Each worker has a pack to sync, which a few small files are not worth.
	count := min(workers(), len(c.files), 1+len(c.files)/64+int(bytes/blockSize))
	group, ctx := errgroup.WithContext(ctx)
	for range count {
		group.Go(func() error { return c.work(ctx) })
	}
	err := group.Wait()
	for _, f := range c.files {
		if f.node.savedFile() && !c.catalog.has(f.node.Content) {
			f.node.Unsaved, f.node.Content = GapNoSpace, Hash{}
		}
	}
	return err
}

func (c *copier) work(ctx context.Context) error {
	z := compressors.Get().(*compressor)
	defer compressors.Put(z)
	w := &packWriter{catalog: c.catalog}
	defer w.abandon()
	for ctx.Err() == nil {
		i := int(c.next.Add(1)) - 1
		if i >= len(c.files) {
			break
		}
		if err := c.copy(ctx, c.files[i], z, w); paths.DiskFull(err) {
			w.abandon()
			c.room.Store(0)
		} else if err != nil {
			return err
		}
	}
	if ctx.Err() == nil || c.keepWork {
		if err := w.seal(); err != nil && !paths.DiskFull(err) {
			return err
		}
	}
	return ctx.Err()
}

// copy saves one file. It returns only the store's errors: a file that cannot
// be read becomes a gap.
func (c *copier) copy(ctx context.Context, file unread, z *compressor, w *packWriter) error {
	n, abs := file.node, c.root.Abs(file.path)
	defer c.advance(1)
	f, err := openFile(abs)
	if err != nil {
		n.fail(err)
		return nil
	}
	defer done(f)
	n.attrs = readAttrs(abs)

	if n.Size <= blockSize {
		data, err := readBlock(f, z, n.Size)
		if err != nil {
			n.fail(err)
			return nil
		}
		n.read(blake3.Sum256(data), int64(len(data)))
		if c.catalog.has(n.Content) || !c.spend(n.Size) || !c.claim(n.Content) {
			return nil
		}
		if err := w.writeBlocks(z, data); err != nil {
			return err
		}
		return w.keep(n.Content, n.Size)
	}

	// A large file that was only moved or touched should not be written out again.
	if c.catalog.mayHave(n.Size) {
		h, size, err := digest(ctx, io.NewSectionReader(f, 0, n.Size), z, func([]byte) error { return nil })
		if err == nil && c.catalog.has(h) {
			n.read(h, size)
			return nil
		}
	}
	if !c.spend(n.Size) {
		return nil
	}
	var stored error
	h, size, err := digest(ctx, io.NewSectionReader(f, 0, n.Size), z, func(block []byte) error {
		stored = w.writeBlocks(z, block)
		return stored
	})
	switch {
	case stored != nil:
		return stored
	case err != nil:
		n.fail(err)
		return w.rewind()
	}
	if n.read(h, size); c.catalog.has(h) || !c.claim(h) {
		return w.rewind()
	}
	return w.keep(h, size)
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

func (c *copier) advance(files int) {
	if c.report == nil {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.progress.Files += files
	if c.progress.Files == c.progress.TotalFiles || time.Since(c.reported) >= progressEvery {
		c.reported = time.Now()
		c.report(c.progress)
	}
}
