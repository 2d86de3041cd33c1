package checkpoint

import (
	"math"
	"slices"
)

// recordKind says what a record of a journal holds. The values are stored.
type recordKind uint8

const (
	// recordBaseline gives the folder's whole state. Later records build on it.
	recordBaseline recordKind = iota + 1
	// recordStep gives what a capture found. Its number is 0 if only coverage changed.
	recordStep
	// recordRelease says that the content of unchanged files is no longer kept.
	recordRelease
	// recordDropped stands for all steps up to its number, which are gone. It
	// keeps their numbers from being given out again.
	recordDropped
)

type record struct {
	kind   recordKind
	time   int64  // In seconds since 1970.
	folder string // Where the folder was then.
	number int
	root   Hash
	deltas []delta
}

func (r record) encode() []byte {
	var e encoder
	e.uint(uint64(r.kind))
	e.int(r.time)
	e.string(r.folder)
	e.uint(uint64(r.number))
	if r.kind == recordBaseline {
		e.hash(r.root)
	}
	e.deltas(r.deltas)
	return e.buf
}

func decodeRecord(payload []byte, skim bool) (record, error) {
	d := decoder{buf: payload}
	r := record{
		kind: recordKind(d.uint(uint64(recordDropped))), time: d.int(),
		folder: d.string(), number: int(d.uint(math.MaxInt32)),
	}
	d.require(r.kind != 0)
	if r.kind == recordBaseline {
		r.root = d.hash()
	}
	if !skim {
		r.deltas = d.deltas()
	}
	return r, d.err
}

// deltaSize is about what a delta takes once it is encoded. To start with that much room spares a large step
// the copying that growing takes.
const deltaSize = 80

func (e *encoder) deltas(deltas []delta) {
	e.buf = slices.Grow(e.buf, len(deltas)*deltaSize*5/4)
	for _, d := range deltas {
		e.string(d.path)
		e.uint(uint64(d.author))
		e.version(d.before)
		e.version(d.after)
	}
}

// deltas reads to the end of the data.
func (d *decoder) deltas() (deltas []delta) {
	for deltas = slices.Grow(deltas, len(d.buf)/deltaSize); d.more(); {
		deltas = append(deltas, delta{d.path(), Author(d.uint(uint64(lastAuthor))), d.shared(), d.shared()})
	}
	return deltas
}

func (d *decoder) shared() *Version {
	if v := d.version(); v.Type != None {
		return new(v)
	}
	return nothing
}
