package logfile

import (
	"os"
	"path/filepath"
	"runtime/debug"
)

// watchForCrash gives the runtime an empty file to write a crash to. If the
// last run wrote to it, that report is set aside first and its path returned.
func watchForCrash(dir string) (lastCrash string, err error) {
	path := filepath.Join(dir, "crash.txt")
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		lastCrash = filepath.Join(dir, "last-crash.txt")
		if err := os.Rename(path, lastCrash); err != nil {
			return "", err
		}
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return "", err
	}
	defer file.Close() // The runtime keeps a descriptor of its own.
	return lastCrash, debug.SetCrashOutput(file, debug.CrashOptions{})
}
