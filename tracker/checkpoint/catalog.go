package checkpoint

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/zeebo/blake3"
)

// pack is a sealed file of objects. It never changes.
type pack struct {
	name    string
	size    int64
	weight  int64 // The room that it took when it was loaded.
	objects int   // How many entries its table has.
	damaged bool  // Its table cannot be read, so it is neither used nor removed.
}

type location struct {
	pack *pack
	extent
}

// catalog knows which pack holds each object. It is built from the packs' own
// tables, so there is no separate file that could disagree with them.
type catalog struct {
	dir string

	mu      sync.RWMutex
	packs   map[string]*pack
	objects map[Hash]location
	// losses goes up whenever an object may have left. It starts at 1.
	losses atomic.Int64
}

func newCatalog(dir string) *catalog {
	c := &catalog{dir: dir}
	c.reset()
	return c
}

func (c *catalog) reset() {
	c.packs, c.objects = map[string]*pack{}, map[Hash]location{}
	c.losses.Add(1)
}

func (c *catalog) path(p *pack) string { return filepath.Join(c.dir, p.name+packSuffix) }

// refresh takes in what sweeps and other processes have done.
func (c *catalog) refresh() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	names, err := named(c.dir, packSuffix)
	if err != nil {
		return err
	}
	known := 0
	for _, name := range names {
		if c.packs[name] != nil {
			known++
		}
	}
	if known < len(c.packs) {
		c.reset()
	}
	for _, name := range names {
		if c.packs[name] != nil {
			continue
		}
		if err := c.load(&pack{name: name}); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (c *catalog) load(p *pack) error {
	f, err := os.Open(c.path(p))
	if err != nil {
		return err
	}
	defer done(f)
	if p.size, err = f.Seek(0, io.SeekEnd); err != nil {
		return err
	}
	p.weight = weigh(c.path(p), p.size)
	entries, err := readTable(f, p.size)
	if p.damaged = errors.Is(err, ErrDamaged); p.damaged {
		entries, err = nil, nil
	}
	if err == nil {
		c.enter(p, entries)
	}
	return err
}

func (c *catalog) add(p *pack, entries []packEntry) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.enter(p, entries)
}

func (c *catalog) enter(p *pack, entries []packEntry) {
	p.objects = len(entries)
	c.packs[p.name] = p
	for _, e := range entries {
		c.objects[e.hash] = location{p, e.extent}
	}
}

func (c *catalog) find(h Hash) (location, bool) {
	c.mu.RLock()
	defer c.mu.RUnlock()
	at, ok := c.objects[h]
	return at, ok
}

func (c *catalog) has(h Hash) bool {
	_, ok := c.find(h)
	return ok
}

// forget hides a damaged object, so that the next capture saves it afresh.
func (c *catalog) forget(h Hash) {
	c.mu.Lock()
	defer c.mu.Unlock()
	delete(c.objects, h)
	c.losses.Add(1)
}

// forgetPack hides all that a pack holds.
func (c *catalog) forgetPack(p *pack) {
	c.mu.Lock()
	defer c.mu.Unlock()
	maps.DeleteFunc(c.objects, func(_ Hash, at location) bool { return at.pack == p })
	c.losses.Add(1)
}

// remove deletes a pack's file.
func (c *catalog) remove(p *pack) error {
	_ = os.Remove(c.mark(p.name)) // An old pack has none.
	return removeFile(c.path(p))
}

func (c *catalog) list() []*pack {
	c.mu.RLock()
	defer c.mu.RUnlock()
	packs := make([]*pack, 0, len(c.packs))
	for _, p := range c.packs {
		packs = append(packs, p)
	}
	return packs
}

func (c *catalog) size() (total int64) {
	for _, p := range c.list() {
		total += p.weight
	}
	return total
}

// open reads an object.
func (c *catalog) open(h Hash) (io.ReadCloser, error) {
	f, at, err := c.openPack(h)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{c.reader(f, packEntry{h, at.extent}), f}, nil
}

// openPack opens the pack that holds an object. It takes no lock, so a sweep may move the
// object at any moment; a sweep seals the new pack before it removes the old one.
func (c *catalog) openPack(h Hash) (*os.File, location, error) {
	for range 3 {
		if at, ok := c.find(h); ok {
			if f, err := os.Open(c.path(at.pack)); !errors.Is(err, fs.ErrNotExist) {
				return f, at, err
			}
		}
		if err := c.refresh(); err != nil {
			return nil, location{}, err
		}
	}
	return nil, location{}, ErrDropped
}

// reader reads an object from its pack, and has it forgotten if it is damaged.
func (c *catalog) reader(pack io.ReaderAt, e packEntry) *objectReader {
	r := &objectReader{
		stored: io.NewSectionReader(pack, e.offset, e.length), bare: e.offset == 0, buffers: new(buffers),
		left: e.size, want: e.hash, sum: blake3.New(), damaged: func() { c.forget(e.hash) },
	}
	if e.size > blockSize {
		r.part = c.readPart
	}
	return r
}
