package checkpoint

import (
	"cmp"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

// partedAbove is the size above which a file is stored as a list of parts, so that its versions share those
// that did not change. A photo stays below it, and is hashed only once.
const partedAbove = 8 << 20

// partHeader begins a block whose body is the hash of the object that holds its content.
var partHeader = [blockHeader]byte(binary.LittleEndian.AppendUint32(nil, 1<<30|uint32(len(Hash{}))))

const partLength = blockHeader + len(Hash{})

// addList writes an object whose parts are stored already, or are earlier in this writer.
func (w *packWriter) addList(hash Hash, size int64, parts []Hash) error {
	for _, part := range parts {
		if _, err := w.Write(slices.Concat(partHeader[:], part[:])); err != nil {
			return err
		}
	}
	return w.keep(hash, size)
}

func (e extent) mayBeList() bool {
	return e.size > blockSize && e.length == (e.size+blockSize-1)/blockSize*int64(partLength)
}

// withSpentLists returns the packs that hold a list which nothing pins. If it outlived its parts, it would pass for a copy.
func (t *tally) withSpentLists() map[*pack]bool {
	t.catalog.mu.RLock()
	defer t.catalog.mu.RUnlock()
	packs := map[*pack]bool{}
	for h, at := range t.catalog.objects {
		if at.mayBeList() && t.counts[pin{h, object}] == 0 {
			packs[at.pack] = true
		}
	}
	return packs
}

// parts returns the objects that an object is a list of, if it is one.
func (c *catalog) parts(at location) (parts []Hash, err error) {
	if !at.mayBeList() {
		return nil, nil
	}
	f, err := os.Open(c.path(at.pack))
	if err != nil {
		return nil, err
	}
	defer done(f)
	list := make([]byte, at.length)
	if _, err := f.ReadAt(list, at.offset); err != nil {
		return nil, err
	}
	for block := range slices.Chunk(list, partLength) {
		if [blockHeader]byte(block) == partHeader {
			parts = append(parts, Hash(block[blockHeader:]))
		}
	}
	return parts, nil
}

// readPart returns a part of some size, in the buffers of its list. A part that is missing is damage to the whole.
func (c *catalog) readPart(h Hash, size int64, into *buffers) ([]byte, error) {
	f, e, err := c.openPack(h)
	if errors.Is(err, ErrDropped) {
		return nil, ErrDamaged
	} else if err != nil {
		return nil, err
	}
	defer done(f)
	if e.size != size {
		return nil, ErrDamaged
	}
	r := c.reader(f, packEntry{h, e.extent})
	r.buffers = into
	block, err := r.next()
	if errors.Is(err, io.EOF) {
		return block, nil
	} else if err = cmp.Or(err, ErrDamaged); errors.Is(err, ErrDamaged) {
		r.damaged()
	}
	return nil, err
}
