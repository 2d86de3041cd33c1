package checkpoint

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// cloneTemp returns a temporary file in dir that shares the content of source.
func cloneTemp(source *os.File, dir string) (*os.File, error) {
	f, err := createTemp(dir)
	if err != nil {
		return nil, err
	}
	if err := unix.IoctlFileClone(int(f.Fd()), int(source.Fd())); err != nil {
		discard(f)
		return nil, err
	}
	return f, nil
}

// extentMap is the kernel's struct fiemap, with room for some extents.
type extentMap struct {
	start, length       uint64
	_, mapped, count, _ uint32
	extents             [32]struct {
		logical, _, length, _, _ uint64
		flags, _, _, _           uint32
	}
}

// unshared returns how much of a file no other file shares. What the system will not tell counts in full.
func unshared(path string, size int64) int64 {
	const fiemap, sharedExtent = 0xc020660b, 0x2000
	f, err := os.Open(path)
	if err != nil {
		return size
	}
	defer done(f)
	for at, own := uint64(0), size; ; {
		m := extentMap{start: at, length: uint64(size), count: uint32(len(extentMap{}.extents))}
		_, _, errno := unix.Syscall(unix.SYS_IOCTL, f.Fd(), fiemap, uintptr(unsafe.Pointer(&m)))
		for _, e := range m.extents[:m.mapped] {
			if at = e.logical + e.length; e.flags&sharedExtent != 0 {
				own -= int64(e.length)
			}
		}
		if errno != 0 || m.mapped < m.count {
			return max(own, 0)
		}
	}
}
