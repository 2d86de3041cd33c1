package checkpoint

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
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

// verify reads the doubtful packs that hold copies of root's files, and forgets each object that is
// damaged. It reports whether there were any.
func (c *catalog) verify(ctx context.Context, root *node) (damaged bool, err error) {
	doubtful, used := map[*pack]bool{}, map[*pack]bool{}
	for _, p := range c.list() {
		if !c.trusted(p) {
			doubtful[p] = true
		}
	}
	if len(doubtful) > 0 {
		root.walk("", func(_ string, n *node) {
			if at, ok := c.find(n.Content); ok && doubtful[at.pack] {
				used[at.pack] = true
			}
		})
	}
	var group errgroup.Group
	group.SetLimit(workers())
	for p := range used {
		group.Go(func() error { return c.verifyPack(ctx, p) })
	}
	if err = group.Wait(); ctx.Err() != nil {
		return false, ctx.Err()
	}
	return err != nil, nil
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
		if at, ok := c.find(e.hash); ok && at.pack != p || ctx.Err() != nil {
			continue
		}
		if _, err := io.Copy(io.Discard, newObjectReader(f, e, func() {})); err != nil {
			c.forget(e.hash)
			failed = err
		}
	}
	if failed == nil && ctx.Err() == nil {
		c.vouch(p)
	}
	return failed
}
