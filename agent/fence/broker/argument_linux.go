package broker

import (
	"path/filepath"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"
)

// argument is how a call names a file: by a path from a folder, or by a descriptor alone.
type argument struct {
	dir   int
	path  string
	flags int
	err   error
}

func (c *caller) at(dir, path int) argument {
	if c.args[path] == 0 {
		return c.opened(dir)
	}
	text, err := c.text(c.args[path])
	return argument{dir: c.int(dir), path: text, err: err}
}

func (c *caller) named(path int) argument {
	text, err := c.text(c.args[path])
	return argument{dir: unix.AT_FDCWD, path: text, err: err}
}

func (c *caller) opened(fd int) argument { return argument{dir: c.int(fd), flags: unix.AT_EMPTY_PATH} }

func (a argument) with(flags int) argument { a.flags |= flags; return a }

// itself has a link stand for itself, and not for what it leads to.
func (a argument) itself() argument { return a.with(unix.AT_SYMLINK_NOFOLLOW) }

// descriptor returns the caller's descriptor that an argument stands for, if it stands for one.
func (a argument) descriptor() (fd int, ok bool) {
	if a.path == "" {
		return a.dir, a.err == nil && a.flags&unix.AT_EMPTY_PATH != 0
	}
	if fd := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, a.path); fd >= 0 {
		return fd, true
	}
	dir, name := filepath.Split(a.path)
	fd, err := strconv.Atoi(name)
	return fd, err == nil && (dir == "/dev/fd/" || dir == "/proc/self/fd/")
}

// linkTo returns the path in /proc that leads to one of the caller's descriptors.
func (c *caller) linkTo(fd int) string {
	if fd == unix.AT_FDCWD {
		return c.proc("cwd")
	}
	return c.proc("fd/" + strconv.Itoa(fd))
}
