package process

import (
	"context"
	"errors"
	"time"

	"golang.org/x/sys/windows"
)

// Of returns who is writing the file at a path. Windows does not say who, so it is taken for a stranger,
// whose files are left alone.
func (w *Writers) Of(path string) Writer {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil || w.ctx.Err() != nil {
		return Nobody
	}
	const noWriters = windows.FILE_SHARE_READ | windows.FILE_SHARE_DELETE
	const itself = windows.FILE_FLAG_OPEN_REPARSE_POINT | windows.FILE_FLAG_OPEN_NO_RECALL
	file, err := windows.CreateFile(name, windows.FILE_READ_DATA, noWriters, nil, windows.OPEN_EXISTING, itself, 0)
	if errors.Is(err, windows.ERROR_SHARING_VIOLATION) {
		return Stranger
	} else if err == nil {
		_ = windows.CloseHandle(file)
	}
	return Nobody
}

// Port knows of no server on Windows, so what changes while one runs counts as its work.
func Port(context.Context, time.Time, time.Time) uint16 { return 0 }
