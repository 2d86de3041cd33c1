package desktop

import (
	"os"

	"golang.org/x/sys/windows/registry"
)

const runKey = `Software\Microsoft\Windows\CurrentVersion\Run`

// OpensAtSignIn reports whether the system opens the app when the person signs in.
func OpensAtSignIn() bool {
	key, err := registry.OpenKey(registry.CURRENT_USER, runKey, registry.QUERY_VALUE)
	if err != nil {
		return false
	}
	defer key.Close()
	_, _, err = key.GetStringValue(appName)
	return err == nil
}

// OpenAtSignIn has the system do that, or cease to.
func OpenAtSignIn(on bool) error {
	program, err := os.Executable()
	if err != nil || !on && !OpensAtSignIn() {
		return err
	}
	key, _, err := registry.CreateKey(registry.CURRENT_USER, runKey, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	if !on {
		return key.DeleteValue(appName)
	}
	return key.SetStringValue(appName, `"`+program+`"`)
}
