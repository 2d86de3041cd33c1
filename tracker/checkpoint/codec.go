package checkpoint

import (
	"encoding/binary"
	"io/fs"
	"math"
	"strings"
	"time"
)

// encoder builds the fields that all stored files are made of.
type encoder struct{ buf []byte }

func (e *encoder) uint(n uint64) { e.buf = binary.AppendUvarint(e.buf, n) }
func (e *encoder) int(n int64)   { e.buf = binary.AppendVarint(e.buf, n) }
func (e *encoder) hash(h Hash)   { e.buf = append(e.buf, h[:]...) }

func (e *encoder) string(s string) {
	e.uint(uint64(len(s)))
	e.buf = append(e.buf, s...)
}

func (e *encoder) version(v *Version) {
	e.uint(uint64(v.Type))
	if v.Type == None {
		return
	}
	e.uint(uint64(v.Unsaved))
	if v.Type == Link {
		e.string(v.Target)
	}
	if v.Type == File || v.Type == Dir {
		e.uint(uint64(posixMode(v.Mode)))
		e.int(v.ModTime.Unix())
		e.uint(uint64(v.ModTime.Nanosecond()))
		e.string(v.attrs)
	}
	if v.Type == File {
		e.uint(uint64(v.Size))
	}
	if v.stored() {
		e.hash(v.Content)
	}
}

// decoder reads what encoder wrote. After the first fault it yields zeros and
// keeps ErrDamaged, so callers check once, at the end.
type decoder struct {
	buf []byte
	err error
}

func (d *decoder) more() bool { return len(d.buf) > 0 }

func (d *decoder) require(ok bool) bool {
	if !ok {
		d.buf, d.err = nil, ErrDamaged
	}
	return ok
}

func (d *decoder) take(n int) []byte {
	if !d.require(n >= 0 && n <= len(d.buf)) {
		return nil
	}
	taken := d.buf[:n]
	d.buf = d.buf[n:]
	return taken
}

func (d *decoder) uint(limit uint64) uint64 {
	n, width := binary.Uvarint(d.buf)
	if !d.require(width > 0 && n <= limit) {
		return 0
	}
	d.buf = d.buf[width:]
	return n
}

func (d *decoder) int() int64 {
	n := d.uint(math.MaxUint64)
	return int64(n>>1) ^ -int64(n&1)
}

func (d *decoder) size() int64    { return int64(d.uint(math.MaxInt64)) }
func (d *decoder) string() string { return string(d.take(int(d.uint(math.MaxInt32)))) }

func (d *decoder) hash() (h Hash) {
	copy(h[:], d.take(len(h)))
	return h
}

func (d *decoder) path() string {
	path := d.string()
	for name := range strings.SplitSeq(path, "/") {
		d.require(validName(name))
	}
	return path
}

func (d *decoder) version() (v Version) {
	if v.Type = Type(d.uint(uint64(Special))); v.Type == None {
		return v
	}
	v.Unsaved = GapReason(d.uint(uint64(unhashed)))
	if v.Type == Link {
		v.Target = d.string()
	}
	if v.Type == File || v.Type == Dir {
		v.Mode = fileMode(uint32(d.uint(0o7777)))
		v.ModTime = time.Unix(d.int(), int64(d.uint(1e9-1)))
		v.attrs = d.string()
	}
	if v.Type == File {
		v.Size = d.size()
	}
	if v.stored() {
		v.Content = d.hash()
	}
	return v
}

func validName(name string) bool {
	return name != "" && name != "." && name != ".." && !strings.ContainsAny(name, "/\x00")
}

// highModes are the bits above the permissions, from 0o1000 up.
var highModes = [...]fs.FileMode{fs.ModeSticky, fs.ModeSetgid, fs.ModeSetuid}

func posixMode(mode fs.FileMode) uint32 {
	bits := uint32(mode.Perm())
	for i, high := range highModes {
		if mode&high != 0 {
			bits |= 0o1000 << i
		}
	}
	return bits
}

func fileMode(bits uint32) fs.FileMode {
	mode := fs.FileMode(bits).Perm()
	for i, high := range highModes {
		if bits&(0o1000<<i) != 0 {
			mode |= high
		}
	}
	return mode
}
