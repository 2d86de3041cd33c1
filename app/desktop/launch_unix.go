//go:build unix

package desktop

import (
	"fmt"
	"os/exec"
	"syscall"
	"time"
)

// launchGrace is how long an opener has in which to fail. Some stay for as long
// as the program that they start.
const launchGrace = 2 * time.Second

// launch starts an opener in a session of its own, so that what it opens outlives the app.
func launch(program string, args ...string) error {
	cmd := exec.Command(program, args...)
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := cmd.Start(); err != nil {
		return err
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fmt.Errorf("%s: %w", program, err)
		}
	case <-time.After(launchGrace):
	}
	return nil
}

func openFolder(path string) error { return open(path) }

func attachConsole() {}

func unminimise(uintptr) {}
