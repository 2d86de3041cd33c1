package checkpoint

import (
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// onlineOnly knows both the dataless files of today's cloud folders and the
// stand-ins, named ".photo.jpg.icloud", that iCloud used before them.
func onlineOnly(name string, st *unix.Stat_t) bool {
	return st.Flags&unix.SF_DATALESS != 0 || strings.HasPrefix(name, ".") && strings.HasSuffix(name, ".icloud")
}

// keptAttr leaves out the attributes that the system keeps up by itself.
func keptAttr(name string) bool {
	switch name {
	case "com.apple.provenance", "com.apple.macl", "com.apple.rootless", "com.apple.decmpfs", "com.apple.lastuseddate#PS":
		return false
	}
	return !strings.HasPrefix(name, "com.apple.fileprovider.") && !strings.HasPrefix(name, "com.apple.system.")
}

// keptFlags leaves out the lock, under which a later restore could not replace the file.
const keptFlags = unix.UF_HIDDEN | unix.UF_NODUMP

func flagsOf(abs string) int {
	var st unix.Stat_t
	_ = unix.Lstat(abs, &st) // What cannot be seen has none.
	return int(st.Flags & keptFlags)
}

func setFlags(abs string, flags int) error {
	var st unix.Stat_t
	if err := unix.Lstat(abs, &st); err != nil || int(st.Flags&keptFlags) == flags {
		return err
	}
	return unix.Chflags(abs, int(st.Flags&^keptFlags)|flags&keptFlags)
}

// stampsFolders is false, since a cloud folder's entries may come and go without a trace in its stamp.
func stampsFolders(int) bool { return false }

func lstatAt(fd int, path string, st *unix.Stat_t) error {
	return unix.Fstatat(fd, path, st, unix.AT_SYMLINK_NOFOLLOW)
}

// uncacher does nothing, as the system keeps one cache for a file however its name is spelt.
func uncacher([]string) func(*os.File) { return func(*os.File) {} }
