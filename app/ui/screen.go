//go:build !ci

package ui

import "github.com/go-gl/glfw/v3.3/glfw"

// workArea returns the size of the main screen less its bars. It is for when a window is open.
func workArea() (width, height int) {
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		_, _, width, height = monitor.GetWorkarea()
	}
	return width, height
}
