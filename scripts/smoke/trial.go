package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"time"

	"tickmark/agent/agenttest"
)

const patience = 3 * time.Minute

// trial is one Tickmark with a home of its own.
type trial struct {
	*agenttest.Rig
	program string
}

func (t trial) command(args ...string) *exec.Cmd {
	cmd := exec.Command(t.program, args...)
	cmd.Dir, cmd.Env = t.Home, t.Env
	return cmd
}

// report is the part of `tickmark report --json` that is checked.
type report struct {
	ID, Outcome string
	Tasks       []struct {
		Status string
		Files  []struct{ Path, Change string }
	}
}

// report reports on the last job. There is nothing to report until one has begun.
func (t trial) report() (got report) {
	out, _ := t.command("report", "--json", "last").Output()
	_ = json.Unmarshal(out, &got)
	return got
}

// goBack undoes the last job, which leaves the folder empty and says something.
func (t trial) goBack(says string) error {
	if out, err := t.command("restore", "--yes", "last").CombinedOutput(); err != nil || !strings.Contains(string(out), says) {
		return errors.Join(err, fmt.Errorf("restore should say %q: %s", says, out))
	}
	if left, err := os.ReadDir(t.Folder); err != nil || len(left) > 0 {
		return errors.Join(err, fmt.Errorf("restore left %v", left))
	}
	return nil
}

type window struct {
	*exec.Cmd
	closed chan struct{}
}

// open opens the window, which starts a job.
func (t trial) open(prompt string) (window, error) {
	w := window{t.command("--claude", t.Claude, "--prompt", prompt, t.Folder), make(chan struct{})}
	w.Stdout, w.Stderr = os.Stdout, os.Stderr
	err := w.Start()
	go func() { _ = w.Wait(); close(w.closed) }()
	return w, err
}

func (w window) kill() { _ = w.Process.Kill(); <-w.closed }

func (w window) until(what string, holds func() bool) error {
	for deadline := time.After(patience); !holds(); {
		select {
		case <-w.closed:
			return fmt.Errorf("the window closed by itself: %v", w.ProcessState)
		case <-deadline:
			return errors.New("gave up waiting until " + what)
		case <-time.After(500 * time.Millisecond):
		}
	}
	return nil
}
