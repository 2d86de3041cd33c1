//go:build linux || darwin

package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// directory is an open folder. Asking about its entries by handle spares the
// system a walk down the whole path for each, which is most of a scan's time.
type directory struct {
	file  *os.File // Set if it was listed.
	fd    int
	names []string // In order.
}

// openDir takes the names of known, the entries of a folder whose stamp is unchanged, where the disk's stamps can be trusted.
func openDir(abs string, known ...*node) (*directory, error) {
	var fd int
	if err := uninterrupted(func() (err error) {
		fd, err = unix.Open(abs, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
		return err
	}); err != nil {
		return nil, &fs.PathError{Op: "open", Path: abs, Err: err}
	}
	d := &directory{fd: fd}
	if len(known) > 0 && stampsFolders(fd) {
		d.names = make([]string, len(known))
		for i, kid := range known {
			d.names[i] = kid.name
		}
		return d, nil
	}
	d.file = os.NewFile(uintptr(fd), abs)
	var err error
	if d.names, err = d.file.Readdirnames(-1); err != nil {
		d.close()
		return nil, err
	}
	slices.Sort(d.names)
	return d, nil
}

func (d *directory) stat(i int) (node, error) { return statAt(d.fd, d.names[i], d.names[i]) }

func (d *directory) close() {
	if d.file != nil {
		done(d.file)
	} else {
		_ = unix.Close(d.fd)
	}
}

func statPath(abs string) (node, error) { return statAt(unix.AT_FDCWD, abs, filepath.Base(abs)) }

func statAt(fd int, path, name string) (node, error) {
	var st unix.Stat_t
	if err := uninterrupted(func() error { return lstatAt(fd, path, &st) }); err != nil {
		return node{}, err
	}
	n := node{name: name, stamp: stamp{st.Ctim.Nano(), st.Ino}}
	switch st.Mode & unix.S_IFMT {
	case unix.S_IFREG:
		n.Type, n.Size = File, st.Size
	case unix.S_IFDIR:
		n.Type = Dir
	case unix.S_IFLNK:
		n.Type = Link
		return n, nil
	default:
		n.Type, n.Unsaved = Special, GapSpecial
		return n, nil
	}
	n.Mode, n.ModTime = fileMode(uint32(st.Mode)), time.Unix(st.Mtim.Unix()) //nolint:unconvert // Mode is narrower on macOS.
	if onlineOnly(name, &st) {
		n.Unsaved = GapOnlineOnly
	}
	return n, nil
}

// uninterrupted repeats a call that a signal cut short, as happens on network disks.
func uninterrupted(call func() error) error {
	for {
		if err := call(); !errors.Is(err, unix.EINTR) {
			return err
		}
	}
}

// openFile neither follows a link nor waits on a pipe that has taken a file's place.
func openFile(abs string) (*os.File, error) {
	return os.OpenFile(abs, os.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK, 0)
}

// syncDir makes the names in a folder durable, where the disk can.
func syncDir(open func(string) (*os.File, error), dir string) error {
	f, err := open(dir)
	if err != nil {
		return err
	}
	defer done(f)
	if err := f.Sync(); !errors.Is(err, errors.ErrUnsupported) && !errors.Is(err, unix.EINVAL) {
		return err
	}
	return nil
}

func freeSpace(dir string) (int64, error) {
	var st unix.Statfs_t
	err := unix.Statfs(dir, &st)
	return int64(st.Bavail * uint64(st.Bsize)), err
}

func notDir(err error) bool { return errors.Is(err, unix.ENOTDIR) }

func statTop(abs string) (node, error) { return statPath(abs) }

func sameDisk(a, b string) bool {
	var first, second unix.Stat_t
	return unix.Stat(a, &first) == nil && unix.Stat(b, &second) == nil && first.Dev == second.Dev
}

// flush hands a file to the disk. Unlike Sync, on macOS it does not wait for the disk's cache.
func flush(f *os.File) error { return uninterrupted(func() error { return unix.Fsync(int(f.Fd())) }) }
