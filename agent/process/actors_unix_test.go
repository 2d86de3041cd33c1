//go:build unix

package process

import (
	"os"
	"syscall"
)

var ownGroup = &syscall.SysProcAttr{Setpgid: true}

func alive(pid int) bool {
	e, ok := lookUp(pid)
	return ok && !e.dead
}

// hasConsoleWindow reports whether there is a terminal on which to prompt.
func hasConsoleWindow() bool {
	tty, err := os.Open("/dev/tty")
	_ = tty.Close()
	return err == nil
}
