package paths

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// What can be wrong with a job's folder.
var (
	ErrNoFolder      = errors.New("no folder is chosen")
	ErrFolderGone    = errors.New("the folder is not there")
	ErrNotAFolder    = errors.New("that is a file, not a folder")
	ErrFolderPrivate = errors.New("the folder may not be read")
)

// TypedFolder returns the real path of a folder, as it may be typed or pasted: in quotes, with ~,
// with spaces around it, or as a file: address. A folder that really has such a name wins.
func TypedFolder(typed, home string) (string, error) {
	if strings.TrimSpace(typed) == "" {
		return "", ErrNoFolder
	}
	path, err := Folder(typed)
	if errors.Is(err, ErrFolderGone) {
		return Folder(Untype(typed, home))
	}
	return path, err
}

// Untype removes what typing or pasting adds to a path.
func Untype(typed, home string) string {
	// A backslash before the closing quote leaves that quote in a Windows argument.
	path := strings.TrimSpace(strings.Trim(strings.TrimSpace(typed), `"'“”‘’`))
	if address, err := url.Parse(path); err == nil && address.Scheme == "file" {
		if path = address.Path; address.Host != "" && address.Host != "localhost" {
			path = "//" + address.Host + path
		} else if filepath.IsAbs(strings.TrimPrefix(path, "/")) {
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

// Folder returns the real path of a folder that can be read.
func Folder(path string) (string, error) {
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
		return Real(path), nil
	}
	if _, err := os.Stat(path); err == nil {
		return "", fmt.Errorf("%w: %s", ErrNotAFolder, path)
	}
	return "", fmt.Errorf("%w: %s", ErrFolderGone, path)
}
