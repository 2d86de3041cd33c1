//go:build linux

package soak

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/scripts/stage"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// midJob is a job that has deleted the photos, and whose model holds back its next reply.
type midJob struct {
	*stage.Stage
	app      *stage.Process
	original state
	goOn     func()
}

func startMidJob(s *stage.Stage, next ...agenttest.Step) midJob {
	const held = 5
	fill(s, s.Folder, rand.New(rand.NewPCG(*seed, 0)))
	gate := make(chan struct{})
	m := midJob{Stage: s, original: stateOf(s, s.Folder), goOn: func() { close(gate) }}
	steps := slices.Concat(tidying[:held], next, tidying[held:])
	steps[held] = agenttest.Do(append([]agenttest.Block{agenttest.Wait(gate)}, steps[held].Blocks...)...)
	s.On("Tidy up", steps...)
	m.app = s.Open("--prompt", "Tidy up", s.Folder)
	s.Until("the deletion is on record", 50*time.Millisecond, func() bool {
		return len(s.Requests()) > held && strings.Contains(s.Run("report", "last"), "photos")
	})
	return m
}

func (m midJob) claudes() []int {
	return slices.DeleteFunc(m.Strays(), func(pid int) bool { return !stage.Runs(pid, m.Claude) })
}

func (m midJob) signalClaude(signal syscall.Signal) {
	m.Helper()
	m.Until("only the job's Claude Code runs", 10*time.Millisecond, func() bool { return len(m.claudes()) == 1 })
	m.Must(syscall.Kill(m.claudes()[0], signal))
}

func (m midJob) ends(outcome, message string) {
	m.Helper()
	if got, report := awaitEnding(m.Stage), m.Run("report", "last"); got != outcome || !strings.Contains(report, message) {
		m.Fatalf("want the job %s, with %q:\n%s", outcome, message, report)
	}
}

func (m midJob) quit() {
	m.Helper()
	if state := m.app.End(syscall.SIGTERM); !state.Success() {
		m.Fatalf("the app did not quit in good order: %v", state)
	}
	m.AwaitNoStrays()
}

func (m midJob) quitAndGoBack() {
	m.Helper()
	m.quit()
	goesBackTo(m.Stage, m.Folder, m.original)
}

func TestClaudeIsKilled(t *testing.T) {
	m := startMidJob(stage.New(t))
	m.signalClaude(syscall.SIGKILL)
	m.ends("failed", "Claude Code closed unexpectedly")
	m.quitAndGoBack()
}

func TestClaudeFreezes(t *testing.T) {
	m := startMidJob(stage.New(t))
	m.signalClaude(syscall.SIGSTOP)
	m.quitAndGoBack()
}

func TestClaudeFloods(t *testing.T) {
	const mostMiB = 150
	m := startMidJob(stage.New(t), agenttest.Do(
		agenttest.Say(strings.Repeat("And *another* thing. ", 20_000)), agenttest.Shell("seq 3000000", "Count")))
	before := stage.Memory(m.app.Pid)
	m.goOn()
	m.ends("done", "")
	if grown := stage.Memory(m.app.Pid) - before; grown > mostMiB {
		t.Errorf("the flood took %.0f MiB", grown)
	}
	m.quitAndGoBack()
}

func TestTheFolderIsRemoved(t *testing.T) {
	m := startMidJob(stage.New(t))
	m.Must(os.RemoveAll(m.Folder))
	m.goOn()
	m.ends("failed", "The folder is not there any more")
	m.quit()
	if said, err := m.Command("restore", "--yes", "last").CombinedOutput(); err == nil || !strings.Contains(string(said), "not there") {
		t.Errorf("going back gave %v: %s", err, said)
	}
	if _, err := os.Stat(m.Folder); err == nil {
		t.Error("the folder was made again")
	}
}

// isolated runs the test again in namespaces of its own, where it can mount a small disk. It
// reports whether this is that run.
func isolated(t *testing.T) bool {
	const inside = "TICKMARK_TEST_ISOLATED"
	if os.Getenv(inside) != "" {
		return true
	}
	if said, err := exec.Command("unshare", "-rm", "mount", "-t", "tmpfs", "disk", t.TempDir()).CombinedOutput(); err != nil {
		t.Skipf("this system lets a test mount no disk of its own: %v %s", err, said)
	}
	cmd := exec.Command("unshare", "-rm", os.Args[0], "-test.run=^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), inside+"=1")
	if said, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	return false
}

const roomy = "size=4g"

func mountDisk(t *testing.T) string {
	disk := t.TempDir()
	if err := syscall.Mount("disk", disk, "tmpfs", 0, roomy); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Unmount(disk, syscall.MNT_DETACH) })
	return disk
}

