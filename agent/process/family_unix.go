//go:build unix

package process

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
)

// entry is one row of the system's process table.
type entry struct {
	pid, parent, session int
	// born tells apart the processes that have had the same pid.
	born uint64
	// dead marks a process that has exited but has not been collected.
	dead bool
}

// family is what is known of a child and its descendants. The guard gets it as JSON.
type family struct {
	// Marker is a random number that descendants inherit.
	Marker uint64
	// Alone leaves the descendants out.
	Alone bool
	// Since is when the child was born. No older process can carry the marker.
	Since uint64
	// Known gives the birth of each member by pid. One that has exited stays for
	// as long as a session that it led does, since its pid cannot be reused until then.
	Known map[int]uint64
}

func newFamily(alone bool) *family {
	return &family{Marker: 1<<61 | rand.Uint64N(1<<61), Alone: alone}
}

// variable is the marker in the environment. It is in the name, so that a family
// started from within another belongs to both.
func (f *family) variable() string { return fmt.Sprintf("%s%X=1", familyPrefix, f.Marker) }

const familyPrefix = "TICKMARK_FAMILY_"

// named reports whether the marker is in a block of NUL-terminated strings.
func (f *family) named(block []byte) bool {
	return slices.ContainsFunc(bytes.Split(block, []byte{0}), func(s []byte) bool { return string(s) == f.variable() })
}

// found records the child, which must not have been collected yet.
func (f *family) found(pid int) {
	f.brand(pid)
	if e, ok := lookUp(pid); ok {
		f.Since, f.Known = e.born, map[int]uint64{pid: e.born}
	}
}

// survey returns the living members, but for the person's apps.
func (f *family) survey() ([]entry, error) {
	table, err := processTable()
	if err != nil {
		return nil, err
	}
	living := f.pick(table, f.marked)
	theirs := apps(describe(living))
	return slices.DeleteFunc(living, func(e entry) bool { return theirs[e.pid] }), nil
}

// pick returns the living members among table and brings Known up to date.
func (f *family) pick(table []entry, marked func(pid int) bool) []entry {
	var queue []entry
	byPid, dependants := map[int]entry{}, map[int][]entry{}
	for _, e := range table {
		byPid[e.pid] = e
		if born, ok := f.Known[e.pid]; ok && born == e.born {
			queue = append(queue, e)
		} else if !f.Alone {
			dependants[e.parent] = append(dependants[e.parent], e)
			dependants[e.session] = append(dependants[e.session], e)
			if e.born >= f.Since && marked(e.pid) {
				queue = append(queue, e)
			}
		}
	}

	known := map[int]uint64{}
	for _, e := range table {
		born, led := f.Known[e.session]
		if _, taken := byPid[e.session]; led && !taken && !f.Alone {
			known[e.session] = born
			queue = append(queue, e)
		}
	}

	var living []entry
	for ; len(queue) > 0; queue = queue[1:] {
		e := queue[0]
		if _, seen := known[e.pid]; seen {
			continue
		}
		known[e.pid] = e.born
		queue = append(queue, dependants[e.pid]...)
		if !e.dead {
			living = append(living, e)
		}
	}
	f.Known = known
	return living
}
