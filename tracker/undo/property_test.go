package undo_test

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
	"tickmark/tracker/undo"
)

var seeds = flag.Uint64("seeds", 40, "how many random jobs to undo")

// desk is a job whose calls are made up, in a real folder with real checkpoints.
type desk struct {
	*testing.T
	*rand.Rand
	folder  string
	job     recorder.Job
	mu      sync.Mutex
	tracker *tracker.Tracker
}

func newDesk(t *testing.T, seed uint64) *desk {
	d := &desk{T: t, Rand: rand.New(rand.NewPCG(seed, 0)), folder: paths.Real(t.TempDir()), tracker: tracker.New()}
	data := t.TempDir()
	store, err := checkpoint.Open(filepath.Join(data, "checkpoints"), checkpoint.Limits{})
	d.must(err)
	d.job = recorder.Job{ID: "job", Log: d, Checkpoints: store, Data: data, Presence: &recorder.Presence{}}
	d.must(d.Record(tracker.Placed{Folder: d.folder}, tracker.Sent{Text: "Work"}))
	return d
}

func (d *desk) Job() *tracker.Job {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.tracker.View()
}

func (d *desk) Record(events ...agent.Event) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	for _, event := range events {
		d.tracker.Apply(tracker.Record{At: time.Now(), Event: event})
	}
	return nil
}

func (d *desk) must(err error) {
	d.Helper()
	if err != nil {
		d.Fatal(err)
	}
}

func (d *desk) picture() map[string]string {
	all := map[string]string{}
	d.must(filepath.WalkDir(d.folder, func(path string, entry fs.DirEntry, err error) error {
		content, _ := os.ReadFile(path) // A folder has none.
		all[path[len(d.folder):]] = fmt.Sprint(entry.IsDir(), " ", string(content))
		return err
	}))
	return all
}

// change makes one, from few enough names and contents that they collide. It may well be refused.
func (d *desk) change() {
	name := func() string {
		return filepath.Join(d.folder, []string{"", "", "x", "y", "x/z"}[d.IntN(5)], []string{"a", "b", "c", "d"}[d.IntN(4)])
	}
	path, to := name(), name()
	if there := slices.Sorted(maps.Keys(d.picture()))[1:]; len(there) > 0 && d.IntN(4) > 0 {
		path = d.folder + there[d.IntN(len(there))]
	}
	switch op := d.IntN(7); {
	case op < 3:
		_, _ = os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, fmt.Append(nil, d.IntN(30)), 0o600)
	case op < 6:
		_, _ = os.MkdirAll(filepath.Dir(to), 0o750), os.Rename(path, to)
	default:
		_ = os.RemoveAll(path)
	}
}

// doTasks fills the folder and works in it, and returns how it was before the work.
func (d *desk) doTasks(count int) (first map[string]string) {
	for range 12 {
		d.change()
	}
	first = d.picture()
	r := recorder.New(d.job, func(recorder.Saving) {})
	defer r.Close()
	// The disk's clock lags, and a file that seems older than the request would count as moved in.
	for began, probe := time.Now(), filepath.Join(d.job.Data, "probe"); ; time.Sleep(time.Millisecond) {
		d.must(os.WriteFile(probe, []byte("x"), 0o600))
		if info, err := os.Stat(probe); err == nil && info.ModTime().After(began) {
			break
		}
	}
	for task := 1; task <= count; task++ {
		id := fmt.Sprint(task)
		d.must(d.Record(agent.TaskCreated{Task: agent.TaskState{ID: id}}, agent.TaskUpdated{ID: id, Status: agent.InProgress}))
		for range 1 + d.IntN(3) {
			r.Capture(d.Context(), nil)
			r.Begin(d.Context(), recorder.Call{ID: id, Owner: tracker.Key(task)})
			for range 1 + d.IntN(3) {
				d.change()
			}
			r.Observe(agent.CallResult{Call: id})
			r.Flush(d.Context())
		}
		d.must(d.Record(agent.TaskUpdated{ID: id, Status: agent.Completed}))
	}
	d.must(d.Record(agent.Ended{Reason: agent.Finished}, tracker.Settled{}))
	return first
}

func (d *desk) goBack(target tracker.Target) {
	d.Helper()
	result, err := undo.Apply(d.Context(), d.job, target, undo.Choices{})
	if d.must(err); result.Failed != nil {
		d.Fatalf("%v failed: %v", target, result.Failed)
	}
}

func (d *desk) looksLike(what string, want map[string]string) {
	d.Helper()
	if got := d.picture(); !reflect.DeepEqual(got, want) {
		for _, batch := range d.Job().All.Batches {
			for _, file := range batch.Files {
				d.Logf("step %d of %d: %s %s %s, fate %d, %.4s to %.4s", batch.Step, batch.Owner, file.Kind, file.From, file.Path, file.Fate, content(file.Before), content(file.After))
			}
		}
		d.Fatalf("%s:\n got %q\nwant %q", what, got, want)
	}
}

func content(v *tracker.Version) string {
	if v == nil {
		return "-"
	}
	return v.Content
}

func TestTasksCanBeUndoneInAnyOrder(t *testing.T) {
	const tasks = 4
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, seed)
			first := d.doTasks(tasks)
			for range 4 {
				target, before := tracker.Target{Reach: tracker.OneTask, Task: tracker.Key(1 + d.IntN(tasks))}, d.Job()
				was := d.picture()
				if !before.CanUndo(target) {
					continue
				}
				if d.goBack(target); len(d.Job().Restores) > len(before.Restores) && d.IntN(3) == 0 {
					d.goBack(tracker.Target{Reach: tracker.Reversal})
					if d.looksLike("reversed", was); d.Job().Counts != before.Counts {
						d.Fatalf("reversed, the count is %+v and not %+v", d.Job().Counts, before.Counts)
					}
				}
			}
			d.goBack(tracker.Target{Reach: tracker.WholeJob})
			d.looksLike("all undone", first)
		})
	}
}

func TestTasksUndoneOneByOneLeaveTheFilesAsTheyWere(t *testing.T) {
	const tasks = 3
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			d := newDesk(t, seed)
			first := d.doTasks(tasks)
			for _, task := range slices.Concat(d.Perm(tasks)[:1], []int{2, 1, 0}) {
				d.goBack(tracker.Target{Reach: tracker.OneTask, Task: tracker.Key(task + 1)})
			}
			// An empty folder may be left, or be missing, where two tasks both needed it.
			for path, content := range d.picture() {
				if content == "true " && first[path] == "" {
					first[path] = content
				}
			}
			now := d.picture()
			maps.DeleteFunc(first, func(path, content string) bool { return content == "true " && now[path] == "" })
			d.looksLike("all undone", first)
		})
	}
}
