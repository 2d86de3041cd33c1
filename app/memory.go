package app

import (
	"runtime/debug"
	"runtime/metrics"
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

// tidier returns memory to the system after a burst of work, such as opening a long job. Left to
// itself, the runtime keeps as much again as is in use, and takes minutes to notice an idle app.
type tidier struct {
	watching atomic.Bool
	// tidied is the count of allocated bytes at the last time.
	tidied atomic.Uint64
}

func allocated() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// soon tidies at the next lull, if that is worth it.
func (t *tidier) soon() {
	if t.watching.CompareAndSwap(false, true) {
		t.watch(allocated())
	}
}

// letGo says that something large has been dropped, which no count of allocations shows.
func (t *tidier) letGo() { t.tidied.Store(0) }

func (t *tidier) watch(before uint64) {
	time.AfterFunc(lull, func() {
		now := allocated()
		if now-before > calmBytes {
			t.watch(now)
			return
		}
		if now-t.tidied.Load() > worthBytes {
			t.tidied.Store(now)
			debug.FreeOSMemory()
		}
		t.watching.Store(false)
	})
}
