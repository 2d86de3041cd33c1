//go:build unix

package paths

import "golang.org/x/sys/unix"

// HardLinks returns how many names a plain file has, or zero for anything else.
func HardLinks(path string) int {
	var st unix.Stat_t
	if unix.Lstat(path, &st) != nil || st.Mode&unix.S_IFMT != unix.S_IFREG {
		return 0
	}
	return int(st.Nlink)
}
