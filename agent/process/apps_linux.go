package process

import (
	"bytes"
	"fmt"
	"os"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

var waylandBuffers = regexp.MustCompile(`/memfd:(gdk-)?wayland`)

// describe finds out which processes have a window.
func describe(living []entry) (members []member) {
	owners := sync.OnceValue(windowOwners)
	for _, e := range living {
		m := member{pid: e.pid, parent: e.parent}
		m.program, _ = os.Readlink(fmt.Sprintf("/proc/%d/exe", e.pid))
		maps, _ := os.ReadFile(fmt.Sprintf("/proc/%d/maps", e.pid)) // One that has gone has no window.
		m.shows = (waylandBuffers.Match(maps) || bytes.Contains(maps, []byte("/libxcb.so")) && slices.Contains(owners(), e.pid)) && !filtered(e.pid)
		members = append(members, m)
	}
	return members
}

var seccompFilters = regexp.MustCompile(`Seccomp_filters:.*`)

// filtered reports whether a process is under a filter that this one is not, as in the fence. That has no display, and
// could only pretend to.
func filtered(pid int) bool {
	own, _ := os.ReadFile("/proc/self/status")
	theirs, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	return !bytes.Equal(seccompFilters.Find(own), seccompFilters.Find(theirs))
}

// windowOwners lists the processes whose windows the person can see, or bring back.
func windowOwners() (pids []int) {
	conn, err := xgb.NewConn()
	if err != nil {
		return nil
	}
	defer conn.Close()
	defer time.AfterFunc(grace, conn.Close).Stop()
	numbers := func(window xproto.Window, name string) (all []uint32) {
		atom, err := xproto.InternAtom(conn, false, uint16(len(name)), name).Reply()
		if err != nil || atom == nil {
			return nil
		}
		if value, _ := xproto.GetProperty(conn, false, window, atom.Atom, xproto.GetPropertyTypeAny, 0, 1<<16).Reply(); value != nil && value.Format == 32 {
			for word := range slices.Chunk(value.Value, 4) {
				all = append(all, xgb.Get32(word))
			}
		}
		return all
	}
	for _, window := range numbers(xproto.Setup(conn).DefaultScreen(conn).Root, "_NET_CLIENT_LIST") {
		for _, pid := range numbers(xproto.Window(window), "_NET_WM_PID") {
			pids = append(pids, int(pid))
		}
	}
	return pids
}
