package broker

import (
	"errors"
	"math/rand/v2"
	"net/netip"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// Broker serves the commands of one fence. It is safe for any number of goroutines.
type Broker struct {
	// shared stands in for /dev/shm, and sockets holds the Unix sockets that were meant for other places.
	shared, sockets string
	// brand marks the fence's processes, as a limit that Linux hands down but does not enforce.
	brand uint64
	// closing becomes readable when the broker closes.
	closing int
	serving sync.WaitGroup

	// mu is held from the check of a change until it is made.
	mu    sync.Mutex
	guard guard
	// live counts the commands that are being served.
	live int
	// listeners holds the inode of each TCP socket that a command has listened on.
	listeners map[netip.AddrPort]uint64
}

// New returns a broker that keeps its own things in dir, where no command may write.
func New(dir string) (*Broker, error) {
	b := &Broker{
		shared: filepath.Join(dir, "shared"), sockets: filepath.Join(dir, "sockets"), brand: 1<<61 | rand.Uint64N(1<<61),
		guard: newGuard(), listeners: map[netip.AddrPort]uint64{},
	}
	if err := errors.Join(os.Mkdir(b.shared, 0o700), os.Mkdir(b.sockets, 0o700)); err != nil {
		return nil, err
	}
	var err error
	b.closing, err = unix.Eventfd(0, unix.EFD_CLOEXEC)
	return b, err
}

// Cover tells the broker of a new checkpoint.
func (b *Broker) Cover(cover limits.Cover) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.guard.follow(cover, b.live == 0)
}

// Close returns once no command is served any more. One that still runs can change nothing after that.
func (b *Broker) Close() {
	_, _ = unix.Write(b.closing, []byte{1, 0, 0, 0, 0, 0, 0, 0}) // It only fails if it is readable already.
	b.serving.Wait()
	_ = unix.Close(b.closing)
}

// Witness is told what a command does, from the broker's goroutines. It must not wait.
type Witness interface {
	// Sealed reports whether the command may no longer change the folder.
	Sealed() bool
	// Wrote comes before a change, with an absolute path.
	Wrote(path string)
	Refused(limits.Refusal)
}

// Command is one command, with all that it starts.
type Command struct {
	*Broker
	limits  limits.Limits
	witness Witness
	// carved lists the folders that the broker reads in for it, since they hold something hidden.
	carved []string
	// listened lists the inodes of the TCP sockets that it has listened on. The broker's mutex guards it.
	listened []uint64

	// closed guards the closing of the listener, which is -1 after that.
	closed   sync.Mutex
	listener int
}

// Confine prepares the limits of a process, and has apply put them in force and return the filter's listener.
func (b *Broker) Confine(pid int, l limits.Limits, w Witness, apply func(ruleset int, filter string) (int, error)) (*Command, error) {
	if err := unix.Prlimit(pid, unix.RLIMIT_RSS, &unix.Rlimit{Cur: b.brand, Max: b.brand}, nil); err != nil {
		return nil, os.NewSyscallError("prlimit", err)
	}
	ruleset, carved, err := newRuleset(l)
	if err != nil {
		return nil, err
	}
	defer unix.Close(ruleset)
	c := &Command{Broker: b, limits: l, witness: w, carved: carved}
	if c.listener, err = apply(ruleset, filter(len(carved) > 0)); err != nil {
		return nil, err
	}
	b.count(1)
	b.serving.Go(func() {
		defer b.count(-1)
		c.serve()
	})
	return c, nil
}

func (b *Broker) count(more int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.live += more
}

// Ended reports whether all of the command's processes are gone. It does not wait.
func (c *Command) Ended() bool {
	c.closed.Lock()
	defer c.closed.Unlock()
	watched := []unix.PollFd{{Fd: int32(c.listener)}}
	_, _ = unix.Poll(watched, 0) // If that fails, it has not been seen to end.
	return c.listener < 0 || watched[0].Revents&unix.POLLHUP != 0
}
