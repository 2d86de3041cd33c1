// Package paths compares paths as the system does, and reads them as people type them.
package paths

import (
	"path/filepath"
	"runtime"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Real follows the links in as much of an absolute path as exists, which is how a folder is known.
func Real(path string) string {
	if resolved, err := followLinks(path); err == nil {
		return resolved
	}
	if parent := filepath.Dir(path); parent != path {
		return filepath.Join(Real(parent), filepath.Base(path))
	}
	return path
}

// Parent returns the folder that holds a relative path, which is empty for the job's folder itself.
func Parent(path string) string { return path[:max(strings.LastIndexByte(path, '/'), 0)] }

// fold gives the same text for paths that the system takes to be the same.
func fold(path string) string {
	path = filepath.ToSlash(path)
	if runtime.GOOS == "linux" {
		return path
	}
	return strings.ToLower(norm.NFC.String(path))
}

// Holds reports whether path is dir, or lies below it. An empty dir holds every relative path.
func Holds(dir, path string) bool {
	rest, ok := strings.CutPrefix(fold(path), strings.TrimSuffix(fold(dir), "/"))
	return ok && (rest == "" || rest[0] == '/' || dir == "")
}

// Overlap reports whether either path holds the other.
func Overlap(a, b string) bool { return Holds(a, b) || Holds(b, a) }

// Relative returns a path inside a folder as the checkpoints name it, the folder itself being "".
func Relative(folder, path string) (string, bool) {
	if !Holds(folder, path) {
		return "", false
	}
	depth := strings.Count(strings.TrimSuffix(filepath.ToSlash(folder), "/"), "/") + 1
	parts := strings.Split(filepath.ToSlash(path), "/")
	return strings.Join(parts[min(depth, len(parts)):], "/"), true
}

// Spelt returns a name as the history keeps it, with a replacement character for each byte that is not UTF-8.
func Spelt(name string) string {
	if utf8.ValidString(name) {
		return name
	}
	return string([]rune(name))
}
