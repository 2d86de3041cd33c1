//go:build !linux

package desktop

import "golang.design/x/clipboard"

// ClipboardPicture returns the picture on the clipboard as a PNG, or nil if there is none.
func ClipboardPicture() ([]byte, error) {
	if err := clipboard.Init(); err != nil {
		return nil, err
	}
	return clipboard.Read(clipboard.FmtImage), nil
}
