//go:build unix

package process

import (
	"fmt"
	"io"
	"os/exec"
	"slices"
	"sync"
	"syscall"
)

// child is a started program with its family and their guard.
type child struct {
	pid int
	cmd *exec.Cmd

	mu     sync.Mutex
	family *family
	guard  *guard // It is nil once released.

	disown func()
}

func startChild(spec Spec, pipes stdio) (*child, error) {
	f := newFamily(spec.Alone)
	// The guard knows the marker before there is anything to find by it.
	g, err := startGuard(f)
	if err != nil {
		return nil, fmt.Errorf("guard: %w", err)
	}
	cmd := exec.Command(spec.Path, spec.Args...)
	cmd.Env, cmd.Dir = append(slices.Clone(spec.Env), f.variable()), spec.Dir
	cmd.Stdin, cmd.Stdout, cmd.Stderr = pipes.in, pipes.out, pipes.err
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		g.dismiss()
		return nil, err
	}
	f.found(cmd.Process.Pid)
	g.tell(f)
	c := &child{pid: cmd.Process.Pid, cmd: cmd, family: f, guard: g, disown: func() {}}
	if spec.Adopts {
		c.disown = adopt(f, c.pid)
	}
	return c, nil
}

func (c *child) wait() int {
	watchForks(c.pid, c.note)
	_ = c.cmd.Wait()
	state := c.cmd.ProcessState
	if state == nil {
		return -1
	}
	if status, ok := state.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return 128 + int(status.Signal())
	}
	return state.ExitCode()
}

// survey returns the living members, and passes on to the guard what it learned.
func (c *child) survey() ([]entry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.guard == nil {
		return nil, nil
	}
	members, err := c.family.survey()
	c.guard.tell(c.family)
	return members, err
}

func (c *child) note() { _, _ = c.survey() }

func (c *child) gone() bool { return surveyor(c.survey).gone() }

func (c *child) end(io.Closer) { surveyor(c.survey).end() }

func (c *child) release() {
	c.disown()
	c.mu.Lock()
	defer c.mu.Unlock()
	c.guard.dismiss()
	c.guard = nil
}
