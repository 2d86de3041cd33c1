package process

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

var peekNamedPipe = kernel32.NewProc("PeekNamedPipe")

func interruptRead(pipe *os.File) {
	if conn, err := pipe.SyscallConn(); err == nil {
		_ = conn.Control(func(fd uintptr) { _ = windows.CancelIoEx(windows.Handle(fd), nil) })
	}
}

// unread returns the number of bytes that wait in a pipe.
func unread(fd uintptr) int {
	var n uint32
	_, _, _ = peekNamedPipe.Call(fd, 0, 0, 0, uintptr(unsafe.Pointer(&n)), 0)
	return int(n)
}

// rawPipe reads a handle directly.
type rawPipe uintptr

func (p rawPipe) Read(b []byte) (int, error) { return windows.Read(windows.Handle(p), b) }
