//go:build unix

// Package wrapper is what this program does when Claude Code runs it in front of a command: it asks the
// Tickmark that started Claude Code what to run, accepts the limits that come with the answer, and
// becomes that. It decides nothing, and runs nothing without an answer.
//
// It acts as it is initialised, and every command waits for that. Go initialises packages in the order
// of their names, so one that does without package unicode, and thus without strings and fmt, comes
// before nearly all of the program.
package wrapper

import (
	"errors"
	"os"
	"runtime"
	"syscall"
)

// Name is what the program has to be called to act as the wrapper. Its socket is beside it.
const Name, Socket = "tickmark-fence", "socket"

// Request is a script, and the environment that Claude Code gave it.
type Request struct {
	Script string
	Env    []string
}

// Order is the answer to a Request.
type Order struct {
	// Args starts with the full path of a program.
	Args, Env []string
	// Filter is a seccomp program. A Landlock ruleset is sent with it, and its listener is sent back.
	Filter string
}

func init() {
	self := os.Args[0]
	dir := self[:max(len(self)-len(Name), 0)]
	if dir+Name != self || len(os.Args) != 2 {
		return
	}
	runtime.LockOSThread() // Limits bind one thread, which has to be the one that goes on.
	err := run(dir+Socket, Request{os.Args[1], os.Environ()})
	_, _ = os.Stderr.WriteString("Tickmark could not set up its fence, so the command was not run: " + err.Error() + "\n")
	os.Exit(126)
}

func run(socket string, request Request) error {
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err != nil {
		return err
	}
	syscall.CloseOnExec(fd)
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: socket}); err != nil {
		return err
	}
	line := Line(fd)
	if err := line.send(NoFile, []string{request.Script}, request.Env); err != nil {
		return err
	}
	lists, ruleset, err := line.receive(3)
	if err != nil {
		return err
	}
	order := Order{Args: lists[0], Env: lists[1], Filter: lists[2][0]}
	if order.Filter != "" {
		if err := confine(line, ruleset, order.Filter); err != nil {
			return err
		}
	}
	return errors.Join(errors.New(order.Args[0]), syscall.Exec(order.Args[0], order.Args, order.Env))
}

// Request waits for what a wrapper asks.
func (l Line) Request() (Request, error) {
	lists, _, err := l.receive(2)
	if err != nil {
		return Request{}, err
	}
	return Request{lists[0][0], lists[1]}, nil
}

// Order answers it. With a filter, it returns that filter's listener.
func (l Line) Order(order Order, ruleset int) (listener int, err error) {
	if err := l.send(ruleset, order.Args, order.Env, []string{order.Filter}); err != nil || order.Filter == "" {
		return NoFile, err
	}
	_, listener, err = l.receive(0)
	return listener, err
}
