//go:build unix

package process

import (
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

func interruptRead(pipe *os.File) { _ = pipe.SetReadDeadline(time.Now()) }

// unread returns the number of bytes that wait in a pipe.
func unread(fd uintptr) int {
	n, _ := unix.IoctlGetInt(int(fd), ioctlUnread)
	return n
}

// rawPipe reads a descriptor directly.
type rawPipe uintptr

func (p rawPipe) Read(b []byte) (int, error) {
	n, err := unix.Read(int(p), b)
	if n <= 0 && err == nil {
		err = io.EOF
	}
	return max(n, 0), err
}
