//go:build unix

package process

import (
	"context"
	"os"
	"time"
)

// Of returns who is writing the file at a real path.
func (w *Writers) Of(path string) Writer {
	if w.open == nil {
		w.open = map[string]Writer{}
		for pid, files := range openForWriting(w.ctx) {
			writer := Stranger
			if related(pid) {
				writer = Relative
			}
			for _, file := range files {
				w.open[file] = max(w.open[file], writer)
			}
		}
	}
	return w.open[path]
}

// related reports whether a process, or one that it descends from, is of any family.
func related(pid int) bool {
	for e, ok := lookUp(pid); ok && e.pid > 1 && e.pid != os.Getpid(); e, ok = lookUp(e.parent) {
		if inSomeFamily(e.pid) {
			return true
		}
	}
	return false
}

// Port returns a TCP port on which a relative listens that was started between two times, or a process of
// the session that it leads. It is zero if there is none.
func Port(ctx context.Context, from, to time.Time) uint16 {
	table, _ := processTable() // Without it, nothing is known to listen.
	const tick = 20 * time.Millisecond
	boot, sessions := bootTime(), map[int]bool{}
	started := func(e entry) bool {
		born := boot.Add(time.Duration(e.born) * bornUnit)
		return born.After(from.Add(-tick)) && born.Before(to.Add(tick))
	}
	for _, e := range table {
		sessions[e.session] = sessions[e.session] || e.pid == e.session && started(e)
	}
	var pids []int
	for _, e := range table {
		if (started(e) || sessions[e.session]) && related(e.pid) {
			pids = append(pids, e.pid)
		}
	}
	if pids == nil {
		return 0
	}
	return portOf(ctx, pids)
}
