package trust

import (
	"path/filepath"
	"slices"
	"strings"
)

// realPath returns a path as it is where its links cannot be followed, as below a disk that Windows has mounted in a folder.
func realPath(path string) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	return path
}

// roots lists, by real path, the folders from which the CLI may take settings:
// the folder and its parents along both of its paths and, in a linked git
// worktree, the main checkout.
func roots(given, resolved string) []string {
	var found []string
	add := func(dir string) {
		if dir = realPath(dir); isFolder(dir) && !slices.Contains(found, dir) {
			found = append(found, dir)
		}
	}
	for _, dir := range []string{resolved, given} {
		for previous := ""; dir != previous; previous, dir = dir, filepath.Dir(dir) {
			add(dir)
			if checkout, ok := mainCheckout(dir); ok {
				add(checkout)
			}
		}
	}
	return found
}

// mainCheckout follows a worktree's `.git` file to the repository it belongs to.
func mainCheckout(dir string) (string, bool) {
	private, ok := pathInFile(filepath.Join(dir, ".git"), "gitdir:")
	if !ok {
		return "", false
	}
	common, ok := pathInFile(filepath.Join(private, "commondir"), "")
	if filepath.Base(common) == ".git" {
		common = filepath.Dir(common)
	}
	return common, ok
}

func pathInFile(file, prefix string) (string, bool) {
	data, err := readRegular(file)
	if err != nil {
		return "", false
	}
	return from(filepath.Dir(file), strings.TrimSpace(strings.TrimPrefix(string(data), prefix))), true
}

// from resolves a path that may be relative to dir.
func from(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
