// Package process runs a child whose whole family can be ended, and which does
// not outlive this program however this program ends.
//
// On Windows the family is a job object. On Linux and macOS it is recognised by
// descent, by Unix session and by an inherited marker, and a guard ends it if
// this program dies first. Nothing is promised for work that is handed to a
// service (systemd-run, launchctl, docker) or that runs as another user.
package process

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"time"
)

const (
	// grace is how long a family may take over each of the two stages of Kill.
	grace = time.Second
	// pollInterval is the pause between looks at a family that is being ended.
	pollInterval = 10 * time.Millisecond
	// patrol is the pause between looks at a family that is left to run.
	patrol = time.Second
	// maxOutput is the most that Output collects.
	maxOutput = 4 << 20
)

// ErrTooMuchOutput is returned by Output for a child that prints more than 4 MiB.
var ErrTooMuchOutput = errors.New("the program printed more than 4 MiB")

// Spec says what to run.
type Spec struct {
	// Path is the absolute path of the program.
	Path string
	// Args follow the program's name. Env is the whole environment: nothing is inherited.
	Args, Env []string
	// Dir is the working folder.
	Dir string
	// Stderr may be nil. It must not block, and is not written to once Wait has returned.
	Stderr io.Writer
	// Alone limits the family to the child itself. It is for a child that opens
	// the person's browser, which has to stay open.
	Alone bool
	// Adopts has this program become the parent of the family's orphans, on Linux. Many systems only let
	// it look into its own descendants.
	Adopts bool
}

// Process is a started child. All that it holds is released once the family is
// gone, whether by itself or through Kill.
type Process struct {
	// Stdin is closed when the child exits.
	Stdin io.WriteCloser
	// Stdout yields all that the child wrote, and reaches EOF once it has exited.
	Stdout io.ReadCloser

	child    *child
	code     int
	exited   chan struct{}
	kill     func()
	released chan struct{}
}

// Start runs the program, with no console window and no controlling terminal.
func Start(spec Spec) (*Process, error) {
	if !filepath.IsAbs(spec.Path) {
		return nil, fmt.Errorf("start %q: the path is not absolute", spec.Path)
	}
	// The system would blame the program for a missing folder.
	if _, err := os.Stat(cmp.Or(spec.Dir, ".")); err != nil {
		return nil, fmt.Errorf("start %s: %w", spec.Path, err)
	}
	ours, theirs, err := openPipes()
	if err != nil {
		return nil, fmt.Errorf("start %s: %w", spec.Path, err)
	}
	defer theirs.close()
	c, err := startChild(spec, theirs)
	if err != nil {
		ours.close()
		return nil, fmt.Errorf("start %s: %w", spec.Path, err)
	}

	stdout, stderr := &outlet{pipe: ours.out}, &outlet{pipe: ours.err}
	p := &Process{Stdin: ours.in, Stdout: stdout, child: c, exited: make(chan struct{}), released: make(chan struct{})}
	killed := make(chan struct{})
	p.kill = sync.OnceFunc(func() { close(killed) })
	go p.await(stdout, stderr, spec.Stderr)
	go p.tend(killed)
	return p, nil
}

// Wait returns the exit code once the child itself has exited, whoever else
// holds its pipes. A child that a signal ended gives 128 plus the signal's
// number. Any number of goroutines may call it.
func (p *Process) Wait() (code int) {
	<-p.exited
	return p.code
}

// Kill ends the child and everything it started, politely and then by force. It
// returns when they are gone, or after about two seconds if the system cannot
// end one. It may be called again, and after the child has exited.
func (p *Process) Kill() {
	p.kill()
	<-p.released
}

// Gone is closed once the child and everything it started have ended.
func (p *Process) Gone() <-chan struct{} { return p.released }

// await sees the child out and cuts its pipes off from whatever it left behind.
func (p *Process) await(stdout, stderr *outlet, log io.Writer) {
	var copying sync.WaitGroup
	copying.Go(func() {
		if log != nil {
			_, _ = io.Copy(log, stderr)
		}
		// A log that fails must not stall the child on a full pipe.
		_, _ = io.Copy(io.Discard, stderr)
	})
	p.code = p.child.wait()
	_ = p.Stdin.Close()
	stdout.seal()
	stderr.seal()
	copying.Wait()
	close(p.exited)
}

// tend keeps hold of the family until it is gone or is to be killed.
func (p *Process) tend(killed <-chan struct{}) {
	defer close(p.released)
	defer p.child.release()
	exited := p.exited
	var again <-chan time.Time
	for {
		select {
		case <-killed:
			p.child.end(p.Stdin)
			select {
			case <-p.exited:
			case <-time.After(grace / 4):
			}
			return
		case <-exited:
		case <-again:
		}
		if p.child.gone() {
			return
		}
		exited, again = nil, time.After(patrol)
	}
}

// Output runs a program with no input and returns what it printed and its exit
// code, leaving nothing running. A code other than zero is not an error. If ctx
// ends first, its error comes with what was printed so far.
func Output(ctx context.Context, spec Spec) ([]byte, int, error) {
	if err := ctx.Err(); err != nil {
		return nil, -1, err
	}
	p, err := Start(spec)
	if err != nil {
		return nil, -1, err
	}
	defer p.Kill()
	_ = p.Stdin.Close()
	stop := context.AfterFunc(ctx, p.Kill)
	defer stop()

	var out bytes.Buffer
	if _, err := out.ReadFrom(io.LimitReader(p.Stdout, maxOutput+1)); err != nil {
		return nil, -1, err
	}
	if out.Len() > maxOutput {
		return nil, -1, ErrTooMuchOutput
	}
	code := p.Wait()
	if !stop() {
		return out.Bytes(), code, ctx.Err()
	}
	return out.Bytes(), code, nil
}

// eventually reports whether done comes true within limit.
func eventually(limit time.Duration, done func() bool) bool {
	for deadline := time.Now().Add(limit); !done(); time.Sleep(pollInterval) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
