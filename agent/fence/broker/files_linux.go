package broker

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

func (r *request) open(a argument, flags int, mode uint32) error {
	writes := flags&unix.O_ACCMODE != unix.O_RDONLY
	if !writes && flags&unix.O_TRUNC != 0 {
		return unix.EACCES // Landlock takes this for reading.
	}
	if fd, ok := a.descriptor(); ok && writes {
		return r.reopen(fd, flags)
	}
	exclusive := flags&(unix.O_CREAT|unix.O_EXCL) == unix.O_CREAT|unix.O_EXCL
	if exclusive || flags&unix.O_NOFOLLOW != 0 {
		a = a.itself()
	}
	p, err := r.locate(a)
	creates := err == nil && !p.exists && flags&unix.O_CREAT != 0
	switch {
	case err != nil && flags&writingFlags != 0 && a.err == nil && !strings.HasPrefix(a.path, "/proc/"):
		return err
	case err != nil || flags&unix.O_PATH != 0:
		return errCarryOn
	case p.exists && exclusive:
		return unix.EEXIST
	case !p.exists && !creates:
		return errCarryOn
	case !writes && !creates:
		return r.read(p, flags)
	case p.zone == outside || p.zone == free:
		return r.leave(p)
	case flags&unix.O_TMPFILE == unix.O_TMPFILE:
		return unix.EOPNOTSUPP
	case p.folder() || p.slash:
		return unix.EISDIR
	case p.zone == inFolder:
		if err := r.mayPut(p, unix.S_IFREG); err != nil {
			return err
		}
	}
	if creates {
		if mode, err = r.masked(mode); err != nil {
			return err
		}
		flags |= unix.O_EXCL
	}
	fd, err := unix.Openat(p.dir, p.name, flags|unix.O_NOFOLLOW|unix.O_CLOEXEC, mode)
	if err != nil {
		return err
	} else if creates {
		_ = r.made(p, nil)
	}
	return r.give(fd, flags)
}

// read opens what Landlock could not grant, since something beside it is hidden.
func (r *request) read(p *place, flags int) error {
	if !slices.ContainsFunc(r.carved, func(dir string) bool { return limits.Within(dir, p.path) }) || !p.folder() && !p.regular() {
		return errCarryOn
	}
	if r.limits.Hidden.Match(p.path) {
		return r.refuse(limits.Denied, p.path)
	}
	fd, err := unix.Openat(p.dir, p.name, flags&^unix.O_CREAT|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	return r.give(fd, flags)
}

// reopen serves a name such as /dev/stdout with the descriptor itself, which gives no right that the caller lacks.
func (r *request) reopen(fd, flags int) error {
	file, err := r.file(fd)
	if err != nil {
		return errCarryOn
	}
	return r.give(file, flags)
}

// create serves a call that makes something at a name which has to be free.
func (r *request) create(a argument, kind uint16, act func(*place) error) error {
	p, err := r.locate(a.itself())
	switch {
	case err != nil:
		return err
	case p.exists:
		return unix.EEXIST
	case p.zone != inFolder:
		return r.leave(p)
	}
	if err := r.mayPut(p, kind); err != nil {
		return err
	}
	return r.made(p, act(p))
}

func (r *request) mkdir(a argument, mode uint32) error {
	if a.err == nil && a.path != "" && strings.Trim(a.path, "/") == "" {
		return unix.EEXIST
	}
	return r.create(a, unix.S_IFDIR, func(p *place) error {
		mode, err := r.masked(mode)
		if err != nil {
			return err
		}
		return unix.Mkdirat(p.dir, p.name, mode)
	})
}

func (r *request) symlink(target uint64, a argument) error {
	return r.create(a, unix.S_IFLNK, func(p *place) error {
		text, err := r.text(target)
		if err != nil {
			return err
		}
		return unix.Symlinkat(text, p.dir, p.name)
	})
}

func (r *request) remove(a argument, flags int) error {
	p, err := r.locate(a.itself())
	switch {
	case err != nil:
		return err
	case !p.exists:
		return unix.ENOENT
	case flags&unix.AT_REMOVEDIR != 0 && filepath.Base(a.path) == ".":
		return unix.EINVAL
	case p.zone == outside || p.zone == free || slices.Contains(r.limits.Folders, p.path):
		return r.leave(p)
	case p.zone == kept && p.folder():
		return unix.EACCES
	case p.zone == inFolder:
		if err := r.mayChange(p); err != nil {
			return err
		}
	}
	return unix.Unlinkat(p.dir, p.name, flags)
}

// access answers whether a file can be written to, which Landlock does not, so that a tool looks for another place.
func (r *request) access(a argument) error {
	// Sockets that are meant for /tmp do work.
	if p, err := r.locate(a); err == nil && p.exists && p.zone == outside && p.path != "/tmp" && (p.folder() || p.regular()) {
		return unix.EACCES
	}
	return errCarryOn
}
