package broker

import (
	"bytes"
	"errors"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"
)

// caller is a thread that waits in a system call. It gives the call's arguments and takes the answer, and knows
// nothing of limits.
type caller struct {
	notification
	// line is the listener on which to answer.
	line   int
	result int64
	// owned lists the files to close after the answer.
	owned []int
}

func (c *caller) int(argument int) int     { return int(int32(c.args[argument])) }
func (c *caller) mode(argument int) uint32 { return uint32(c.args[argument]) & 0o1777 }

func (c *caller) own(fd int, err error) (int, error) {
	if err == nil {
		c.owned = append(c.owned, fd)
	}
	return fd, err
}

func (c *caller) release() {
	for _, fd := range c.owned {
		_ = unix.Close(fd)
	}
}

// proc returns the path of something in the caller's folder in /proc.
func (c *caller) proc(name string) string { return "/proc/" + strconv.Itoa(int(c.pid)) + "/" + name }

// waiting fails if the caller has gone, since its pid may then be another's.
func (c *caller) waiting() error {
	_, err := ioctl(c.line, unix.SECCOMP_IOCTL_NOTIF_ID_VALID, &c.id)
	return err
}

// bytes copies from the caller's memory.
func (c *caller) bytes(address uint64, size int) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	copied := make([]byte, size)
	local := []unix.Iovec{{Base: unsafe.SliceData(copied), Len: uint64(size)}}
	if n, err := unix.ProcessVMReadv(int(c.pid), local, []unix.RemoteIovec{{Base: uintptr(address), Len: size}}, 0); err != nil {
		return nil, err
	} else if n < size {
		return nil, unix.EFAULT
	}
	return copied, c.waiting()
}

// text copies a C string, in steps that never cross into a page which may not be there.
func (c *caller) text(address uint64) (string, error) {
	const step = 512
	var text []byte
	for len(text) < unix.PathMax {
		part, err := c.bytes(address, int(step-address%step))
		if err != nil {
			return "", err
		}
		part, _, ended := bytes.Cut(part, []byte{0})
		if text, address = append(text, part...), address+uint64(len(part)); ended {
			return string(text), nil
		}
	}
	return "", unix.ENAMETOOLONG
}

// status returns a number from the caller's status in /proc.
func (c *caller) status(field string, base int) (int, error) {
	fd, err := c.own(unix.Open(c.proc("status"), unix.O_RDONLY|unix.O_CLOEXEC, 0))
	if err != nil {
		return 0, err
	}
	var start [256]byte
	if _, err := unix.Read(fd, start[:]); err != nil {
		return 0, err
	}
	_, value, _ := bytes.Cut(start[:], []byte("\n"+field+":\t"))
	value, _, _ = bytes.Cut(value, []byte("\n"))
	number, err := strconv.ParseInt(string(value), base, 32)
	return int(number), err
}

// masked returns the mode that the caller's umask leaves of one.
func (c *caller) masked(mode uint32) (uint32, error) {
	umask, err := c.status("Umask", 8)
	return mode &^ uint32(umask), err
}

// file returns a copy of one of the caller's descriptors, which is not closed with the answer.
func (c *caller) file(fd int) (int, error) {
	pid, err := c.status("Tgid", 10)
	if err != nil {
		return 0, err
	}
	process, err := c.own(unix.PidfdOpen(pid, 0))
	if err == nil {
		err = c.waiting()
	}
	if err != nil {
		return 0, err
	}
	return unix.PidfdGetfd(process, fd, 0)
}

// answer ends the call.
func (c *caller) answer(err error) {
	defer c.release()
	reply := response{id: c.id, result: c.result}
	errno, known := errors.AsType[unix.Errno](err)
	switch {
	case errors.Is(err, errCarryOn):
		reply.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	case known:
		reply.errno = -int32(errno)
	case err != nil:
		reply.errno = -int32(unix.EACCES)
	}
	_, _ = ioctl(c.line, unix.SECCOMP_IOCTL_NOTIF_SEND, &reply) // It only fails if the caller has been killed.
}

// give makes an open file the result of the call, and closes it here.
func (c *caller) give(file, flags int) error {
	added, err := ioctl(c.line, unix.SECCOMP_IOCTL_NOTIF_ADDFD, &addition{id: c.id, file: uint32(file), newFlags: uint32(flags & unix.O_CLOEXEC)})
	// A program cannot be run while anyone has it open for writing, so this comes before the answer.
	_ = unix.Close(file)
	c.result = int64(added)
	return err
}