// fillDisk shrinks a disk to what it holds, until the function that it returns is called.
func fillDisk(s *stage.Stage, disk string) (makeRoom func()) {
	resize := func(size string) error { return syscall.Mount("", disk, "", syscall.MS_REMOUNT, size) }
	// A write between the two calls makes the second fail.
	s.Until("the disk is full", time.Millisecond, func() bool {
		var state syscall.Statfs_t
		s.Must(syscall.Statfs(disk, &state))
		return resize(fmt.Sprint("nr_blocks=", state.Blocks-state.Bfree)) == nil
	})
	return func() { s.Must(resize(roomy)) }
}

func TestTheDiskFillsUp(t *testing.T) {
	if !isolated(t) {
		return
	}
	disk, s := mountDisk(t), stage.New(t)
	s.UseData(disk)
	s.Folder = filepath.Join(disk, "shop")
	m := startMidJob(s)
	makeRoom := fillDisk(s, disk)
	m.goOn()
	m.Until("Claude is stopped", 20*time.Millisecond, func() bool { return len(m.claudes()) == 0 })
	makeRoom()
	m.ends("failed", "The disk may be full")
	m.quit()

	changed, makeRoom := stateOf(s, s.Folder), fillDisk(s, disk)
	if said, err := m.Command("restore", "--yes", "last").CombinedOutput(); err == nil || !strings.Contains(string(said), "disk is full") {
		t.Errorf("going back on a full disk gave %v: %s", err, said)
	}
	if names := changed.differences(stateOf(s, s.Folder)); names != nil {
		t.Errorf("going back on a full disk changed %q", names)
	}
	makeRoom()
	goesBackTo(s, s.Folder, m.original)
}

func TestTheFoldersDiskTurnsReadOnly(t *testing.T) {
	if !isolated(t) {
		return
	}
	disk, s := mountDisk(t), stage.New(t)
	s.Folder = filepath.Join(disk, "shop")
	m := startMidJob(s)
	remount := func(flags uintptr) { s.Must(syscall.Mount("", disk, "", syscall.MS_REMOUNT|flags, "")) }
	remount(syscall.MS_RDONLY)
	m.goOn()
	m.ends("done", "photos")
	if report := m.Run("report", "last"); strings.Contains(report, "archive") {
		t.Errorf("the receipt claims a move that failed:\n%s", report)
	}
	if said, err := m.Command("restore", "--yes", "last").CombinedOutput(); err == nil || !strings.Contains(string(said), "read-only") {
		t.Errorf("going back gave %v: %s", err, said)
	}
	remount(0)
	m.quitAndGoBack()
}

// TestTheClockIsSetBack leaves the clock alone, and dates what came before a year ahead.
func TestTheClockIsSetBack(t *testing.T) {
	s, ahead := stage.New(t), time.Now().AddDate(1, 0, 0)
	store, err := history.Open(s.Data)
	s.Must(err)
	s.Must(store.Append(history.Summary{ID: "earlier", Folder: s.Folder, Updated: ahead.UnixMilli(), Outcome: tracker.Stopped},
		[]tracker.Record{{At: ahead, Event: tracker.Placed{Folder: s.Folder}}}))
	s.Must(store.Close())
	fill(s, s.Folder, rand.New(rand.NewPCG(*seed, 0)))
	for name := range stateOf(s, s.Folder) {
		s.Must(os.Chtimes(filepath.Join(s.Folder, name), ahead, ahead))
	}
	m := midJob{Stage: s, original: stateOf(s, s.Folder)}
	s.On("Tidy up", tidying...)
	m.app = s.Open("--prompt", "Tidy up", s.Folder)
	s.Until("the job has begun", 10*time.Millisecond, func() bool { return len(s.Requests()) > 0 })
	m.ends("done", "menu.txt")
	m.quitAndGoBack()
}
