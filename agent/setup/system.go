// Package setup finds and readies the person's own Claude Code: the environment
// to run it in, where it is, whether it is new enough and signed in, and its own
// installer, updater and sign-in. It never reads a credential.
package setup

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// system is a computer as seen through an environment. Its kind and its root are
// values, so that the rules for every system can be tested on any.
type system struct {
	goos string
	root string // It leads every fixed path, and is empty outside tests.
	env  []string
}

func thisSystem(env []string) system { return system{goos: runtime.GOOS, env: env} }

func (s system) windows() bool { return s.goos == "windows" }

// name returns the name in a NAME=value entry, in capitals where case does not count.
func (s system) name(entry string) string {
	name, _, _ := strings.Cut(entry, "=")
	if s.windows() {
		return strings.ToUpper(name)
	}
	return name
}

// get returns a variable's value. Of several, the last counts, as it does for a child.
func (s system) get(name string) string {
	for _, entry := range slices.Backward(s.env) {
		if s.name(entry) == name {
			_, value, _ := strings.Cut(entry, "=")
			return value
		}
	}
	return ""
}

// without returns a copy of the environment that lacks the unwanted names.
func (s system) without(unwanted func(name string) bool) []string {
	return slices.DeleteFunc(slices.Clone(s.env), func(entry string) bool { return unwanted(s.name(entry)) })
}

func (s system) home() string {
	if s.windows() {
		return s.get("USERPROFILE")
	}
	return s.get("HOME")
}

// folders splits a PATH. Relative entries are left out: they would name a place
// in whichever folder the person has opened.
func (s system) folders(path string) []string {
	folders := strings.Split(path, ":")
	if s.windows() {
		folders = strings.Split(strings.ReplaceAll(path, `"`, ""), ";")
	}
	return slices.DeleteFunc(folders, func(folder string) bool { return !filepath.IsAbs(folder) })
}

// runnable reports whether path is absolute and names a file that can be run.
func (s system) runnable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && filepath.IsAbs(path) && info.Mode().IsRegular() && (s.windows() || info.Mode()&0o111 != 0)
}

// lookIn returns the first runnable file of that name in the folders, or "".
func (s system) lookIn(folders []string, name string) string {
	for _, folder := range folders {
		if path := filepath.Join(folder, name); s.runnable(path) {
			return path
		}
	}
	return ""
}

// privateFolder makes an empty folder to run in, so that no folder's settings,
// hooks or programs come into play.
func privateFolder() (path string, remove func(), err error) {
	path, err = os.MkdirTemp("", "tickmark-setup-")
	if err != nil {
		return "", nil, fmt.Errorf("make a private folder: %w", err)
	}
	return path, func() { _ = os.RemoveAll(path) }, nil
}
