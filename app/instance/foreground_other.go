//go:build !windows

package instance

// yieldForeground has nothing to do where any window may ask to come forward.
func yieldForeground() {}
