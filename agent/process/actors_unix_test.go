//go:build unix

package process

import (
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

var ownGroup = &syscall.SysProcAttr{Setpgid: true}

func alive(pid int) bool {
	e, ok := lookUp(pid)
	return ok && !e.dead
}

// hasConsoleWindow reports whether there is a terminal on which to prompt. Where the tests have none,
// it reports whether one would have been inherited, which only a session of its own prevents.
func hasConsoleWindow() bool {
	tty, err := os.Open("/dev/tty")
	_ = tty.Close()
	session, _ := unix.Getsid(0)
	return err == nil || session != os.Getpid()
}
