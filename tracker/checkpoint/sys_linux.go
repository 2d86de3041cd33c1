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
