package paths

import (
	"errors"
	"path/filepath"
	"strings"

	"golang.org/x/sys/windows"
)

// DiskFull reports whether an error says that there is no room.
func DiskFull(err error) bool {
	return errors.Is(err, windows.ERROR_DISK_FULL) || errors.Is(err, windows.ERROR_HANDLE_DISK_FULL) || errors.Is(err, windows.ERROR_DISK_QUOTA_EXCEEDED)
}

// InUse reports whether an error says that another program has the file to itself.
func InUse(err error) bool {
	return errors.Is(err, windows.ERROR_SHARING_VIOLATION) || errors.Is(err, windows.ERROR_LOCK_VIOLATION) || errors.Is(err, windows.ERROR_USER_MAPPED_FILE)
}

// followLinks follows junctions too, at which filepath.EvalSymlinks stops. A mapped drive keeps its letter.
func followLinks(path string) (string, error) {
	final, err := finalPath(path)
	if err != nil {
		return filepath.EvalSymlinks(path) // Some virtual disks cannot say.
	}
	top := filepath.VolumeName(path) + `\`
	if mapped, err := finalPath(top); err == nil && !strings.EqualFold(mapped, top) {
		if rest, below := Relative(mapped, final); below {
			return filepath.Join(top, rest), nil
		}
	}
	return final, nil
}

func finalPath(path string) (string, error) {
	file, err := openToAsk(path, windows.FILE_FLAG_BACKUP_SEMANTICS)
	if err != nil {
		return "", err
	}
	defer func() { _ = windows.CloseHandle(file) }()
	name := make([]uint16, windows.MAX_LONG_PATH)
	n, err := windows.GetFinalPathNameByHandle(file, &name[0], uint32(len(name)), 0)
	final := windows.UTF16ToString(name[:min(int(n), len(name))])
	return strings.TrimPrefix(strings.Replace(final, `\\?\UNC\`, `\\`, 1), `\\?\`), err
}

// openToAsk opens a file for its attributes alone, which does not download one that is online only.
func openToAsk(path string, flags uint32) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0, err
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	return windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, flags|windows.FILE_FLAG_OPEN_NO_RECALL, 0)
}
