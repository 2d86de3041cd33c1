package broker

import (
	"errors"
	"fmt"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"

	"tickmark/agent/fence/limits"
)

// The rights of Landlock's second version, which is Debian 12's. Seccomp covers what later ones add, so
// that the fence is the same on all.
const (
	reading    = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_READ_DIR | unix.LANDLOCK_ACCESS_FS_EXECUTE
	everything = unix.LANDLOCK_ACCESS_FS_REFER<<1 - 1
	forFiles   = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
)

var devices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}

// newRuleset also returns the folders of which only parts could be granted.
func newRuleset(l limits.Limits) (ruleset int, carved []string, err error) {
	handled := uint64(everything)
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&handled)), unsafe.Sizeof(handled), 0)
	if errno != 0 {
		return 0, nil, fmt.Errorf("this Linux has no Landlock, or too old a one: %w", errno)
	}
	ruleset = int(fd)
	grant := func(rights uint64, paths ...string) {
		for _, path := range paths {
			err = errors.Join(err, addRule(ruleset, path, rights))
		}
	}
	grant(everything, l.Free...)
	grant(forFiles, devices...)
	grant(reading, l.Notes)
	read := func(root string, hidden limits.Patterns) {
		parts, whole := hidden.Around(root)
		if grant(reading, parts...); !whole {
			carved = append(carved, root)
		}
	}
	for _, root := range slices.Concat(l.Folders, l.Readable) {
		read(root, l.Hidden)
	}
	for _, root := range l.System {
		read(root, l.Hidden.Below(root, true))
	}
	if err != nil {
		_ = unix.Close(ruleset)
	}
	return ruleset, carved, err
}

// addRule grants nothing where a path is missing, or has come to lead through a link.
func addRule(ruleset int, path string, rights uint64) error {
	fd, err := unix.Openat2(unix.AT_FDCWD, path, &unix.OpenHow{Flags: unix.O_PATH | unix.O_CLOEXEC, Resolve: unix.RESOLVE_NO_SYMLINKS})
	if err != nil {
		return nil
	}
	defer unix.Close(fd)
	if found, ok := statAt(fd, ""); ok && !found.folder() {
		rights &= forFiles
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	if _, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(ruleset), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0); errno != 0 {
		return fmt.Errorf("landlock: %w", errno)
	}
	return nil
}
