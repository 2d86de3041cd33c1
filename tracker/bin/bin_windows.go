package bin

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	shell32       = windows.NewLazySystemDLL("shell32.dll")
	fileOperation = shell32.NewProc("SHFileOperationW")
	queryBin      = shell32.NewProc("SHQueryRecycleBinW")
)

// operation is SHFILEOPSTRUCTW, as 64-bit Windows lays it out.
type operation struct {
	window   windows.Handle
	function uint32
	from, to *uint16
	flags    uint16
	aborted  int32
	mappings uintptr
	title    *uint16
}

// Put has the system move the folder. A Bin that is too small or switched off deletes it instead, which
// is reported as a failure.
func Put(_ context.Context, dir string) (string, error) {
	const remove, silent, noConfirmation, allowUndo, noErrorUI = 3, 0x4, 0x10, 0x40, 0x400
	from, err := windows.UTF16FromString(dir)
	if err != nil {
		return "", err
	}
	from = append(from, 0)                                                 // It is a list, which ends with an empty name.
	drive, _ := windows.UTF16PtrFromString(filepath.VolumeName(dir) + `\`) // It is part of a name that was converted.
	before := items(drive)
	op := operation{function: remove, from: &from[0], flags: silent | noConfirmation | allowUndo | noErrorUI}
	if code, _, _ := fileOperation.Call(uintptr(unsafe.Pointer(&op))); code != 0 || op.aborted != 0 {
		return "", fmt.Errorf("the Recycle Bin refused with code %#x", code)
	}
	if items(drive) <= before {
		return "", errors.New("the Recycle Bin did not keep the folder")
	}
	return filepath.Base(dir), nil
}

// items counts what the Bin of a drive holds.
func items(drive *uint16) int64 {
	var info struct {
		size         uint32
		bytes, items int64
	}
	info.size = uint32(unsafe.Sizeof(info))
	_, _, _ = queryBin.Call(uintptr(unsafe.Pointer(drive)), uintptr(unsafe.Pointer(&info))) // A failure leaves none.
	return info.items
}
