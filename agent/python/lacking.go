package python

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// Lacks reports whether a program such as python or pip is nowhere to be found, under that name or with a 3.
func (s *Store) Lacks(program, path string) bool {
	return !s.Installed() && !slices.ContainsFunc(filepath.SplitList(path), func(dir string) bool {
		return !holdsDecoys(dir) && slices.ContainsFunc([]string{"", "3", ".exe", "3.exe"}, func(ending string) bool {
			return exists(filepath.Join(dir, program+ending))
		})
	})
}

// holdsDecoys reports whether a folder's Python would only offer to install one.
func holdsDecoys(dir string) bool {
	switch runtime.GOOS {
	case "windows":
		installed, _ := filepath.Glob(filepath.Join(dir, "PythonSoftwareFoundation.*")) // The pattern is sound.
		return strings.EqualFold(filepath.Base(dir), "WindowsApps") && installed == nil
	case "darwin":
		return dir == "/usr/bin" && !exists("/Library/Developer/CommandLineTools/usr/bin/python3") && !exists("/Applications/Xcode.app")
	}
	return false
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
