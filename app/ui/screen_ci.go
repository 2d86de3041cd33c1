//go:build ci

package ui

// workArea knows of no screen in Fyne's software driver.
func workArea() (width, height int) { return 0, 0 }
