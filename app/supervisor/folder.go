package supervisor

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"tickmark/tracker/checkpoint"

	"golang.org/x/text/unicode/norm"
)

// What can be wrong with a job's folder.
var (
	ErrNoFolder      = errors.New("no folder is chosen")
	ErrFolderGone    = errors.New("the folder is not there")
	ErrNotAFolder    = errors.New("that is a file, not a folder")
	ErrFolderPrivate = errors.New("the folder may not be read")
)

// ResolveFolder returns the real path of a folder, as it may be typed or pasted: in quotes, with ~,
// with spaces around it, or as a file: address. A folder that really has such a name wins.
func ResolveFolder(typed, home string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", ErrNoFolder
	}
	path, err := realFolder(typed)
	if errors.Is(err, ErrFolderGone) {
		return realFolder(untype(typed, home))
	}
	return path, err
}

// untype removes what typing or pasting adds to a path.
func untype(typed, home string) string {
	// A backslash before the closing quote leaves that quote in a Windows argument.
	path := strings.TrimSpace(strings.Trim(strings.TrimSpace(typed), `"'“”‘’`))
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		if path = address.Path; filepath.IsAbs(strings.TrimPrefix(path, "/")) {
			path = path[1:]
		}
	}
	if rest, ok := strings.CutPrefix(path, "~"); ok && (rest == "" || os.IsPathSeparator(rest[0])) {
		path = filepath.Join(home, rest)
	}
	if runtime.GOOS != "windows" {
		path = strings.ReplaceAll(path, `\ `, " ")
	}
	return path
}

func realFolder(path string) (string, error) {
	if path == "" {
		return "", ErrNoFolder
	}
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	dir, err := os.Open(path + string(filepath.Separator))
	switch {
	case errors.Is(err, fs.ErrPermission):
		return "", fmt.Errorf("%w: %s", ErrFolderPrivate, path)
	case err == nil:
		_ = dir.Close()
		return checkpoint.Resolve(path), nil
	}
	if _, err := os.Stat(path); err == nil {
		return "", fmt.Errorf("%w: %s", ErrNotAFolder, path)
	}
	return "", fmt.Errorf("%w: %s", ErrFolderGone, path)
}

// fold gives the same text for paths that the system takes to be the same.
func fold(path string) string {
	path = filepath.ToSlash(path)
	if runtime.GOOS == "linux" {
		return path
	}
	return strings.ToLower(norm.NFC.String(path))
}

// holds reports whether path is dir, or lies below it. An empty dir holds every relative path.
func holds(dir, path string) bool {
	rest, ok := strings.CutPrefix(fold(path), strings.TrimSuffix(fold(dir), "/"))
	return ok && (rest == "" || rest[0] == '/' || dir == "")
}

func overlap(a, b string) bool { return holds(a, b) || holds(b, a) }

// relative returns a path inside a folder as the checkpoints name it, the folder itself being "".
func relative(folder, path string) (string, bool) {
	if !holds(folder, path) {
		return "", false
	}
	depth := strings.Count(strings.TrimSuffix(filepath.ToSlash(folder), "/"), "/") + 1
	parts := strings.Split(filepath.ToSlash(path), "/")
	return strings.Join(parts[min(depth, len(parts)):], "/"), true
}
