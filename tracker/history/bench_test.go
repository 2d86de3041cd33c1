package history

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

// madeUp returns a job of at least so many events. Each task has a reply and six calls, whose
// output averages 1 KB, and changes two files. Words are as unevenly frequent as in a language.
func madeUp(seed uint64, size int) []tracker.Record {
	r := rand.New(rand.NewPCG(seed, 0))
	zipf := rand.NewZipf(r, 1.1, 2, 50_000)
	words := func(count int) string {
		var text strings.Builder
		for i := range count {
			for n := (zipf.Uint64() + 1) * 7919; n > 0; n /= 26 {
				text.WriteByte(byte('a' + n%26))
			}
			text.WriteByte("       \n"[i%8])
		}
		return text.String()
	}
	events := []agent.Event{tracker.Sent{ID: "m", Text: words(25)}, agent.Init{Conversation: "c"}, agent.Heard{ID: "m"}}
	for task := 1; len(events) < size; task++ {
		id := fmt.Sprint(task)
		events = append(events,
			agent.TaskCreated{Task: agent.TaskState{ID: id, Subject: words(5), Description: words(15), ActiveForm: words(5)}},
			agent.TaskUpdated{ID: id, Status: agent.InProgress}, agent.Said{Text: words(60)})
		for i := range 6 {
			call, file := fmt.Sprintf("toolu_%024d", r.Uint64()), fmt.Sprintf("pages/%d.html", r.IntN(2000))
			events = append(events,
				agent.Call{ID: call, Tool: agent.ToolEdit, Name: "Edit", Path: "/home/me/site/" + file}, agent.Began{Call: call},
				agent.CallResult{Call: call, Exited: true, Output: words([]int{20, 20, 20, 100, 250, 750}[i])})
			if i < 2 {
				version := func() *tracker.Version {
					return &tracker.Version{Size: 4000, Mode: 0o644, Content: fmt.Sprintf("%064x", r.Uint64())}
				}
				events = append(events, tracker.Changed{Step: 2*task + i, Owner: tracker.Key(task), Files: []tracker.FileChange{
					{Path: file, Kind: tracker.FileChanged, Before: version(), After: version()},
				}})
			}
		}
		events = append(events, agent.TaskUpdated{ID: id, Status: agent.Completed}, agent.Cost{USD: float64(task) / 50})
	}
	return records(append(events, agent.Ended{Reason: agent.Finished}, tracker.Settled{})...)
}

func BenchmarkLoading100000Events(b *testing.B) {
	s := open(b, b.TempDir())
	for few := range slices.Chunk(madeUp(1, 100_000), 4) {
		must(b, s.Append(Summary{ID: "j"}, few))
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.GC() // Pools are emptied in two steps.
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	load := func(b *testing.B) {
		var job *tracker.Job
		before := heap()
		for b.Loop() {
			var err error
			job, err = s.Load("j")
			must(b, err)
		}
		b.ReportMetric(heap()-before, "MiB-held")
		runtime.KeepAlive(job)
	}
	b.Run("running", load)
	must(b, s.Pack("j"))
	b.Run("packed", load)
}

func Benchmark5000Jobs(b *testing.B) {
	s := open(b, b.TempDir())
	for n := range uint64(5000) {
		// Calls are not searched, so the jobs are spared them.
		storeJob(b, s, fmt.Sprintf("%036d", n), slices.DeleteFunc(madeUp(n, 150), func(r tracker.Record) bool {
			return strings.HasPrefix(r.Event.Kind(), "call")
		}))
	}
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			jobs, _ := s.Jobs()
			equal(b, "jobs", len(jobs), 5000)
		}
	})
	for _, query := range []string{"p", "ps", "psl", "psl ekx t"} {
		b.Run("search "+query, func(b *testing.B) {
			for b.Loop() {
				found, err := s.Search(query)
				must(b, err)
				b.ReportMetric(float64(len(found)), "found")
			}
		})
	}
}
