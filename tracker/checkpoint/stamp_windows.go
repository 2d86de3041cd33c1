package checkpoint

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Windows keeps a change time, which moves even when a program puts a file's date
// back, but package os does not pass it on. A disk without one gives zero.

// fileTimes is how Windows lays out the times of a file.
type fileTimes struct{ created, read, written, changed windows.Filetime }

func (t fileTimes) changeTime() int64 {
	if t.changed == (windows.Filetime{}) {
		return 0
	}
	return t.changed.Nanoseconds()
}

// listedFile is FILE_FULL_DIR_INFO.
type listedFile struct {
	next, index uint32
	fileTimes
	size, allocated               int64
	attributes, nameBytes, extras uint32
	name                          [1]uint16
}

// changeTimes returns the change time of each name in a folder, without opening any file.
func changeTimes(abs string) map[string]int64 {
	dir, err := os.Open(abs)
	if err != nil {
		return nil
	}
	defer done(dir)
	times := map[string]int64{}
	buffer := make([]uint64, 2048) // The entries are aligned to eight bytes.
	start := unsafe.Pointer(&buffer[0])
	for windows.GetFileInformationByHandleEx(windows.Handle(dir.Fd()), windows.FileFullDirectoryInfo, (*byte)(start), uint32(8*len(buffer))) == nil {
		for file := (*listedFile)(start); ; file = (*listedFile)(unsafe.Add(unsafe.Pointer(file), file.next)) {
			times[windows.UTF16ToString(unsafe.Slice(&file.name[0], file.nameBytes/2))] = file.changeTime()
			if file.next == 0 {
				break
			}
		}
	}
	return times
}

// changeTime neither follows a link nor downloads a file that is online only.
func changeTime(abs string) int64 {
	name, err := windows.UTF16PtrFromString(abs)
	if err != nil {
		return 0
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const itself = windows.FILE_FLAG_BACKUP_SEMANTICS | windows.FILE_FLAG_OPEN_REPARSE_POINT | windows.FILE_FLAG_OPEN_NO_RECALL
	file, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, itself, 0)
	if err != nil {
		return 0
	}
	defer func() { _ = windows.CloseHandle(file) }()
	var basic struct {
		fileTimes
		attributes uint64
	}
	if windows.GetFileInformationByHandleEx(file, windows.FileBasicInfo, (*byte)(unsafe.Pointer(&basic)), uint32(unsafe.Sizeof(basic))) != nil {
		return 0
	}
	return basic.changeTime()
}
