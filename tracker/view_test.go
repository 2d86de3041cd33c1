package tracker_test

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

func randomEvent(r *randomCalls) any {
	n := 1 + r.IntN(6)
	id, key := fmt.Sprint(n), tracker.Key(r.IntN(9)-2)
	status := pick(r, agent.Pending, agent.InProgress, agent.InProgress, agent.Completed, agent.Deleted)
	state := agent.TaskState{ID: id, Subject: pick(r, "A", "B", "C"), Status: status, BlockedBy: []string{fmt.Sprint(r.IntN(6))}}
	call := agent.Call{ID: id, Tool: pick(r, agent.ToolWrite, agent.ToolInternal), Path: r.text()}
	files := step(n, key, pick(r, "add a 1", "delete a 1", "move a b 1", "change b 1 2"))
	files.Elsewhere, files.Foreign = []string{r.text()}, files.Files
	return pick[any](r,
		agent.TaskCreated{Task: state, Batch: "b", Order: r.IntN(9)}, set(n, status), set(n, status), set(n, status),
		agent.TaskUpdated{ID: id, Subject: new(r.text()), Blocks: state.BlockedBy},
		agent.TasksRead{Tasks: []agent.TaskState{state}[r.IntN(2):], Whole: n > 3},
		agent.TodosWritten{Tasks: []agent.TaskState{state, {Subject: "B"}}},
		call, call, agent.Began{Call: id}, agent.CallResult{Call: id, Failed: n == 1}, files,
		agent.Ask{ID: id, Call: call}, agent.Withdrawn{ID: id}, tracker.Answered{ID: id, Reason: "No"},
		tracker.Sent{ID: id, Skip: key, Add: "A"}, agent.Heard{ID: id}, agent.Typing{Text: id}, agent.Said{Text: id},
		agent.WorkStarted{ID: id, Call: id}, agent.WorkEnded{ID: id}, agent.Cost{USD: r.Float64()}, agent.Retry{Attempt: 1},
		tracker.WentBack{Reach: pick(r, tracker.WholeJob, tracker.Reversal), Step: n, Tasks: []tracker.Key{key}, Files: files.Files},
		pick[any](r, finished, settled, settled, agent.Init{Conversation: id}, agent.Exited{}, tracker.Halted{Cause: tracker.ByStop}),
		time.Duration(r.IntN(20)-4)*time.Second,
	)
}

// describe writes out all that can be read from a job, with no addresses.
func describe(job *tracker.Job) string {
	var text strings.Builder
	fmt.Fprintln(&text, job.Outcome, job.Rows, job.Active, job.Counts, job.Log, job.Wishes, job.Typing, job.Asks, job.Work,
		job.Clock, job.USD, len(job.Restores), net(&job.All), net(&job.Foreign), job.All.Elsewhere)
	for _, key := range job.Rows {
		task := job.Task(key)
		fmt.Fprintln(&text, task.ID, task.Subject, task.Status, task.BlockedBy, task.Undone, task.Shared, task.Clock)
	}
	for _, receipt := range job.Receipts() {
		fmt.Fprintln(&text, receipt.Activity, receipt.USD, receipt.Declined, receipt.From, receipt.Elsewhere, net(&receipt.Changes))
	}
	for entry := range job.Entries.All() {
		fmt.Fprintln(&text, entry.Kind, entry.State, entry.Text)
	}
	return text.String()
}

func TestViewsNeverChangeAndStayConsistent(t *testing.T) {
	for seed := range uint64(40) {
		r := &randomCalls{Rand: rand.New(rand.NewPCG(seed, 1))}
		fresh := []func() *tracker.Tracker{tracker.New, func() *tracker.Tracker { return tracker.NewForRecording(false) }}[seed%2]
		s, unviewed := newStory(fresh()), fresh()
		var readers sync.WaitGroup
		taken := map[*tracker.Job]string{}
		for i := range 600 {
			event := randomEvent(r)
			view := s.tell(event)
			if event, ok := event.(agent.Event); ok {
				unviewed.Apply(tracker.Record{At: s.now, Event: event})
			}
			consistent(t, view)
			if i%15 == 0 {
				taken[view] = describe(view)
				readers.Go(func() { describe(view) }) // For the race detector.
			}
		}
		readers.Wait()
		for view, was := range taken {
			equal(t, "an old view", describe(view), was)
		}
		equal(t, "the job without views", describe(unviewed.View()), describe(s.View()))
		if t.Failed() {
			t.Fatal("seed", seed)
		}
	}
}

