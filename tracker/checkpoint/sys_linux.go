package checkpoint

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/sys/unix"
)

// Linux has no mark for a file whose content is elsewhere.
func onlineOnly(string, *unix.Stat_t) bool { return false }

// keptAttr leaves out the attributes that only the system may set.
func keptAttr(name string) bool {
	return strings.HasPrefix(name, "user.") || strings.HasPrefix(name, "system.posix_acl_")
}

// Linux has no flags that a person sets.
func flagsOf(string) int         { return 0 }
func setFlags(string, int) error { return nil }

// stampsFolders reports whether a folder's disk is known to stamp it whenever a name in it comes or goes.
func stampsFolders(fd int) bool {
	var disk unix.Statfs_t
	return unix.Fstatfs(fd, &disk) == nil && (disk.Type == unix.EXT4_SUPER_MAGIC || disk.Type == unix.XFS_SUPER_MAGIC || disk.Type == unix.BTRFS_SUPER_MAGIC)
}

// lstatAt fills in what a node holds. It asks a FUSE or network disk itself, since the system's cache can be seconds
// behind a write that came from another computer, or under another spelling of the name.
func lstatAt(fd int, path string, st *unix.Stat_t) error {
	const flags = unix.AT_SYMLINK_NOFOLLOW | unix.AT_NO_AUTOMOUNT | unix.AT_STATX_FORCE_SYNC
	var found unix.Statx_t
	err := unix.Statx(fd, path, flags, unix.STATX_BASIC_STATS, &found)
	st.Mode, st.Ino, st.Size = uint32(found.Mode), found.Ino, int64(found.Size)
	st.Mtim = unix.Timespec{Sec: found.Mtime.Sec, Nsec: int64(found.Mtime.Nsec)}
	st.Ctim = unix.Timespec{Sec: found.Ctime.Sec, Nsec: int64(found.Ctime.Nsec)}
	return err
}

// uncacher returns what empties the system's cache of a file in some folders, if one is on a FUSE disk. There, the
// bytes of one spelling of a name outlive a write under another. Asking such a disk what it is can take milliseconds.
func uncacher(folders []string) func(*os.File) {
	fuse := slices.ContainsFunc(folders, func(folder string) bool {
		var disk unix.Statfs_t
		return unix.Statfs(folder, &disk) == nil && disk.Type == unix.FUSE_SUPER_MAGIC
	})
	return func(f *os.File) {
		if fuse {
			_ = unix.Fadvise(int(f.Fd()), 0, 0, unix.FADV_DONTNEED) // It fails only for what has no cache.
		}
	}
}
