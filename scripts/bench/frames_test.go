//go:build linux

package bench

import (
	"fmt"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/tracker/history"
)

// streaming returns a reply that goes on for a time, at about a model's pace.
func streaming(d time.Duration) (blocks []agenttest.Block) {
	const pause = 200 * time.Millisecond
	for range d / pause {
		blocks = append(blocks, agenttest.Say("Now I will look at the next part of the ledger. "), agenttest.Sleep(pause))
	}
	return blocks
}

// BenchmarkTaskToPixels starts its clock when Claude Code writes a task to its own store, which is
// what a task board watches. The task is the latest of a very long thread.
func BenchmarkTaskToPixels(b *testing.B) {
	var small, large timings
	b.Run("small", func(b *testing.B) { small = taskToPixels(b, 10) })
	b.Run("large", func(b *testing.B) { large = taskToPixels(b, 5000) })
	row{"A task change to pixels, median", "ms", large.median(), "a thread of 10 tasks", small.median(), 0}.add()
	row{"The same, 99th percentile", "ms", large.percentile(99), "a thread of 10 tasks", small.percentile(99), 0}.add()
	row{"The same, 99th percentile", "ms", large.percentile(99), "the target", 50, 1}.add()
}

func taskToPixels(b *testing.B, tasks int) (took timings) {
	const changes = 200
	d := newDesk(b)
	d.On("Talk", slices.Repeat([]agenttest.Step{agenttest.Do(append(streaming(10*time.Second), agenttest.Use("TaskList", agenttest.Input{}))...)}, 100)...)
	steps, gates := []agenttest.Step{agenttest.Do(agenttest.Create("Add up", "Adding up"), agenttest.Create("Check", ""))}, []chan struct{}{}
	status := []string{"completed", "in_progress"}
	for n := range changes {
		gates = append(gates, make(chan struct{}))
		steps = append(steps, agenttest.Do(append(streaming(200*time.Millisecond), agenttest.Wait(gates[n]), agenttest.Update("1", status[n%2]))...))
	}
	d.On("Tick", steps...)
	d.storeJob("books", tasks, true)
	d.open()
	for n := range 7 {
		d.Run("--prompt", "Talk", d.NewFolder(fmt.Sprint("other", n)))
	}
	d.Until("seven jobs stream", 50*time.Millisecond, func() bool { return len(d.Requests()) >= 7 })
	d.openJob(8) // It is under the seven, and the title of its group.
	d.Screen.Do("key ctrl+l T i c k ctrl+Return")
	var found []string
	d.Until("there is a task", 50*time.Millisecond, func() bool {
		found, _ = filepath.Glob(filepath.Join(d.Home, ".claude", "tasks", "*", "1.json"))
		return found != nil
	})
	time.Sleep(3 * time.Second)

	for n, gate := range gates {
		time.Sleep(300*time.Millisecond + rand.N(50*time.Millisecond))
		before := d.Screen.Copy(jobSummary)
		close(gate)
		d.Until("the task changes", pollInterval, func() bool {
			task, _ := os.ReadFile(found[0])
			return strings.Contains(string(task), status[n%2])
		})
		took.time(func() {
			d.Until("the tick shows", pollInterval, func() bool { return d.Screen.Copy(jobSummary) != before })
		})
	}
	return took
}

func BenchmarkFrames(b *testing.B) {
	d := newDesk(b)
	d.storeJob("small", 10, true)
	d.storeJob("other", 11, false)
	d.storeJob("large", 5000, true)
	const large, other, small = 0, 1, 2
	d.open()
	// Each action has a second that takes it back.
	actions := []struct {
		what  string
		at    image.Point
		part  image.Rectangle
		there [2]string
	}{
		{"Scrolling the thread", image.Pt(700, 250), thread, [2]string{"click --delay 0 4", "click --delay 0 5"}},
		{"Switching tabs", image.Pt(700, 100), sidePane, [2]string{"key --delay 0 ctrl+1", "key --delay 0 ctrl+3"}},
		{"Scrolling the conversation", image.Pt(1150, 250), sidePane, [2]string{"click --delay 0 4", "click --delay 0 5"}},
		{"Typing", image.Pt(700, 100), composer, [2]string{"key --delay 0 x", "key --delay 0 BackSpace"}},
	}
	var took [3][5]timings
	for range 3 {
		for _, job := range []int{small, large} {
			d.openJob(other)
			took[job][len(actions)].add(d.openJob(job))
			d.Screen.Do("key ctrl+3 ctrl+l")
			for i, action := range actions {
				d.point(action.at)
				for n := range 14 {
					took[job][i].add(d.answer(action.part, action.there[n%2]))
					time.Sleep(100*time.Millisecond + rand.N(17*time.Millisecond))
				}
			}
		}
	}
	const against = "10 of each"
	for i, action := range actions {
		row{action.what + ", 5,000 tasks and 20,000 messages", "ms", took[large][i].percentile(95), against, took[small][i].percentile(95), 2}.add()
	}
	row{"Switching back to that job", "ms", took[large][len(actions)].median(), against, took[small][len(actions)].median(), 2}.add()
}

// BenchmarkOpenLongJob launches the app for each try, since a job that was left stays in memory.
func BenchmarkOpenLongJob(b *testing.B) {
	d := newDesk(b)
	d.storeJob("first", 11, false)
	d.storeJob("small", 10, true)
	d.storeJob("large", 5000, true)
	d.storeJob("long", 100_000/eventsPerTask, false)
	const long, large, small, first = 0, 1, 2, 3
	var took [3]timings
	for range 9 {
		for _, job := range []int{small, large, long} {
			app := d.open()
			d.openJob(first)
			took[job].add(d.openJob(job))
			d.quit(app)
		}
	}
	row{"A job of 100,000 events on screen", "ms", took[long].median(), "the target", 300, 1}.add()
	row{"A job of 5,000 tasks and 20,000 messages on screen", "ms", took[large].median(), "10 of each", took[small].median(), 0}.add()
}

func BenchmarkSearch(b *testing.B) {
	d := newDesk(b)
	var shown, found [2]timings
	for size, jobs := range []int{500, 5000} {
		d.UseData(d.NewFolder(fmt.Sprint(jobs)))
		d.storeJobs(jobs)
		app := d.open()
		d.Screen.Do("key ctrl+f b a k e r y")
		for range 15 {
			d.still()
			shown[size].add(d.answer(jobList, "key --delay 0 t"))
			d.answer(jobList, "key BackSpace")
		}
		d.quit(app)
		d.withHistory(func(store *history.Store) {
			for range 15 {
				found[size].time(func() {
					_, err := store.Search("b")
					d.Must(err)
				})
			}
		})
	}
	row{"Search of 5,000 jobs for one letter that all hold", "ms", found[1].median(), "the target", 50, 1}.add()
	row{"Search of 5,000 jobs, from the key to pixels", "ms", shown[1].median(), "500 jobs", shown[0].median(), linear}.add()
}
