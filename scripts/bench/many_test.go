//go:build linux

package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
)

// manyFilesIn returns a new folder of small files, fifty to a folder.
func (d desk) manyFilesIn(count int) string {
	folder, files := d.NewFolder(fmt.Sprint("scans", count)), map[string]string{}
	for n := range count {
		files[fmt.Sprintf("%d/%d/scan-%d.txt", n/5000, n/50, n)] = strings.Repeat(fmt.Sprintln(n), 50)
	}
	agenttest.WriteFiles(d, folder, files)
	return folder
}

// peakOf waits for a program that has just been started, and returns the most memory that it and its children held.
func (d desk) peakOf(p *stage.Process) (most float64) {
	for now := 1.0; now > 0; time.Sleep(5 * time.Millisecond) {
		now = stage.Memory(append(stage.Descendants(p.Pid), p.Pid)...)
		most = max(most, now)
	}
	if state := p.End(0); !state.Success() {
		d.Fatal("it failed: ", state)
	}
	return most
}

func BenchmarkRenames(b *testing.B) {
	const count = 100_000
	d := newDesk(b)
	folder := d.manyFilesIn(count)
	app, _ := d.work(folder, shell(`python3 -c 'import glob, os
for name in glob.glob("*/*/*.txt"): os.rename(name, name.replace("scan-", "2027-"))'`))
	row{"Peak memory for a job of 100,000 renames", "MiB", stage.Peak(app.Pid), "the target", 350, 1}.add()
	d.quit(app)
	var undoing, bare timings
	var peak float64
	undoing.time(func() {
		// The peak that the system gives at an exit can be this process's own, from before the program was started.
		p := d.Start(d.Command("restore", "--yes", "last"))
		for now := 1.0; now > 0; time.Sleep(20 * time.Millisecond) {
			now = stage.Peak(p.Pid)
			peak = max(peak, now)
		}
		if state := p.End(0); !state.Success() {
			b.Fatal("it failed: ", state)
		}
	})
	back, _ := filepath.Glob(filepath.Join(folder, "*", "*", "scan-*"))
	if len(back) != count {
		b.Fatalf("%d files came back", len(back))
	}
	bare.time(func() {
		for _, name := range back {
			d.Must(os.Rename(name, name+".old"))
		}
	})
	row{"Peak memory for its undo", "MiB", peak, "the target", 350, 1}.add()
	row{"Its undo", "ms", undoing.median(), "bare renames", bare.median(), 3}.add()
}

// BenchmarkCommandWait takes what a command costs in an empty folder from what it costs in a full one. There is a
// look at the folder before each command and one after it, and the baseline is one of git's.
func BenchmarkCommandWait(b *testing.B) {
	d := newDesk(b)
	cost := func(folder string) float64 {
		app, took := d.work(folder, slices.Repeat([]agenttest.Step{shell("awk 'BEGIN {}'")}, 15)...)
		d.quit(app)
		return took.median()
	}
	empty := cost(d.Folder)
	for _, count := range []int{15_000, 150_000} {
		folder, shadow := d.manyFilesIn(count), b.TempDir()
		time.Sleep(2 * time.Second) // Git reads again what was written in the second of its last look.
		var git timings
		for range 7 {
			git.time(func() {
				d.Must(d.Other("sh", "-ec", `export GIT_DIR="$0" GIT_WORK_TREE="$1"; cd "$1"; [ -e "$0/HEAD" ] || git init -q; git add -A; git write-tree`, shadow, folder).Run())
			})
		}
		row{fmt.Sprintf("One look around a command, with %d files", count), "ms", (cost(folder) - empty) / 2, "git", git.median(), 0.5}.add()
	}
}

func BenchmarkMigration(b *testing.B) {
	d := newDesk(b)
	var took [2]timings
	for round := range 6 {
		d.UseReleasedData([]int{500, 5000}[round%2])
		took[round%2].time(func() { d.Run("report", "last") })
	}
	row{"The first command on a released history of 5,000 jobs", "ms", took[1].median(), "500 jobs", took[0].median(), linear}.add()
}

func BenchmarkUndoOneTask(b *testing.B) {
	d := newDesk(b)
	var took [2]timings
	for size, count := range []int{300, 3000} {
		var steps []agenttest.Step
		for _, id := range []string{"1", "2", "3"} {
			steps = append(steps, agenttest.Do(agenttest.Create("Task "+id, "")), agenttest.Do(agenttest.Update(id, "in_progress")),
				shell(`for name in */*/*`+id+`.txt; do echo more >> $name; done`), agenttest.Do(agenttest.Update(id, "completed")))
		}
		app, _ := d.work(d.manyFilesIn(count), steps...)
		d.quit(app)
		for _, id := range []string{"2", "1", "3"} {
			took[size].time(func() { d.Run("restore", "--task", id, "--yes", "last") })
		}
	}
	row{"Undoing one task that changed 300 of 3,000 files", "ms", took[1].median(), "30 of 300", took[0].median(), linear}.add()
}
