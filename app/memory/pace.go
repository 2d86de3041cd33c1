// Package memory keeps the program from holding much more memory than it uses.
package memory

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// slack is how much garbage may gather between two collections, unless that is less than leastPercent of
	// what is in use.
	slack        = 24 << 20
	leastPercent = 20
)

// Pace has a large heap collected more often, from now on. Left to itself, the runtime lets any heap double.
func Pace() {
	debug.SetGCPercent(percentFor(measure("/gc/heap/live:bytes")))
	// The next collection finds this garbage.
	runtime.AddCleanup(new([64]byte), func(struct{}) { Pace() }, struct{}{})
}

func percentFor(live uint64) int { return int(min(max(100*slack/max(live, 1), leastPercent), 100)) }

func measure(name string) uint64 {
	sample := []metrics.Sample{{Name: name}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
