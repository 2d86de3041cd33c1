//go:build linux

package stage

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

// adoptOrphans keeps whatever a killed program leaves behind among this process's descendants,
// where Strays finds it. So two stages cannot be used at once.
func (s *Stage) adoptOrphans() {
	s.earlier = Descendants(os.Getpid())
	s.Must(unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0))
	s.Cleanup(func() {
		for _, pid := range s.Strays() {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	})
}

// Strays returns every living process that stems from the stage, but for the screen's.
func (s *Stage) Strays() []int {
	return slices.DeleteFunc(Descendants(os.Getpid()), func(pid int) bool { return slices.Contains(s.Screen.pids, pid) || slices.Contains(s.earlier, pid) })
}

// AwaitNoStrays fails the test if a process stays.
func (s *Stage) AwaitNoStrays() {
	s.Helper()
	s.Until("no process is left", 5*time.Millisecond, func() bool { return len(s.Strays()) == 0 })
}

// Descendants returns the living processes below one.
func Descendants(root int) []int {
	children := map[int][]int{}
	entries, _ := os.ReadDir("/proc")
	for _, entry := range entries {
		pid, err := strconv.Atoi(entry.Name())
		if err != nil {
			continue
		}
		stat := read(pid, "stat")
		if fields := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:]); len(fields) > 1 && fields[0] != "Z" {
			parent, _ := strconv.Atoi(fields[1])
			children[parent] = append(children[parent], pid)
		}
	}
	found := children[root]
	for i := 0; i < len(found); i++ {
		found = append(found, children[found[i]]...)
	}
	return found
}

// read returns nothing for a process that has gone.
func read(pid int, name string) string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(text)
}

// Runs reports whether a process runs the program at a path.
func Runs(pid int, path string) bool {
	running, err := os.Stat(fmt.Sprintf("/proc/%d/exe", pid))
	program, _ := os.Stat(path)
	return err == nil && os.SameFile(running, program)
}

// Memory returns the proportional set size of processes, in MiB.
func Memory(pids ...int) (mib float64) {
	for _, pid := range pids {
		mib += mebibytes(read(pid, "smaps_rollup"), "Pss")
	}
	return mib
}

// Peak returns the most memory that a process has had resident, in MiB.
func Peak(pid int) float64 { return mebibytes(read(pid, "status"), "VmHWM") }

func mebibytes(table, name string) float64 {
	var kib float64
	_, rest, _ := strings.Cut(table, "\n"+name+":")
	_, _ = fmt.Sscan(rest, &kib)
	return kib / 1024
}

// CPU returns how long the living threads of a process have run.
func CPU(pid int) (total time.Duration) {
	threads, _ := os.ReadDir(fmt.Sprintf("/proc/%d/task", pid))
	for _, thread := range threads {
		var ran int64
		_, _ = fmt.Sscan(read(pid, filepath.Join("task", thread.Name(), "schedstat")), &ran)
		total += time.Duration(ran)
	}
	return total
}

// OpenFiles counts the descriptors of a process.
func OpenFiles(pid int) int {
	entries, _ := os.ReadDir(fmt.Sprintf("/proc/%d/fd", pid))
	return len(entries)
}
