package checkpoint

import (
	"crypto/rand"
	"encoding/binary"
	"errors"
	"os"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// cloneTemp returns a temporary file in dir that shares the content of source. A clone takes over its
// source's flags, so a file that is locked or compressed is left to be copied.
func cloneTemp(source *os.File, dir string) (*os.File, error) {
	var st unix.Stat_t
	if err := unix.Fstat(int(source.Fd()), &st); err != nil || st.Flags&^(unix.UF_TRACKED|unix.UF_HIDDEN) != 0 {
		return nil, errors.ErrUnsupported
	}
	path := filepath.Join(dir, rand.Text()+tempSuffix)
	if err := unix.Fclonefileat(int(source.Fd()), unix.AT_FDCWD, path, unix.CLONE_NOOWNERCOPY); err != nil {
		return nil, err
	}
	var f *os.File
	err := os.Chmod(path, 0o600)
	if err == nil {
		f, err = os.OpenFile(path, os.O_RDWR, 0)
	}
	if err != nil {
		_ = os.Remove(path)
	}
	return f, err
}

// unshared returns how much of a file no other file shares. What the system will not tell counts in full.
func unshared(path string, size int64) int64 {
	const privateSize, extendedCommon = 0x8, 0x20
	name, err := unix.BytePtrFromString(path)
	if err != nil {
		return size
	}
	wanted := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Forkattr: privateSize}
	var answer [12]byte // Its length, and the size.
	//nolint:staticcheck // The library has no function for this call.
	_, _, errno := unix.Syscall6(unix.SYS_GETATTRLIST, uintptr(unsafe.Pointer(name)), uintptr(unsafe.Pointer(&wanted)),
		uintptr(unsafe.Pointer(&answer)), uintptr(len(answer)), extendedCommon, 0)
	if errno != 0 || int(binary.NativeEndian.Uint32(answer[:])) != len(answer) {
		return size
	}
	return int64(binary.NativeEndian.Uint64(answer[4:]))
}
