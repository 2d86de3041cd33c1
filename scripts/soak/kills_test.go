//go:build linux

package soak

import (
	"bufio"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/scripts/stage"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

var (
	kills = flag.Int("kills", 6, "how many times the app is killed")
	seed  = flag.Uint64("seed", 1, "picks the files and the moments")
)

// killer kills Tickmark again and again, always on the same data folder.
type killer struct {
	*stage.Stage
	random *rand.Rand
	// landed counts the kills by what they cut short.
	landed map[string]int
	total  int
}

func TestKillsLoseNothing(t *testing.T) {
	k := newKiller(t)
	k.On("Tidy up", tidying...)
	for round := 0; k.total < *kills; round++ {
		folder := k.NewFolder(fmt.Sprint("shop", round))
		fill(k.Stage, folder, k.random)
		original := stateOf(k.Stage, folder)
		if round%3 == 0 {
			k.killCheckpoint(folder)
			if names := original.differences(stateOf(k.Stage, folder)); names != nil {
				t.Fatalf("saving the folder changed %q", names)
			}
		}
		k.killJob(folder)
		k.killRestore(folder, original)
		goesBackTo(k.Stage, folder, original)
		k.Must(os.RemoveAll(folder))
	}

	app := k.Open()
	k.Until("the window has settled every job", 50*time.Millisecond, func() bool {
		return !slices.ContainsFunc(storedJobs(k.Stage), func(job history.Summary) bool { return job.Outcome == tracker.Running })
	})
	app.End(syscall.SIGTERM)
	k.AwaitNoStrays()
	jobs := storedJobs(k.Stage)
	for _, job := range jobs {
		// A job that was killed before its first change has nothing to undo.
		if outcome := k.Report(job.ID).Outcome; outcome != "undone" && outcome != "stopped" {
			t.Errorf("job %s is %s after going back", job.ID, outcome)
		}
	}
	t.Logf("%d kills, %d jobs", k.total, len(jobs))
	for _, what := range slices.Sorted(maps.Keys(k.landed)) {
		t.Logf("%4d %s", k.landed[what], what)
	}
}

func TestARestoreKilledBeforeItsFirstWriteIsRunAgain(t *testing.T) {
	m := startMidJob(stage.New(t))
	m.quit()
	store, err := history.Open(m.Data)
	m.Must(err)
	m.Must(store.Append(storedJobs(m.Stage)[0], []tracker.Record{{At: time.Now(), Event: tracker.GoingBack{Reach: tracker.WholeJob}}}))
	m.Must(store.Close())
	goesBackTo(m.Stage, m.Folder, m.original)
}

// kill kills a process within some time from now, and reports whether it was still alive.
func (k *killer) kill(victim *stage.Process, within time.Duration) bool {
	k.Helper()
	time.Sleep(time.Duration(k.random.Int64N(int64(within))))
	state := victim.End(syscall.SIGKILL)
	if state.ExitCode() > 0 {
		k.Fatalf("Tickmark ended by itself: %v", state)
	}
	k.AwaitNoStrays()
	return !state.Exited()
}

func (k *killer) count(what string) {
	k.landed[what]++
	k.total++
}

func (k *killer) stored(pattern string) []string {
	paths, err := filepath.Glob(filepath.Join(k.Data, "checkpoints", pattern))
	k.Must(err)
	return paths
}

// killCheckpoint strikes while the folder is first saved, which choosing it sets off.
func (k *killer) killCheckpoint(folder string) {
	packs, indexes := k.stored("packs/*"), len(k.stored("folders/*.index"))
	app := k.Open(folder)
	k.Until("saving has begun", time.Millisecond, func() bool {
		return slices.ContainsFunc(k.stored("packs/*"), func(pack string) bool { return !slices.Contains(packs, pack) })
	})
	k.kill(app, 40*time.Millisecond)
	if len(k.stored("folders/*.index")) == indexes {
		k.count("in a first checkpoint")
	} else {
		k.count("just after a first checkpoint")
	}
}

// killJob strikes soon after one of the model's replies, when calls run and checkpoints are taken.
func (k *killer) killJob(folder string) {
	reply := len(k.Requests()) + 1 + k.random.IntN(len(tidying)+1)
	app := k.Open("--prompt", "Tidy up", folder)
	k.Until("the model replies", time.Millisecond, func() bool { return len(k.Requests()) >= reply })
	k.kill(app, 120*time.Millisecond)
	report := k.Report("last")
	if report.Folder != folder || report.Outcome != "stopped" && report.Outcome != "done" {
		k.Fatalf("after a kill, the job in %s is %+v", folder, report)
	}
	if report.Outcome == "done" {
		k.count("just after a job")
	} else if _, err := os.Stat(filepath.Join(k.Data, "unseen", report.ID)); err == nil {
		k.count("in a job, with a change not yet on record")
	} else {
		k.count("in a job, between changes")
	}
}

// killRestore strikes after the preview. Each file must then be whole, as it was or as it is to be.
func (k *killer) killRestore(folder string, original state) {
	changed := stateOf(k.Stage, folder)
	cmd := k.Command("restore", "--yes", "last")
	out, in, err := os.Pipe()
	k.Must(err)
	defer out.Close()
	cmd.Stdout, cmd.Stderr = in, os.Stderr
	restore := k.Start(cmd)
	k.Must(in.Close())
	bufio.NewScanner(out).Scan()
	if !k.kill(restore, 10*time.Millisecond+time.Duration(len(original.differences(changed)))*400*time.Microsecond) {
		return
	}
	if len(k.stored("jobs/*.restore")) > 0 {
		k.count("in a restore, while it wrote files")
	} else {
		k.count("in a restore, before or after it wrote files")
	}
	now := stateOf(k.Stage, folder)
	for _, name := range original.differences(now) {
		// A temporary file or a folder that is still being filled may be there until the restore is finished.
		unfinished := strings.HasPrefix(filepath.Base(name), ".tickmark-") || strings.HasPrefix(now[name], "d")
		if now[name] != changed[name] && !unfinished {
			k.Fatalf("a killed restore left %s as %q, neither %q nor %q", name, now[name], changed[name], original[name])
		}
	}
}
