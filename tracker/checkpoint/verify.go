package checkpoint

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
)

// trustedFor is how long a pack that was found sound, and has not been written to, is not read again.
const trustedFor = 7 * 24 * time.Hour

// mark is an empty file whose date is when a pack was last known to be sound.
func (c *catalog) mark(name string) string {
	return filepath.Join(filepath.Dir(c.dir), soundDir, name)
}

// vouch notes that a pack is sound. Without the note it is only read once more.
func (c *catalog) vouch(p *pack) {
	_ = os.Remove(c.mark(p.name))
	_ = os.WriteFile(c.mark(p.name), nil, 0o600)
}

func (c *catalog) trusted(p *pack) bool {
	mark, err1 := statPath(c.mark(p.name))
	file, err2 := statPath(c.path(p))
	age := time.Since(mark.ModTime)
	return errors.Join(err1, err2) == nil && age < trustedFor && age > -time.Minute &&
		!file.ModTime.After(mark.ModTime) && file.stamp.changed <= mark.stamp.changed
}

// verify reads the doubtful packs that hold copies of the files at or below some nodes, and forgets each
// object that is damaged or lacks a part. It reports whether there were any.
func (c *catalog) verify(ctx context.Context, nodes ...*node) (damaged bool, err error) {
	used, lists := map[*pack]bool{}, map[Hash][]Hash{}
	var use func(*node)
	use = func(n *node) {
		for _, kid := range n.children() {
			use(kid)
		}
		if at, ok := c.find(n.version().Content); ok {
			used[at.pack] = true
			if parts, _ := c.parts(at); parts != nil { // Reading the pack finds what is wrong with it.
				lists[n.Content] = parts
			}
		}
	}
	use(&node{kids: nodes})
	for _, parts := range lists {
		for _, part := range parts {
			if at, ok := c.find(part); ok {
				used[at.pack] = true
			}
		}
	}
	var group errgroup.Group
	group.SetLimit(workers())
	for p := range used {
		if !c.trusted(p) {
			group.Go(func() error { return c.verifyPack(ctx, p) })
		}
	}
	if err = group.Wait(); ctx.Err() != nil {
		return false, ctx.Err()
	}
	for h, parts := range lists {
		if slices.ContainsFunc(parts, func(part Hash) bool { return !c.has(part) }) {
			c.forget(h)
			damaged = true
		}
	}
	return damaged || err != nil, nil
}

func (c *catalog) verifyPack(ctx context.Context, p *pack) error {
	f, err := os.Open(c.path(p))
	if err != nil {
		return err
	}
	defer done(f)
	entries, failed := readTable(f, p.size)
	if failed != nil {
		c.forgetPack(p)
	}
	for _, e := range entries {
		if at, ok := c.find(e.hash); ok && at.pack != p || e.hash.token() || ctx.Err() != nil {
			continue
		}
		if _, err := io.Copy(io.Discard, c.reader(f, e)); err != nil {
			c.forget(e.hash)
			failed = err
		}
	}
	if failed == nil && ctx.Err() == nil {
		c.vouch(p)
	}
	return failed
}
