package broker

import (
	"encoding/binary"
	"os"
	"strings"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// alter serves a change to a file's mode, owner, times, attributes or length. Landlock stops none of them,
// so the broker makes every one. Act is given the file, and a path that leads to exactly that file.
func (r *request) alter(a argument, act func(p *place, path string) error) error {
	p, fd, err := r.hold(a)
	switch {
	case err != nil:
		return err
	case p.zone == outside:
		_ = r.leave(p)
		return unix.EPERM
	case p.zone == inFolder && p.links > 0:
		if err := r.mayChange(p); err != nil {
			return err
		}
	}
	return act(p, ownLink(fd))
}

// hold opens the file that an argument names, so that nothing can take its place.
func (r *request) hold(a argument) (p *place, fd int, err error) {
	if theirs, ok := a.descriptor(); ok {
		fd, err = r.own(unix.Open(r.linkTo(theirs), unix.O_PATH|unix.O_CLOEXEC, 0))
	} else if p, err = r.locate(a); err == nil {
		fd, err = r.own(unix.Openat(p.dir, p.name, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0))
	}
	if err != nil {
		return nil, 0, err
	}
	p = &place{}
	p.path, err = os.Readlink(ownLink(fd))
	p.entry, p.exists = statAt(fd, "")
	// A file whose name has gone may have others, of which nothing is known.
	if p.links == 0 || !p.nameGone() {
		p.zone = r.zoneOf(p.path)
	}
	return p, fd, err
}

// nameGone reports whether a path from /proc has the kernel's mark for a deleted name. A real name can end the same way.
func (p *place) nameGone() bool {
	if !strings.HasSuffix(p.path, " (deleted)") {
		return false
	}
	named, ok := statAt(unix.AT_FDCWD, p.path)
	return !ok || named.id != p.id
}

func (r *request) truncate(a argument, length int64) error {
	return r.alter(a, func(p *place, path string) error {
		if p.zone == inFolder && r.forPutting(p.path, p.kind) != 0 {
			return r.refuse(limits.Runs, p.path)
		}
		return unix.Truncate(path, length)
	})
}

func (r *request) chmod(a argument, mode uint32) error {
	return r.alter(a, func(p *place, path string) error {
		if p.symlink() {
			return unix.EOPNOTSUPP
		}
		return unix.Chmod(path, mode)
	})
}

func (r *request) chown(a argument, user, group int) error {
	return r.alter(a, func(_ *place, path string) error { return unix.Chown(path, user, group) })
}

// setTimes reads two times at an address. Each is in seconds, followed by a fraction that counts in steps of unit
// nanoseconds, unless unit is zero.
func (r *request) setTimes(a argument, address uint64, unit int64) error {
	times := []unix.Timespec{{Nsec: unix.UTIME_NOW}, {Nsec: unix.UTIME_NOW}}
	if size := 8 + 8*int(min(unit, 1)); address != 0 {
		raw, err := r.bytes(address, 2*size)
		if err != nil {
			return err
		}
		for i := range times {
			one := raw[i*size : (i+1)*size]
			times[i] = unix.Timespec{Sec: int64(binary.NativeEndian.Uint64(one)), Nsec: int64(binary.NativeEndian.Uint64(one[size-8:])) * unit}
		}
	}
	return r.alter(a, func(_ *place, path string) error { return unix.UtimesNano(path, times) })
}

func (r *request) setAttribute(a argument) error {
	const mostValue = 64 << 10
	if r.args[3] > mostValue {
		return unix.E2BIG
	}
	name, err := r.text(r.args[1])
	if err != nil {
		return err
	}
	value, err := r.bytes(r.args[2], r.int(3))
	if err != nil {
		return err
	}
	return r.alter(a, func(_ *place, path string) error { return unix.Setxattr(path, name, value, r.int(4)) })
}

func (r *request) removeAttribute(a argument) error {
	name, err := r.text(r.args[1])
	if err != nil {
		return err
	}
	return r.alter(a, func(_ *place, path string) error { return unix.Removexattr(path, name) })
}
