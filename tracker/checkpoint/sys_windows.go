package checkpoint

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/windows"
)

// directory is a folder's listing, which on Windows comes with all that a scan needs.
type directory struct {
	entries []fs.DirEntry
	names   []string // In order.
	changed map[string]int64
}

func openDir(abs string, _ ...*node) (*directory, error) {
	entries, err := os.ReadDir(abs)
	if err != nil {
		return nil, err
	}
	d := &directory{entries: entries, names: make([]string, len(entries)), changed: changeTimes(abs)}
	for i, entry := range entries {
		d.names[i] = entry.Name()
	}
	return d, nil
}

func (d *directory) close() {}

func (d *directory) stat(i int) (node, error) {
	info, err := d.entries[i].Info()
	if err != nil {
		return node{}, err
	}
	return describe(d.names[i], info, d.changed[d.names[i]]), nil
}

func statPath(abs string) (node, error) {
	info, err := os.Lstat(abs)
	if err != nil {
		return node{}, err
	}
	return describe(filepath.Base(abs), info, changeTime(abs)), nil
}

const onlineAttributes = windows.FILE_ATTRIBUTE_OFFLINE |
	windows.FILE_ATTRIBUTE_RECALL_ON_OPEN | windows.FILE_ATTRIBUTE_RECALL_ON_DATA_ACCESS

func describe(name string, info fs.FileInfo, changed int64) node {
	sys := info.Sys().(*syscall.Win32FileAttributeData)
	// The creation time tells one file from the next of that name, as an inode does.
	n := node{name: name, stamp: stamp{changed, uint64(sys.CreationTime.Nanoseconds())}}
	switch {
	case info.Mode()&fs.ModeSymlink != 0:
		n.Type = Link
		return n
	case info.IsDir():
		n.Type = Dir
	case sys.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 || info.Mode()&(fs.ModeSocket|fs.ModeDevice) != 0:
		n.Type, n.Unsaved = Special, GapSpecial
		return n
	default:
		n.Type, n.Size = File, info.Size()
	}
	n.Mode, n.ModTime = info.Mode().Perm(), time.Unix(0, info.ModTime().UnixNano())
	switch {
	case !filepath.IsLocal(name) || strings.TrimRight(name, ". ") != name:
		// Opening "nul" or "notes." would open something else.
		n.Unsaved = GapSpecial
	case sys.FileAttributes&onlineAttributes != 0:
		n.Unsaved = GapOnlineOnly
	}
	return n
}

// openFile shares the file fully, so that a save never makes another program's
// rename or delete fail.
func openFile(abs string) (*os.File, error) {
	root, err := os.OpenRoot(filepath.Dir(abs))
	if err != nil {
		return nil, err
	}
	defer done(root)
	return root.Open(filepath.Base(abs))
}

// Windows cannot sync a folder; NTFS logs changes of name by itself.
func syncDir(func(string) (*os.File, error), string) error { return nil }

func freeSpace(dir string) (int64, error) {
	name, err := windows.UTF16PtrFromString(dir)
	if err != nil {
		return 0, err
	}
	var free uint64
	err = windows.GetDiskFreeSpaceEx(name, &free, nil, nil)
	return int64(free), err
}

func notDir(err error) bool { return errors.Is(err, windows.ERROR_DIRECTORY) }

// statTop looks through the point at which a disk is mounted.
func statTop(abs string) (node, error) { return statPath(strings.TrimSuffix(abs, `\`) + `\`) }

// uncacher does nothing, as the system keeps one cache for a file however its name is spelt.
func uncacher([]string) func(*os.File) { return func(*os.File) {} }
