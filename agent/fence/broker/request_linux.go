package broker

import (
	"bytes"
	"strconv"
	"unsafe"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// request is one system call of a command's, which waits for its answer.
type request struct {
	*Command
	notification
	// line is the listener on which to answer.
	line   int
	result int64
	// owned lists the files to close after the answer.
	owned []int
}

func (r *request) int(argument int) int     { return int(int32(r.args[argument])) }
func (r *request) mode(argument int) uint32 { return uint32(r.args[argument]) & 0o1777 }

func (r *request) own(fd int, err error) (int, error) {
	if err == nil {
		r.owned = append(r.owned, fd)
	}
	return fd, err
}

func (r *request) release() {
	for _, fd := range r.owned {
		_ = unix.Close(fd)
	}
}

// refuse tells the witness, and returns the error for the caller.
func (r *request) refuse(reason limits.Reason, what string) error {
	r.witness.Refused(limits.Refusal{Reason: reason, What: what})
	return unix.EACCES
}

// proc returns the path of something in the caller's folder in /proc.
func (r *request) proc(name string) string { return "/proc/" + strconv.Itoa(int(r.pid)) + "/" + name }

// waiting fails if the caller has gone, since its pid may then be another's.
func (r *request) waiting() error {
	_, err := ioctl(r.line, unix.SECCOMP_IOCTL_NOTIF_ID_VALID, &r.id)
	return err
}

// bytes copies from the caller's memory.
func (r *request) bytes(address uint64, size int) ([]byte, error) {
	if size == 0 {
		return nil, nil
	}
	copied := make([]byte, size)
	local := []unix.Iovec{{Base: unsafe.SliceData(copied), Len: uint64(size)}}
	if n, err := unix.ProcessVMReadv(int(r.pid), local, []unix.RemoteIovec{{Base: uintptr(address), Len: size}}, 0); err != nil {
		return nil, err
	} else if n < size {
		return nil, unix.EFAULT
	}
	return copied, r.waiting()
}

// text copies a C string, in steps that never cross into a page which may not be there.
func (r *request) text(address uint64) (string, error) {
	const step = 512
	var text []byte
	for len(text) < unix.PathMax {
		part, err := r.bytes(address, int(step-address%step))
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
func (r *request) status(field string, base int) (int, error) {
	fd, err := r.own(unix.Open(r.proc("status"), unix.O_RDONLY|unix.O_CLOEXEC, 0))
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
func (r *request) masked(mode uint32) (uint32, error) {
	umask, err := r.status("Umask", 8)
	return mode &^ uint32(umask), err
}

// file returns a copy of one of the caller's descriptors, which the caller of this must close.
func (r *request) file(fd int) (int, error) {
	pid, err := r.status("Tgid", 10)
	if err != nil {
		return 0, err
	}
	process, err := r.own(unix.PidfdOpen(pid, 0))
	if err == nil {
		err = r.waiting()
	}
	if err != nil {
		return 0, err
	}
	return unix.PidfdGetfd(process, fd, 0)
}
