package paths

import "golang.org/x/sys/windows"

// HardLinks returns how many names a plain file has, or zero for anything else.
func HardLinks(path string) int {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return 0
	}
	const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	const itself = windows.FILE_FLAG_OPEN_REPARSE_POINT | windows.FILE_FLAG_OPEN_NO_RECALL
	file, err := windows.CreateFile(name, windows.FILE_READ_ATTRIBUTES, shareAll, nil, windows.OPEN_EXISTING, itself, 0)
	if err != nil {
		return 0
	}
	defer func() { _ = windows.CloseHandle(file) }()
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(file, &info) != nil {
		return 0
	}
	return int(info.NumberOfLinks)
}