func consistent(t *testing.T, job *tracker.Job) {
	var counts tracker.Counts
	active := 0
	for _, task := range job.Tasks() {
		if task.Shelved {
			equal(t, "a shelved task is undone", task.Undone, true)
			continue
		}
		if counts.Total++; task.Done() {
			counts.Done++
		} else if task.Status == agent.InProgress {
			active++
		}
		if task.Undone {
			counts.Undone++
		} else if job.Standing(task) == tracker.TaskPartlyUndone {
			counts.PartlyUndone++
		}
	}
	counts.Dropped = job.Counts.Dropped
	equal(t, "counts", job.Counts, counts)
	equal(t, "tasks in progress", len(job.Active), active)
	if !job.Running() {
		atRest(t, job)
	}
}

// loads are large jobs of a size n, which call view wherever the app might take one.
var loads = map[string]func(n int, add func(agent.Event), view func()){
	"tasks in one batch": func(n int, add func(agent.Event), view func()) {
		for i := range n {
			add(agent.TaskCreated{Task: agent.TaskState{ID: fmt.Sprint(i)}, Batch: "b", Order: i})
			add(agent.TaskUpdated{ID: fmt.Sprint(i), BlockedBy: []string{fmt.Sprint(i - 1)}})
			view()
		}
		for i := range n {
			add(set(i, agent.Deleted))
			view()
		}
	},
	"tasks in progress": func(n int, add func(agent.Event), view func()) {
		for i := range n {
			add(create(i, "A"))
			add(set(i, agent.InProgress))
			add(agent.Call{ID: "c", Tool: agent.ToolRead})
			add(agent.CallResult{Call: "c"})
			view()
		}
		for i := range n {
			add(set(i, agent.Completed))
			view()
		}
	},
	"messages": func(n int, add func(agent.Event), view func()) {
		for range 4 * n {
			add(agent.Typing{Text: "Hel"})
			view()
			add(agent.Said{Text: "Hello"})
			view()
		}
	},
	"calls that views see under way": func(n int, add func(agent.Event), view func()) {
		for range 5 * n {
			add(agent.Said{Text: "Next"})
			add(agent.Call{ID: "c", Tool: agent.ToolRead})
			add(agent.Began{Call: "c"})
			view()
			add(agent.CallResult{Call: "c"})
		}
	},
	"files that are examined twice": func(n int, add func(agent.Event), view func()) {
		for i := range 2 * n {
			add(tracker.Examined{Owner: tracker.NoTask, Path: fmt.Sprint(i % n), Opens: true})
			view()
		}
	},
	"changes": func(n int, add func(agent.Event), view func()) {
		for i := range n {
			add(tracker.Changed{Step: i, Files: []tracker.FileChange{{Path: fmt.Sprint(i)}}, Elsewhere: []string{fmt.Sprint(i)}})
			view()
		}
	},
}

func load(n int, events func(int, func(agent.Event), func())) {
	t := begun()
	events(n, func(e agent.Event) { t.Apply(tracker.Record{At: t.now, Event: e}) }, func() { t.View() })
}

func TestCopyingGrowsWithTheJobAndNoFaster(t *testing.T) {
	allocated := func(n int, events func(int, func(agent.Event), func())) float64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		load(n, events)
		runtime.ReadMemStats(&after)
		return float64(after.TotalAlloc - before.TotalAlloc)
	}
	for name, events := range loads {
		if growth := allocated(5000, events) / allocated(500, events); growth > 15 {
			t.Errorf("%s: ten times as many take %.0f times the memory", name, growth)
		}
	}
}

func BenchmarkLoads(b *testing.B) {
	for name, events := range loads {
		for _, n := range []int{500, 5000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				for b.Loop() {
					load(n, events)
				}
			})
		}
	}
}
