package checkpoint

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

func timed(work func()) time.Duration {
	start := time.Now()
	work()
	return time.Since(start)
}

func medianMillis(times []time.Duration) float64 {
	slices.Sort(times)
	return times[len(times)/2].Seconds() * 1000
}

// sideBySide runs ours and git in turn, each time after change, and reports the medians.
func sideBySide(b *testing.B, change, ours, git func()) {
	var our, their []time.Duration
	for b.Loop() {
		change()
		our, their = append(our, timed(ours)), append(their, timed(git))
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(medianMillis(our), "ms")
	b.ReportMetric(medianMillis(their), "git-ms")
	b.ReportMetric(medianMillis(their)/medianMillis(our), "x-faster")
}

// BenchmarkAgainstGit compares checkpoints of the Go distribution with those of
// a shadow git repository.
func BenchmarkAgainstGit(b *testing.B) {
	if _, err := exec.LookPath("git"); err != nil {
		b.Skip("git is not installed")
	}
	r, shadow := newRig(b, Limits{}), filepath.Join(b.TempDir(), "shadow")
	goroot, err := exec.CommandContext(b.Context(), "go", "env", "GOROOT").Output()
	r.must(err)
	r.must(os.CopyFS(r.dir, os.DirFS(strings.TrimSpace(string(goroot)))))
	git := func(args ...string) {
		cmd := exec.CommandContext(b.Context(), "git", args...)
		cmd.Dir = r.dir
		cmd.Env = append(os.Environ(), "GIT_DIR="+shadow, "GIT_WORK_TREE="+r.dir, "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
		r.must(cmd.Run())
	}
	gitCheckpoint := func() {
		git("add", "-A")
		git("write-tree")
	}
	reset := func() {
		r.must(r.job.Close())
		r.must(os.RemoveAll(r.data))
		r.must(os.RemoveAll(shadow))
		r.open()
		git("init", "-q")
	}
	whole, edits := func() { r.capture(Job) }, 0
	edit := func() {
		edits++
		r.write("src/fmt/notes.txt", fmt.Sprint(edits))
	}
	git("init", "-q")
	gitCheckpoint()
	whole()
	b.Run("unchanged", func(b *testing.B) { sideBySide(b, func() {}, whole, gitCheckpoint) })
	b.Run("edited", func(b *testing.B) { sideBySide(b, edit, whole, gitCheckpoint) })
	b.Run("named-unchanged", func(b *testing.B) {
		sideBySide(b, func() {}, func() { r.capture(Job, "src/fmt/print.go") }, gitCheckpoint)
	})
	b.Run("named-edited", func(b *testing.B) {
		sideBySide(b, edit, func() { r.capture(Job, "src/fmt/notes.txt") }, gitCheckpoint)
	})
	b.Run("first", func(b *testing.B) { sideBySide(b, reset, whole, gitCheckpoint) })
}

func liveHeap() float64 {
	runtime.GC()
	runtime.GC() // The second empties the pools.
	var m runtime.MemStats
	runtime.ReadMemStats(&m)
	return float64(m.HeapAlloc)
}

// BenchmarkManyFiles reports costs per file, which should not grow with the count.
func BenchmarkManyFiles(b *testing.B) {
	for _, files := range []int{15_000, 150_000} {
		b.Run(fmt.Sprint(files), func(b *testing.B) {
			for b.Loop() {
				r := newRig(b, Limits{})
				for i := range files {
					r.write(fmt.Sprintf("%d/%d/file-%d.txt", i/5000, i/50, i), strings.Repeat(fmt.Sprintln(i), 50))
				}
				report := func(unit string, work func()) { b.ReportMetric(timed(work).Seconds()*1e6/float64(files), unit) }
				heap := liveHeap()
				report("first-µs/file", func() { r.capture(Job) })
				report("again-µs/file", func() { r.capture(Job) })
				b.ReportMetric((liveHeap()-heap)/float64(files), "heap-B/file")
				for top := range files / 5000 {
					r.move(fmt.Sprint(top), fmt.Sprint("moved/", top))
				}
				report("moved-µs/file", func() { r.capture(Job) })
				report("back-µs/file", func() { r.back(1, noConflict) })
				r.must(r.job.Close())
				b.ReportMetric((liveHeap()-heap)/1024, "closed-KiB")
			}
			b.ReportMetric(0, "ns/op")
		})
	}
}

// BenchmarkLargeFile reports all that is allocated to save and restore 2 GB,
// which bounds the rise in memory.
func BenchmarkLargeFile(b *testing.B) {
	for b.Loop() {
		r, block := newRig(b, Limits{}), []byte(noise(1, blockSize))
		f, err := os.Create(r.abs("film"))
		r.must(err)
		for range 2048 {
			_, err := f.Write(block)
			r.must(err)
		}
		r.must(f.Close())
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		b.ReportMetric(timed(func() { r.capture(Job) }).Seconds(), "save-s")
		r.remove("film")
		r.capture(Job)
		b.ReportMetric(timed(func() { r.back(1, noConflict) }).Seconds(), "back-s")
		runtime.ReadMemStats(&after)
		b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/(1<<20), "allocated-MiB")
	}
	b.ReportMetric(0, "ns/op")
}
