//go:build unix

package desktop

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/natefinch/atomic"
)

// OpensAtSignIn reports whether the system opens the app when the person signs in.
func OpensAtSignIn() bool {
	text, err := os.ReadFile(startupFile())
	// A desktop's own settings switch the entry off with one of these.
	return err == nil && !bytes.Contains(text, []byte("\nHidden=true")) && !bytes.Contains(text, []byte("Autostart-enabled=false"))
}

// OpenAtSignIn has the system do that, or cease to.
func OpenAtSignIn(on bool) error {
	if !on {
		return os.RemoveAll(startupFile())
	}
	program, err := os.Executable()
	if err = errors.Join(err, os.MkdirAll(filepath.Dir(startupFile()), 0o700)); err != nil {
		return err
	}
	return atomic.WriteFile(startupFile(), strings.NewReader(startupEntry(program)))
}
