package broker

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// ownLink returns the path in /proc that leads to one of the broker's descriptors.
func ownLink(fd int) string { return "/proc/self/fd/" + strconv.Itoa(fd) }

// zone is a part of the computer in which the same rules hold.
type zone int

const (
	outside zone = iota
	// inFolder is the job's folder.
	inFolder
	// free is where Landlock lets the command write.
	free
	// kept is where the broker writes for it with no questions: its shared memory, and the shell's notes.
	kept
)

func (c *Command) zoneOf(path string) zone {
	folder, _ := c.limits.Split(path)
	switch dir := filepath.Dir(path); {
	case slices.ContainsFunc(c.limits.Free, func(dir string) bool { return limits.Within(dir, path) }):
		return free
	case dir == c.shared || dir == c.limits.Notes:
		return kept
	case folder != "":
		return inFolder
	}
	return outside
}

// place is a name in a folder that the broker holds open. Its path is the real one.
type place struct {
	dir        int
	name, path string
	zone       zone
	entry
	exists bool
	// slash is set if it was named with one at the end, as only a folder may be.
	slash bool
}

// locate finds the place that the kernel would. It does not follow the links in /proc, where "self" is the broker.
func (r *request) locate(a argument) (*place, error) {
	path := a.path
	if a.err != nil {
		return nil, a.err
	} else if path == "" {
		return nil, unix.ENOENT
	} else if name, ok := strings.CutPrefix(path, "/dev/shm/"); ok && !strings.Contains(name, "/") {
		path = r.shared + "/" + name
	} else if path[0] != '/' {
		base, err := os.Readlink(r.linkTo(a.dir))
		if err != nil {
			return nil, unix.EBADF
		}
		path = base + "/" + path
	}
	const mostLinks = 40
	for range mostLinks {
		p, err := r.enter(path)
		if err != nil || !p.symlink() || a.flags&unix.AT_SYMLINK_NOFOLLOW != 0 {
			return p, err
		}
		var target [unix.PathMax]byte
		n, err := unix.Readlinkat(p.dir, p.name, target[:])
		if err != nil {
			return nil, err
		}
		if path = string(target[:n]); !filepath.IsAbs(path) {
			path = filepath.Dir(p.path) + "/" + path
		}
	}
	return nil, unix.ELOOP
}

// enter opens the folder that holds the last name of an absolute path.
func (r *request) enter(path string) (*place, error) {
	trimmed := strings.TrimRight(path, "/")
	dir, name := filepath.Split(trimmed)
	if name == "" || name == "." || name == ".." {
		_, whole, err := r.openDir(path)
		if err != nil || whole == "/" {
			return nil, errors.Join(err, unix.EACCES)
		}
		dir, name = filepath.Split(whole)
	}
	fd, dir, err := r.openDir(dir)
	if err != nil {
		return nil, err
	}
	p := &place{dir: fd, name: name, path: filepath.Join(dir, name), slash: trimmed != path}
	p.zone = r.zoneOf(p.path)
	if p.entry, p.exists = statAt(fd, name); p.slash && p.exists && !p.folder() && !p.symlink() {
		return nil, unix.ENOTDIR
	}
	return p, nil
}

// openDir also returns the folder's real path.
func (c *caller) openDir(path string) (int, string, error) {
	how := unix.OpenHow{Flags: unix.O_PATH | unix.O_DIRECTORY | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS}
	if fd, err := c.own(unix.Openat2(unix.AT_FDCWD, path, &how)); !errors.Is(err, unix.ELOOP) {
		return fd, filepath.Clean(path), err
	}
	how.Resolve = unix.RESOLVE_NO_MAGICLINKS
	fd, err := c.own(unix.Openat2(unix.AT_FDCWD, path, &how))
	if err == nil {
		path, err = os.Readlink(ownLink(fd))
	}
	return fd, path, err
}

// entry is what is at a path.
type entry struct {
	id    identity
	kind  uint16
	links uint32
	// changed is in nanoseconds since 1970.
	changed int64
}

// identity tells a file from a later one with the same inode.
type identity struct {
	device, inode uint64
	born          unix.StatxTimestamp
}

func (e entry) folder() bool  { return e.kind == unix.S_IFDIR }
func (e entry) regular() bool { return e.kind == unix.S_IFREG }
func (e entry) symlink() bool { return e.kind == unix.S_IFLNK }

// statAt asks a FUSE or network disk itself, since the system's cache can be seconds behind the person's save.
func statAt(dir int, name string) (entry, bool) {
	const flags = unix.AT_SYMLINK_NOFOLLOW | unix.AT_EMPTY_PATH | unix.AT_STATX_FORCE_SYNC
	var s unix.Statx_t
	if unix.Statx(dir, name, flags, unix.STATX_BASIC_STATS|unix.STATX_BTIME, &s) != nil {
		return entry{}, false
	}
	id := identity{unix.Mkdev(s.Dev_major, s.Dev_minor), s.Ino, s.Btime}
	return entry{id, s.Mode & unix.S_IFMT, s.Nlink, s.Ctime.Sec*1e9 + int64(s.Ctime.Nsec)}, true
}
