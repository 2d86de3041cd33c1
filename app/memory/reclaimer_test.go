package memory

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"
)

var garbage []byte

func TestMemoryGoesBackAtALullAndOnlyIfItIsWorthIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var memory Reclaimer
		// collections allocates during each of some lulls, and counts the collections that were forced.
		collections := func(sizes ...int) uint32 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			for _, size := range sizes {
				memory.Soon()
				garbage = make([]byte, size)
				time.Sleep(lull)
				synctest.Wait()
			}
			runtime.ReadMemStats(&after)
			return after.NumForcedGC - before.NumForcedGC
		}
		if n := collections(worthBytes, worthBytes); n != 0 {
			t.Errorf("%d collections while the app is busy", n)
		}
		if n := collections(0, 0, 0); n != 1 {
			t.Errorf("%d collections after the work, want one", n)
		}
		if memory.Dropped(); collections(0) != 1 {
			t.Error("no collection after a job was let go")
		}
	})
}
