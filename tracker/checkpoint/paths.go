package checkpoint

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strings"

	"tickmark/tracker/paths"

	"golang.org/x/text/unicode/norm"
)

// Paths are relative with forward slashes, and the folder itself is "".
func join(dir, name string) string {
	if dir == "" {
		return name
	}
	return dir + "/" + name
}

func parent(path string) string { return paths.Parent(path) }

func base(path string) string { return path[strings.LastIndexByte(path, '/')+1:] }

// lineage yields path and then each folder above it, short of the root.
func lineage(path string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for p := path; p != "" && yield(p); {
			p = parent(p)
		}
	}
}

// relative returns a caller's path, relative or absolute, in the package's form.
func relative(root paths.Folders, path string) (string, error) {
	rel := filepath.Clean(filepath.FromSlash(path))
	if filepath.IsAbs(rel) {
		name, inside := root.Name(filepath.Join(paths.Real(filepath.Dir(rel)), filepath.Base(rel)))
		if rel = ".."; inside {
			rel = cmp.Or(name, ".")
		}
	}
	rel = filepath.ToSlash(rel)
	if rel == "" || rel == ".." || strings.HasPrefix(rel, "../") {
		return "", fmt.Errorf("%s: %w", path, ErrOutside)
	}
	if rel == "." {
		return "", nil
	}
	return rel, nil
}

// withTargets adds to the given paths the places in the folder that they reach through
// links, since a write to the one is a write to the other.
func withTargets(root paths.Folders, given []string) ([]string, error) {
	var all []string
	for _, path := range given {
		rel, err := relative(root, path)
		if err != nil {
			return nil, err
		}
		all = append(all, rel)
		abs := root.Abs(rel)
		if resolved := paths.Real(abs); resolved != abs {
			if target, err := relative(root, resolved); err == nil {
				all = append(all, target)
			}
		}
	}
	return all, nil
}

// within reports whether path, or a folder above it, is in set.
func within(path string, set map[string]bool) bool {
	for p := range lineage(path) {
		if set[p] {
			return true
		}
	}
	return false
}

func folded(name string) string { return strings.ToLower(norm.NFC.String(name)) }

// holds reports whether inner is outer or lies below it. It compares files and
// not names, because many disks accept several spellings of a name.
func holds(outer, inner string) bool {
	want, err := os.Stat(outer)
	if err != nil {
		return false
	}
	for last := ""; inner != last; last, inner = inner, filepath.Dir(inner) {
		if got, err := os.Stat(inner); err == nil && os.SameFile(want, got) {
			return true
		}
	}
	return false
}
