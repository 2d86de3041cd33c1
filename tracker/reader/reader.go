// Package reader reads documents in child processes, so that no file can crash the app, hang it or fill its memory.
//
// A child is this same program. It is given the bytes of a file and gives back plain data, one request at a time.
// None is started until one is needed, and each ends after a short rest.
package reader

import (
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"image"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"sync"
	"time"

	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/evidence"
)

// Limits bind each request.
type Limits struct {
	Time   time.Duration
	Memory uint64
}

// DefaultLimits are several times what a workbook of a million rows takes.
var DefaultLimits = Limits{Time: 90 * time.Second, Memory: 2 << 30}

const (
	children = 2
	rest     = 20 * time.Second
)

// ErrGaveUp is for a file that took too much time or memory, or that crashed its reader.
var ErrGaveUp = errors.New("reading the file was given up")

// Pool is safe for any number of goroutines. Its methods wait for a child.
type Pool struct {
	cache  string
	limits Limits
	turns  chan struct{}

	mu     sync.Mutex
	idle   []*child
	closed context.Context
	close  context.CancelFunc
}

type child struct {
	*exec.Cmd
	send    *gob.Encoder
	receive *gob.Decoder
	resting *time.Timer
}

// NewPool returns a pool whose children may keep what they have compiled in a folder.
func NewPool(cache string, limits Limits) *Pool {
	p := &Pool{cache: cache, limits: limits, turns: make(chan struct{}, children)}
	p.closed, p.close = context.WithCancel(context.Background())
	return p
}

// Compare is compare.Files.
func (p *Pool) Compare(ctx context.Context, before, after *document.File) (*compare.Result, error) {
	reply, err := p.ask(ctx, request{Work: toCompare, Before: before, After: after})
	return reply.Compared, err
}

// Draw is document.Draw. It gives nil for a picture that cannot be drawn.
func (p *Pool) Draw(ctx context.Context, file *document.File, picture document.Picture, side int) (*image.RGBA, error) {
	reply, err := p.ask(ctx, request{Work: toDraw, After: file, Picture: picture, Side: side})
	return reply.Drawn, err
}

// Glance is document.GlanceAt.
func (p *Pool) Glance(ctx context.Context, file *document.File) (document.Glance, error) {
	reply, err := p.ask(ctx, request{Work: toGlance, After: file})
	return reply.Glance, err
}

// Inspect is evidence.Inspect.
func (p *Pool) Inspect(ctx context.Context, before, after *document.File) (evidence.Report, error) {
	reply, err := p.ask(ctx, request{Work: toInspect, Before: before, After: after})
	return reply.Report, err
}

func (p *Pool) ask(ctx context.Context, r request) (answer reply, err error) {
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return answer, ctx.Err()
	}
	c, err := p.take()
	if err != nil {
		return answer, err
	}
	limited, cancel := context.WithTimeout(ctx, p.limits.Time)
	defer cancel()
	defer context.AfterFunc(p.closed, cancel)()
	disarm := context.AfterFunc(limited, func() { _ = c.Process.Kill() })
	if r.Cache, r.Memory = p.cache, p.limits.Memory; c.send.Encode(r) != nil || answer.receive(c.receive) != nil {
		answer, err = reply{}, cmp.Or(ctx.Err(), p.closed.Err(), ErrGaveUp)
	}
	if disarm() && err == nil && !answer.Spent {
		p.putBack(c)
	} else {
		c.end()
	}
	return answer, err
}

func (p *Pool) take() (*child, error) {
	p.mu.Lock()
	if last := len(p.idle) - 1; last >= 0 {
		defer p.mu.Unlock()
		c := p.idle[last]
		p.idle = p.idle[:last]
		c.resting.Stop()
		return c, nil
	}
	p.mu.Unlock()
	return start()
}

// start runs this very program, which on Linux an update may have replaced on the disk.
func start() (*child, error) {
	self, err := os.Executable()
	if runtime.GOOS == "linux" {
		self, err = "/proc/self/exe", nil
	}
	cmd := exec.Command(self, childFlag)
	// It needs no variable but the one that Go adds for Windows.
	cmd.Env = []string{}
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err = errors.Join(err, inErr, outErr); err == nil {
		err = cmd.Start()
	}
	return &child{Cmd: cmd, send: gob.NewEncoder(in), receive: gob.NewDecoder(out)}, err
}

func (p *Pool) putBack(c *child) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed.Err() != nil {
		c.end()
		return
	}
	p.idle, c.resting = append(p.idle, c), time.AfterFunc(rest, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if at := slices.Index(p.idle, c); at >= 0 {
			p.idle = slices.Delete(p.idle, at, at+1)
			c.end()
		}
	})
}

func (c *child) end() {
	_ = c.Process.Kill()
	_ = c.Wait()
}

// Close ends the children, and waits for that.
func (p *Pool) Close() {
	p.close()
	for range children {
		p.turns <- struct{}{}
		defer func() { <-p.turns }()
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, c := range p.idle {
		c.resting.Stop()
		c.end()
	}
	p.idle = nil
}
