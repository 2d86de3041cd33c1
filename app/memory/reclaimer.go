package memory

import (
	"runtime/debug"
	"sync/atomic"
	"time"
)

const (
	// lull is how long the app has to allocate less than calmBytes before it gives memory back.
	lull      = 2 * time.Second
	calmBytes = 2 << 20
	// worthBytes is how much has to have been allocated since the last time.
	worthBytes = 16 << 20
)

// Reclaimer returns memory to the system after a burst of work, such as opening a long job. Left to
// itself, the runtime keeps as much again as is in use, and takes minutes to notice an idle app. It is safe
// for any number of goroutines.
type Reclaimer struct {
	watching atomic.Bool
	// reclaimed is the count of allocated bytes at the last time.
	reclaimed atomic.Uint64
}

func allocated() uint64 { return measure("/gc/heap/allocs:bytes") }

// Soon reclaims at the next lull, if that is worth it.
func (r *Reclaimer) Soon() {
	if r.watching.CompareAndSwap(false, true) {
		r.watch(allocated())
	}
}

// Dropped says that something large has been dropped, which no count of allocations shows.
func (r *Reclaimer) Dropped() { r.reclaimed.Store(0) }

func (r *Reclaimer) watch(before uint64) {
	time.AfterFunc(lull, func() {
		now := allocated()
		if now-before > calmBytes {
			r.watch(now)
			return
		}
		if now-r.reclaimed.Load() > worthBytes {
			r.reclaimed.Store(now)
			debug.FreeOSMemory()
		}
		r.watching.Store(false)
	})
}
