package checkpoint

import (
	"context"
	"crypto/rand"
	"io"
	"maps"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"
)

// To clone a file takes far less time than to read it, so a folder's first save leaves its clones unhashed, each
// under a token. One is hashed when a file of its size takes part in a change. So steps hold only true hashes, and
// whatever has the same content as a version of theirs is known to.

// tokenPrefix is how many zeros begin a token, and no hash.
const tokenPrefix = 16

func newToken() (token Hash) {
	_, _ = rand.Read(token[tokenPrefix:]) // It never fails.
	return token
}

func (h Hash) token() bool { return h != Hash{} && [tokenPrefix]byte(h[:]) == [tokenPrefix]byte{} }

// difference compares the job's state with a later one, after hashing the clones that this calls for. It also
// returns the later one as it then is.
func (j *Journal) difference(ctx context.Context, now *node) ([]delta, *node, error) {
	f, deltas := j.folder, compare(j.state, now)
	sizes := map[int64]bool{}
	for _, d := range deltas {
		// A file that was not saved before has nothing to be compared with.
		if d.author != nobody || d.before.stored() && d.after.stored() {
			sizes[d.before.Size], sizes[d.after.Size] = true, true
		}
	}
	maps.DeleteFunc(sizes, func(size int64, _ bool) bool { return size < cloneFrom })
	if len(sizes) == 0 {
		return deltas, now, nil
	}
	wanted := map[Hash]bool{}
	j.state.findUnhashed(sizes, wanted)
	if now.findUnhashed(sizes, wanted); len(wanted) == 0 {
		return deltas, now, nil
	}
	hashes, err := f.catalog.hashClones(ctx, slices.Collect(maps.Keys(wanted)))
	if err != nil {
		return nil, nil, err
	}
	now, f.index = now.hashed(hashes), f.index.hashed(hashes)
	return compare(j.state.hashed(hashes), now), now, nil
}

// findUnhashed adds the tokens at or below n of the files that have one of some sizes.
func (n *node) findUnhashed(sizes map[int64]bool, tokens map[Hash]bool) {
	if n.Unsaved == unhashed && sizes[n.Size] {
		tokens[n.Content] = true
	}
	for _, kid := range n.kids {
		kid.findUnhashed(sizes, tokens)
	}
}

// hashed returns n with some tokens replaced. A zero hash stands for a clone that is lost.
func (n *node) hashed(hashes map[Hash]Hash) *node {
	if n.Unsaved == unhashed {
		h, ok := hashes[n.Content]
		if !ok {
			return n
		}
		file := *n
		if file.Unsaved, file.Content = 0, h; h == (Hash{}) {
			file.Unsaved = GapUnreadable
		}
		return &file
	}
	dir := n
	for i, kid := range n.kids {
		if hashed := kid.hashed(hashes); hashed != kid {
			if dir == n {
				dir = new(*n)
				dir.kids = slices.Clone(n.kids)
			}
			dir.kids[i] = hashed
		}
	}
	return dir
}

// hashClones returns the hash of the content under each token.
func (c *catalog) hashClones(ctx context.Context, tokens []Hash) (map[Hash]Hash, error) {
	var mu sync.Mutex
	hashes := make(map[Hash]Hash, len(tokens))
	group, ctx := errgroup.WithContext(ctx)
	for some := range slices.Chunk(tokens, len(tokens)/workers()+1) {
		group.Go(func() error {
			w := &cloner{catalog: c}
			defer w.abandon()
			for _, token := range some {
				h, err := w.hash(ctx, token)
				if err != nil && !lost(err) {
					return err
				}
				mu.Lock()
				hashes[token] = h
				mu.Unlock()
			}
			return w.seal()
		})
	}
	return hashes, group.Wait()
}

// hash reads the clone under a token, and replaces it with one that is under its hash too.
func (c *cloner) hash(ctx context.Context, token Hash) (Hash, error) {
	f, at, err := c.catalog.openPack(token)
	if err != nil {
		return Hash{}, err
	}
	defer done(f)
	if table, err := readTable(f, at.pack.size); err != nil {
		return Hash{}, err
	} else if len(table) > 1 {
		return table[1].hash, nil
	}
	z := compressors.Get().(*compressor)
	defer compressors.Put(z)
	h, _, err := digest(ctx, io.NewSectionReader(f, 0, at.size), z, func([]byte) error { return nil })
	if err != nil {
		return Hash{}, err
	}
	again, err := cloneTemp(f, c.catalog.dir)
	if err != nil {
		// The store has been moved to a disk that cannot clone.
		again, err = copyTemp(f, c.catalog.dir)
	}
	if err != nil {
		return Hash{}, err
	}
	c.replaced = append(c.replaced, at.pack)
	return h, c.keep(again, at.size, token, h)
}
