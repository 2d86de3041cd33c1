package checkpoint

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sync/errgroup"
)

// Where the disk can, a file is not copied but cloned: the store's file shares its blocks with the person's
// until one of them is written to. A clone is a pack of one object, with the table added after the content.

const (
	// cloneFrom is the least size that is worth a file of its own.
	cloneFrom  = 256 << 10
	cloneBatch = 64
	cloneMark  = "-clone"
	// cloneRoom is how many times larger a file or a folder may be where it can be cloned.
	cloneRoom = 20
)

func (p *pack) cloned() bool { return strings.HasSuffix(p.name, cloneMark) }

// weigh returns the room that a file of the store takes, which for a clone is what it no longer shares.
func weigh(path string, size int64) int64 {
	if strings.HasSuffix(path, cloneMark+packSuffix) {
		return unshared(path, size)
	}
	return size
}

// canClone reports whether the files of some folders can be cloned into the store. It writes only in the store.
func (s *Store) canClone(folders []string) bool {
	for _, folder := range folders {
		if !sameDisk(folder, s.dir) {
			return false
		}
	}
	f, err := os.Open(filepath.Join(s.dir, "format"))
	if err != nil {
		return false
	}
	defer done(f)
	clone, err := cloneTemp(f, filepath.Join(s.dir, packsDir))
	if err == nil {
		discard(clone)
	}
	return err == nil
}

// cloner makes packs of clones, a batch at a time, since to wait for the disk costs more than to clone.
type cloner struct {
	catalog *catalog
	batch   []clone
	// replaced holds the packs that are needless once the batch is sealed.
	replaced []*pack
}

type clone struct {
	file  *os.File
	pack  *pack
	table []packEntry
}

// keep takes over a temporary clone, under some names. Its table goes over any that it has, which is never longer.
func (c *cloner) keep(f *os.File, size int64, names ...Hash) error {
	var table []packEntry
	for _, name := range names {
		table = append(table, packEntry{name, extent{0, size, size}})
	}
	added, err := f.WriteAt(encodeTable(table), size)
	if err != nil {
		discard(f)
		return err
	}
	if c.batch = append(c.batch, clone{f, &pack{name: newPackName() + cloneMark, size: size + int64(added)}, table}); len(c.batch) < cloneBatch {
		return nil
	}
	return c.seal()
}

// seal makes the clones durable, and enters them in the catalog.
func (c *cloner) seal() (err error) {
	defer c.abandon()
	if len(c.batch) == 0 {
		return nil
	}
	// Flushes that wait together share one write of the disk's log.
	var flushing errgroup.Group
	for _, one := range c.batch {
		flushing.Go(func() error { return flush(one.file) })
	}
	// To sync the folder also empties the disk's own cache, once for all.
	if err = errors.Join(flushing.Wait(), syncDir(os.Open, c.catalog.dir)); err != nil {
		return err
	}
	for _, one := range c.batch {
		err = errors.Join(err, os.Rename(one.file.Name(), c.catalog.path(one.pack)))
	}
	if err = errors.Join(err, syncDir(os.Open, c.catalog.dir)); err != nil {
		return err
	}
	for _, one := range c.batch {
		c.catalog.add(one.pack, one.table)
		c.catalog.vouch(one.pack)
	}
	for _, p := range c.replaced {
		_ = c.catalog.remove(p) // Then a sweep does.
	}
	return nil
}

// abandon throws away whatever is not sealed.
func (c *cloner) abandon() {
	for _, one := range c.batch {
		discard(one.file)
	}
	c.batch, c.replaced = nil, nil
}
