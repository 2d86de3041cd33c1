package memory

import (
	"runtime"
	"testing"
	"time"
)

func TestALargeHeapIsCollectedSooner(t *testing.T) {
	Pace()
	for _, c := range []struct{ held, percent uint64 }{{10 * slack, leastPercent}, {0, 100}} {
		garbage = make([]byte, c.held)
		for giveUp := time.Now().Add(time.Minute); measure("/gc/gogc:percent") != c.percent; runtime.GC() {
			if time.Now().After(giveUp) {
				t.Fatalf("with %d bytes held, the heap may grow by %d%%", c.held, measure("/gc/gogc:percent"))
			}
		}
	}
}
