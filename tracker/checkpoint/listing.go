package checkpoint

import (
	"io"
	"math"

	"github.com/zeebo/blake3"
)

// A state is stored as one object for each folder, its listing, which names the
// listings of the folders in it by hash. So the states of a thousand jobs in one
// folder take little more room than one.

type listed struct {
	*node
	listing Hash // Of a saved folder.
}

func decodeListing(data []byte) ([]listed, error) {
	d := decoder{buf: data}
	var entries []listed
	for last := ""; d.more(); {
		e := listed{node: &node{name: d.string(), Version: d.version(), stamp: stamp{d.int(), d.uint(math.MaxUint64)}}}
		if e.savedDir() {
			e.listing = d.hash()
		}
		d.require(validName(e.name) && e.name > last && e.Type != None)
		entries, last = append(entries, e), e.name
	}
	return entries, d.err
}

func (c *catalog) readListing(h Hash) ([]listed, error) {
	r, err := c.open(h)
	if err != nil {
		return nil, err
	}
	defer done(r)
	data, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	return decodeListing(data)
}

// loadTree reads the state whose top listing is h.
func (c *catalog) loadTree(h Hash) (*node, error) {
	root := &node{Type: Dir}
	return root, c.loadInto(root, h)
}

func (c *catalog) loadInto(dir *node, h Hash) error {
	entries, err := c.readListing(h)
	if err != nil {
		return err
	}
	dir.kids = make([]*node, len(entries))
	for i, e := range entries {
		if dir.kids[i] = e.node; e.savedDir() {
			if err := c.loadInto(e.node, e.listing); err != nil {
				return err
			}
		}
	}
	return nil
}

// saveTree stores a state durably and returns the hash of its top listing.
func (c *catalog) saveTree(root *node) (Hash, error) {
	w := packWriter{catalog: c}
	defer w.abandon()
	z := compressors.Get().(*compressor)
	defer compressors.Put(z)
	written := map[Hash]bool{}

	var save func(dir *node) (Hash, error)
	save = func(dir *node) (Hash, error) {
		e := encoder{buf: make([]byte, 0, 96*len(dir.kids))}
		for _, kid := range dir.kids {
			e.string(kid.name)
			e.version(&kid.Version)
			e.int(kid.stamp.changed)
			e.uint(kid.stamp.inode)
			if kid.savedDir() {
				h, err := save(kid)
				if err != nil {
					return h, err
				}
				e.hash(h)
			}
		}
		h := Hash(blake3.Sum256(e.buf))
		if written[h] || c.has(h) {
			return h, nil
		}
		written[h] = true
		return h, w.add(z, h, e.buf)
	}
	h, err := save(root)
	if err != nil {
		return h, err
	}
	return h, w.seal()
}
