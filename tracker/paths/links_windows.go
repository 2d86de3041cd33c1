package paths

import "golang.org/x/sys/windows"

// HardLinks returns how many names a plain file has, or zero for anything else.
func HardLinks(path string) int {
	file, err := openToAsk(path, windows.FILE_FLAG_OPEN_REPARSE_POINT)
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
