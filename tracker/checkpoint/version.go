package checkpoint

import (
	"encoding/hex"
	"fmt"
	"io/fs"
	"time"
)

// Type says what is at a path. The values are stored.
type Type uint8

// The types of thing that a path can hold.
const (
	None Type = iota
	File
	Dir
	Link
	Special // A socket, pipe, device or junction, which is never saved.
)

// Hash names content by its BLAKE3 digest.
type Hash [32]byte

// MarshalText writes the hash in hexadecimal.
func (h Hash) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, h[:]), nil }

// UnmarshalText reads what MarshalText wrote.
func (h *Hash) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(h)) {
		return fmt.Errorf("a content hash has 64 digits, not %d", len(text))
	}
	_, err := hex.Decode(h[:], text)
	return err
}

// Version is the state of one path. The zero value means that nothing is there. States, steps and plans
// share their versions, so a pointer to one is never nil and never written through.
type Version struct {
	Type    Type
	Unsaved GapReason   // Why the content is not saved, or zero if it is.
	Mode    fs.FileMode // Permission bits only.
	Size    int64       // Of a file.
	Content Hash        // Of a saved file.
	ModTime time.Time   // Of a file or folder.
	Target  string      // Of a link.

	attrs string // Extended attributes, encoded so that versions stay comparable.
}

var nothing = &Version{}

func (v *Version) savedFile() bool { return v.Type == File && v.Unsaved == 0 }
func (v *Version) savedDir() bool  { return v.Type == Dir && v.Unsaved == 0 }

// stored reports whether Content names something in the store.
func (v *Version) stored() bool { return v.savedFile() || v.Unsaved == unhashed }

// alike reports whether two versions hold the same thing, whatever their modes
// and attributes. Size and date stand in for content that was not read.
func alike(a, b *Version) bool {
	switch {
	case a.Type != b.Type || a.Size != b.Size || a.Target != b.Target:
		return false
	case a.Type != File:
		return true
	case a.Unsaved != 0 || b.Unsaved != 0:
		return a.ModTime.Equal(b.ModTime)
	}
	return a.Content == b.Content
}

// untouched reports whether b holds no work that a lacks. Dates and attributes
// do not count, because viewers and sync clients change them on their own.
func untouched(a, b *Version) bool { return alike(a, b) && a.Mode == b.Mode }

// differs reports whether going from a to b is a change worth recording. A
// folder's date is not one: it moves whenever anything in the folder does.
func differs(a, b *Version) bool {
	return !untouched(a, b) ||
		a.Type == File && !a.ModTime.Equal(b.ModTime) ||
		a.Unsaved == 0 && b.Unsaved == 0 && a.attrs != b.attrs
}

// flagsAttr is stored among the extended attributes, though the system keeps it apart.
const flagsAttr = "~flags"

// attr returns the value of one of the attributes that readAttrs returned.
func attr(attrs, name string) string {
	for d := (decoder{buf: []byte(attrs)}); d.more(); {
		if found, value := d.string(), d.string(); found == name {
			return value
		}
	}
	return ""
}
