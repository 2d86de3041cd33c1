package process

import (
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/windows"
)

var ownGroup *syscall.SysProcAttr

func alive(pid int) bool {
	handle, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil {
		return false
	}
	defer windows.CloseHandle(handle) //nolint:errcheck // It was only looked at.
	// A process leaves its job a moment before its handle is signalled.
	event, _ := windows.WaitForSingleObject(handle, 50)
	return event != windows.WAIT_OBJECT_0
}

func hasConsoleWindow() bool {
	window, _, _ := kernel32.NewProc("GetConsoleWindow").Call()
	return window != 0
}

func TestBatchFilesAreRefused(t *testing.T) {
	for _, path := range []string{`C:\npm\claude.cmd`, `C:\npm\claude.BAT. `} {
		if _, err := Start(Spec{Path: path}); err == nil || !strings.Contains(err.Error(), "cmd.exe") {
			t.Errorf("%q: got %v", path, err)
		}
	}
}
