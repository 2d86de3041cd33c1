//go:build linux

// Package stage runs the built Tickmark as a person does, for the benchmarks and the soak tests:
// in a real window on a virtual screen, with a home of its own, the real Claude Code and a
// scripted model. It reads /proc, so it is for Linux only.
package stage

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"tickmark/agent/agenttest"
)

// patience is how long to wait for something that should come within seconds.
const patience = time.Minute

// Stage is one person's computer.
type Stage struct {
	testing.TB
	*agenttest.Rig
	Screen *Screen
	// Data is Tickmark's data folder.
	Data string

	binary string
	// earlier lists the processes that were there before it, such as that of a FUSE disk.
	earlier []int
}

// New sets a stage, which is cleared when the test ends.
func New(t testing.TB) *Stage {
	t.Helper()
	binary := os.Getenv("TICKMARK_TEST_BINARY")
	if binary == "" {
		t.Fatal("TICKMARK_TEST_BINARY is not set: run `make test`, or set it to the full path of a built Tickmark")
	}
	s := &Stage{TB: t, Rig: agenttest.New(t, nil), binary: binary}
	s.Screen = newScreen(s)
	s.Setenv("DISPLAY", s.Screen.display)
	// With no address, the D-Bus library would start a bus that outlives the app.
	s.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(s.Home, "no-bus"))
	s.UseData(s.NewFolder("data"))
	s.adoptOrphans()
	return s
}

// Setenv sets a variable for the programs that are started from now on. It settles which of
// the two embedded methods of this name is meant.
func (s *Stage) Setenv(key, value string) { s.Rig.Setenv(key, value) }

// UseData has the next launches keep their data under another folder.
func (s *Stage) UseData(parent string) {
	s.Setenv("XDG_DATA_HOME", parent)
	s.Data = filepath.Join(parent, "tickmark")
}

// Must ends the test on an error.
func (s *Stage) Must(err error) {
	s.Helper()
	if err != nil {
		s.Fatal(err)
	}
}

// Until waits for a condition, which it tries at the given interval.
func (s *Stage) Until(what string, interval time.Duration, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(interval) {
		if time.Now().After(deadline) {
			log, _ := os.ReadFile(filepath.Join(s.Data, "logs", "tickmark.log"))
			s.Fatalf("gave up waiting until %s\nThe screen is in %s. The log ends:\n%s", what, s.Screen.save(), log[max(0, len(log)-1500):])
		}
	}
}

// Other returns a command for any program, in the stage's surroundings.
func (s *Stage) Other(words ...string) *exec.Cmd {
	cmd := exec.Command(words[0], words[1:]...)
	cmd.Dir, cmd.Env = s.Home, s.Env
	return cmd
}

// Command returns a command for Tickmark.
func (s *Stage) Command(args ...string) *exec.Cmd {
	return s.Other(append([]string{s.binary}, args...)...)
}

// Run runs Tickmark to its end, which has to be a good one, and returns what it printed.
func (s *Stage) Run(args ...string) string {
	s.Helper()
	out, err := s.Command(args...).CombinedOutput()
	if err != nil {
		s.Fatalf("tickmark %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// Open opens Tickmark's window.
func (s *Stage) Open(args ...string) *Process {
	s.Helper()
	return s.Start(s.Command(append([]string{"--claude", s.Claude}, args...)...))
}

// Report is a part of what `tickmark report --json` prints.
type Report struct {
	ID, Outcome, Folder, Closing string
}

// Report reports on a job.
func (s *Stage) Report(job string) (report Report) {
	s.Helper()
	s.Must(json.Unmarshal([]byte(s.Run("report", "--json", job)), &report))
	return report
}

// Process is a program that the stage has started.
type Process struct {
	Pid  int
	cmd  *exec.Cmd
	gone chan struct{}
}

// Start starts a command, which is killed when the test ends.
func (s *Stage) Start(cmd *exec.Cmd) *Process {
	s.Helper()
	s.Must(cmd.Start())
	p := &Process{Pid: cmd.Process.Pid, cmd: cmd, gone: make(chan struct{})}
	go func() {
		_ = cmd.Wait() // End gives the state.
		close(p.gone)
	}()
	s.Cleanup(func() { p.End(syscall.SIGKILL) })
	return p
}

// End sends a signal, and waits for the process to end. One that does not is killed.
func (p *Process) End(signal syscall.Signal) *os.ProcessState {
	_ = p.cmd.Process.Signal(signal) // It may have ended already.
	defer time.AfterFunc(patience, func() { _ = p.cmd.Process.Kill() }).Stop()
	<-p.gone
	return p.cmd.ProcessState
}
