package broker

import (
	"errors"
	"unsafe"

	"golang.org/x/sys/unix"
)

// errCarryOn has the kernel make the call itself, under Landlock.
var errCarryOn = errors.New("the kernel is to carry on with the call")

// The kernel's struct seccomp_notif, seccomp_notif_resp and seccomp_notif_addfd.
type (
	notification struct {
		id        uint64
		pid, _    uint32
		number, _ uint32
		_         uint64
		args      [6]uint64
	}
	response struct {
		id     uint64
		result int64
		errno  int32
		flags  uint32
	}
	addition struct {
		id                   uint64
		_, file, _, newFlags uint32
	}
)

func ioctl[T any](fd int, request uintptr, argument *T) (int, error) {
	for {
		result, _, errno := unix.Syscall(unix.SYS_IOCTL, uintptr(fd), request, uintptr(unsafe.Pointer(argument)))
		if errno == 0 {
			return int(result), nil
		} else if errno != unix.EINTR {
			return 0, errno
		}
	}
}

// request is one system call of a command's. Its methods serve the calls, within the command's limits.
type request struct {
	*Command
	caller
}

// serve answers the command's calls until its processes are gone or the broker closes.
func (c *Command) serve() {
	// Since Linux 6.6 the two sides can hand the processor straight to each other.
	_ = unix.IoctlSetInt(c.listener, unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
	defer func() {
		c.closed.Lock()
		defer c.closed.Unlock()
		_ = unix.Close(c.listener)
		c.listener = -1
	}()
	for {
		watched := []unix.PollFd{{Fd: int32(c.listener), Events: unix.POLLIN}, {Fd: int32(c.closing), Events: unix.POLLIN}}
		if _, err := unix.Poll(watched, -1); errors.Is(err, unix.EINTR) {
			continue
		} else if err != nil || watched[1].Revents != 0 || watched[0].Revents&unix.POLLHUP != 0 {
			return
		}
		r := &request{c, caller{line: c.listener}}
		if _, err := ioctl(c.listener, unix.SECCOMP_IOCTL_NOTIF_RECV, &r.notification); err != nil {
			continue // The caller was interrupted first.
		}
		if call := callsByNumber()[r.number]; !call.waits {
			c.mu.Lock()
			err := call.serve(r)
			c.mu.Unlock()
			r.answer(err)
		} else if line, err := unix.FcntlInt(uintptr(c.listener), unix.F_DUPFD_CLOEXEC, 0); err != nil {
			r.answer(err)
		} else {
			r.line, r.owned = line, []int{line}
			go func() { r.answer(call.serve(r)) }()
		}
	}
}
