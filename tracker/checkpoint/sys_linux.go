package checkpoint

import (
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
