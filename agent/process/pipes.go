package process

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"sync/atomic"
	"time"
)

// stdio is one side's ends of a child's three pipes.
type stdio struct{ in, out, err *os.File }

func openPipes() (ours, theirs stdio, err error) {
	var errs [3]error
	theirs.in, ours.in, errs[0] = os.Pipe()
	ours.out, theirs.out, errs[1] = os.Pipe()
	ours.err, theirs.err, errs[2] = os.Pipe()
	if err = errors.Join(errs[:]...); err != nil {
		ours.close()
		theirs.close()
	}
	return ours, theirs, err
}

func (s stdio) close() {
	_, _, _ = s.in.Close(), s.out.Close(), s.err.Close()
}

// outlet reads a child's output. It ends where the child did, although a
// grandchild may hold the pipe open and go on writing.
type outlet struct {
	pipe    *os.File
	sealing atomic.Bool

	mu   sync.Mutex    // It is held across a read of the pipe.
	rest *bytes.Reader // It holds what the pipe held at the child's exit.
}

func (o *outlet) Read(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if !o.sealing.Load() {
		n, err := o.pipe.Read(b)
		if n > 0 || !o.sealing.Load() {
			return n, err
		}
	}
	o.empty()
	return o.rest.Read(b)
}

func (o *outlet) Close() error {
	if err := o.pipe.Close(); !errors.Is(err, os.ErrClosed) {
		return err
	}
	return nil
}

// seal is called once the child has exited, when all that it wrote is in the pipe.
func (o *outlet) seal() {
	o.sealing.Store(true)
	// Windows can only interrupt a read that has begun, hence the loop.
	for !o.mu.TryLock() {
		interruptRead(o.pipe)
		time.Sleep(time.Millisecond)
	}
	defer o.mu.Unlock()
	o.empty()
}

// empty moves what is in the pipe to memory and closes the pipe, once.
func (o *outlet) empty() {
	if o.rest != nil {
		return
	}
	var rest []byte
	if conn, err := o.pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) {
			rest = make([]byte, unread(fd))
			// The raw descriptor is out of reach of interruptRead's deadline.
			n, _ := io.ReadFull(rawPipe(fd), rest)
			rest = rest[:n]
		})
	}
	o.rest = bytes.NewReader(rest)
	_ = o.pipe.Close()
}
