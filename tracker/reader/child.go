package reader

import (
	"encoding/gob"
	"image"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/evidence"
)

const childFlag = "--read-documents"

type work int

const (
	toCompare work = iota
	toDraw
	toGlance
	toInspect
)

type request struct {
	Work          work
	Before, After *document.File
	Picture       document.Picture
	Side          int
	Cache         string
	Memory        uint64
}

type reply struct {
	// Rows counts those of each sheet of Compared.
	Rows     []int
	Compared *compare.Result
	Drawn    *image.RGBA
	Glance   document.Glance
	Report   evidence.Report
	// Spent is set if the child should not be asked again.
	Spent bool
}

// The child takes over as it is initialised, so that any program which has this package can be one.
func init() {
	if len(os.Args) != 2 || os.Args[1] != childFlag {
		return
	}
	// Its input is read all the while, so that it ends with its parent even in the middle of a file.
	requests := make(chan request)
	go func() {
		for receive := gob.NewDecoder(os.Stdin); ; {
			var r request
			if receive.Decode(&r) != nil {
				os.Exit(0)
			}
			requests <- r
		}
	}()
	r, send := <-requests, gob.NewEncoder(os.Stdout)
	document.Cache = r.Cache
	go watchMemory(r.Memory)
	for r.serve().send(send) == nil {
		r = <-requests
	}
	os.Exit(1)
}

func (r request) serve() (answer reply) {
	switch r.Work {
	case toCompare:
		answer.Compared = compare.Files(r.Before, r.After)
	case toDraw:
		answer.Drawn, _ = document.Draw(*r.After, r.Picture, r.Side)
	case toGlance:
		answer.Glance = document.GlanceAt(*r.After)
	case toInspect:
		answer.Report = evidence.Inspect(r.Before, *r.After)
	}
	answer.Spent = document.Spent()
	return answer
}

// watchMemory ends the process if collecting garbage cannot keep it within a limit.
func watchMemory(most uint64) {
	debug.SetGCPercent(50) // Documents hold few pointers, so to collect often costs little.
	debug.SetMemoryLimit(int64(most) / 4 * 3)
	used := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	for range time.Tick(20 * time.Millisecond) {
		if metrics.Read(used); used[0].Value.Uint64() > most {
			os.Exit(1)
		}
	}
}
