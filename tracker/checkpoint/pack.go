package checkpoint

import (
	"bufio"
	"crypto/rand"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"slices"
	"time"
)

const (
	packMagic   = "TMPACK1\n"
	packSuffix  = ".pack"
	packTrailer = 8

	// packTarget is the size at which a pack is closed. It bounds the work that a
	// crash loses, and the copying that it takes to free one object.
	packTarget = 32 << 20
)

// extent is where an object lies in its pack.
type extent struct {
	offset, length int64
	size           int64 // Of the content, once decoded.
}

type packEntry struct {
	hash Hash
	extent
}

// readTable returns the entries of the pack r, which is size bytes long.
func readTable(r io.ReaderAt, size int64) ([]packEntry, error) {
	var trailer [packTrailer]byte
	end := size - packTrailer
	if end < int64(len(packMagic)) {
		return nil, ErrDamaged
	}
	if _, err := r.ReadAt(trailer[:], end); err != nil {
		return nil, err
	}
	length := int64(binary.LittleEndian.Uint32(trailer[:]))
	if length > end || binary.LittleEndian.Uint32(trailer[4:]) != checksum(trailer[:4]) {
		return nil, ErrDamaged
	}
	start, frame := end-length, make([]byte, length)
	if _, err := r.ReadAt(frame, start); err != nil {
		return nil, err
	}
	payload, ok, _ := cutFrame(frame)
	d := decoder{buf: payload}
	d.require(ok)
	entries := make([]packEntry, 0, len(payload)/(len(Hash{})+3))
	for d.more() {
		e := packEntry{d.hash(), extent{d.size(), d.size(), d.size()}}
		d.require(e.length <= start-e.offset)
		entries = append(entries, e)
	}
	return entries, d.err
}

// encodeTable returns what ends a pack.
func encodeTable(entries []packEntry) []byte {
	var table encoder
	for _, e := range entries {
		table.hash(e.hash)
		table.uint(uint64(e.offset))
		table.uint(uint64(e.length))
		table.uint(uint64(e.size))
	}
	tail := appendFrame(nil, table.buf)
	tail = binary.LittleEndian.AppendUint32(tail, uint32(len(tail)))
	return binary.LittleEndian.AppendUint32(tail, checksum(tail[len(tail)-4:]))
}

// newPackName sorts by age, so that a fresh copy of damaged content is preferred.
func newPackName() string { return fmt.Sprintf("%016x-%.10s", time.Now().UnixNano(), rand.Text()) }

// packWriter writes objects to new packs. No object can be read, or counts as
// saved, until its pack is sealed.
type packWriter struct {
	catalog    *catalog
	file       *os.File
	out        *bufio.Writer
	start, end int64 // Of the object that is being written.
	entries    []packEntry
}

// Write adds stored bytes to the present object.
func (w *packWriter) Write(p []byte) (int, error) {
	if w.file == nil {
		f, err := createTemp(w.catalog.dir)
		if err != nil {
			return 0, err
		}
		w.file, w.out = f, bufio.NewWriterSize(f, 128<<10)
		n, _ := w.out.WriteString(packMagic)
		w.start, w.end = int64(n), int64(n)
	}
	n, err := w.out.Write(p)
	w.end += int64(n)
	return n, err
}

// add writes a whole object.
func (w *packWriter) add(c *compressor, hash Hash, data []byte) error {
	for block := range slices.Chunk(data, blockSize) {
		header, body := c.encode(block)
		if _, err := w.Write(header); err != nil {
			return err
		}
		if _, err := w.Write(body); err != nil {
			return err
		}
	}
	return w.keep(hash, int64(len(data)))
}

// keep ends the present object.
func (w *packWriter) keep(hash Hash, size int64) error {
	// An empty object has written nothing, so there may be no pack yet.
	if _, err := w.Write(nil); err != nil {
		return err
	}
	w.entries = append(w.entries, packEntry{hash, extent{w.start, w.end - w.start, size}})
	if w.start = w.end; w.end >= packTarget {
		return w.seal()
	}
	return nil
}

// seal makes the objects kept so far durable, and enters them in the catalog.
func (w *packWriter) seal() error {
	defer w.abandon()
	if len(w.entries) == 0 {
		return nil
	}
	if _, err := w.Write(encodeTable(w.entries)); err != nil {
		return err
	}
	if err := w.out.Flush(); err != nil {
		return err
	}
	p := &pack{name: newPackName(), size: w.end, weight: w.end}
	f := w.file
	w.file = nil
	if err := publish(f, w.catalog.path(p)); err != nil {
		return err
	}
	w.catalog.add(p, w.entries)
	w.catalog.vouch(p)
	return nil
}

// abandon throws away whatever is not sealed.
func (w *packWriter) abandon() {
	if w.file != nil {
		discard(w.file)
	}
	*w = packWriter{catalog: w.catalog}
}
