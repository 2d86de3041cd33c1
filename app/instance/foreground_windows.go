package instance

import "golang.org/x/sys/windows"

// yieldForeground lets the running app come to the front, which Windows allows
// only by leave of the process that the person has just started.
func yieldForeground() {
	const anyProcess = ^uintptr(0)
	_, _, _ = windows.NewLazySystemDLL("user32.dll").NewProc("AllowSetForegroundWindow").Call(anyProcess)
}
