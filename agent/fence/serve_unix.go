//go:build unix

package fence

import (
	"errors"
	"net"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent/fence/limits"
	"tickmark/agent/fence/wrapper"
)

// enforcer is a system's means of keeping a command to its limits.
type enforcer interface {
	// start has the wrapper carry out an order within limits. It returns the command, if that can be watched.
	start(wrapper.Line, wrapper.Order, limits.Limits, *Run) (command, error)
	close()
}

// Wrapper returns the program that Claude Code has to put in front of every script.
func (f *Fence) Wrapper() string { return filepath.Join(f.root, wrapper.Name) }

func (f *Fence) listen() (err error) {
	if f.enforcer, err = newEnforcer(f.root); err != nil {
		return err
	}
	if err := os.Symlink(wrapperProgram(), f.Wrapper()); err != nil {
		return err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(f.root, wrapper.Socket)})
	if err != nil {
		return err
	}
	f.stop = func() { _ = listener.Close() }
	f.serving.Go(func() {
		for {
			conn, err := listener.AcceptUnix()
			if errors.Is(err, net.ErrClosed) {
				return
			} else if err == nil {
				f.serving.Go(func() { f.serve(conn) })
			} else {
				time.Sleep(50 * time.Millisecond) // The app may have too many files open for now.
			}
		}
	})
	return nil
}

// serve answers one wrapper. If it fails, the wrapper runs nothing.
func (f *Fence) serve(conn *net.UnixConn) {
	file, err := conn.File()
	if _ = conn.Close(); err == nil {
		defer file.Close()
		line := wrapper.Line(file.Fd())
		if err = syscall.SetNonblock(int(line), false); err == nil {
			err = f.answer(line)
		}
	}
	if err != nil {
		logrus.WithError(err).Warn("could not fence a command")
	}
}

func (f *Fence) answer(line wrapper.Line) error {
	request, err := line.Request()
	if err != nil {
		return err
	}
	if f.own.has(request.Script, request.Env) {
		_, err := line.Order(wrapper.Order{Args: []string{"/bin/sh", "-c", request.Script}, Env: request.Env}, wrapper.NoFile)
		return err
	}
	run := f.claim(commandIn(request.Script))
	var started command
	defer func() { run.started(started) }()
	order := wrapper.Order{Args: append(shellIn(request.Env), request.Script)}
	if run.permit.Exit {
		order.Env = setEnv(request.Env, "TMPDIR="+f.Scratch())
		_, err := line.Order(order, wrapper.NoFile)
		return err
	}
	l := f.limitsOf(run)
	order.Env = f.environment(request.Env, f.proxy.Address(witness{run}))
	started, err = f.enforcer.start(line, order, l, run)
	return err
}

// shellIn returns how to run a script in the shell that Claude Code wrote it for, with none of the person's start-up files.
func shellIn(env []string) []string {
	switch shell := lookUp(env, "SHELL"); {
	case filepath.IsAbs(shell) && filepath.Base(shell) == "zsh":
		return []string{shell, "-f", "-c"}
	case filepath.IsAbs(shell) && filepath.Base(shell) == "bash":
		return []string{shell, "--norc", "-c"}
	}
	return []string{"/bin/bash", "--norc", "-c"}
}
