package limits

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// Patterns are absolute doublestar patterns. Each also matches all that is below what it matches. Case
// is ignored, as a disk may do.
type Patterns []string

// Literal returns the pattern for one path.
func Literal(path string) string {
	return strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`).Replace(path)
}

// Match reports whether any matches a path.
func (p Patterns) Match(path string) bool {
	return slices.ContainsFunc(p, func(pattern string) bool {
		return doublestar.MatchUnvalidated(strings.ToLower(pattern)+"/**", strings.ToLower(path))
	})
}

// Below returns those that could match something in a folder. With named set, they have to name it.
func (p Patterns) Below(dir string, named bool) Patterns {
	dir = strings.ToLower(dir)
	return slices.DeleteFunc(slices.Clone(p), func(pattern string) bool {
		base, rest := doublestar.SplitPattern(strings.ToLower(pattern))
		return !Within(dir, base) && (named || !Within(base, dir) || !strings.Contains(rest, "/"))
	})
}

// Around returns the largest parts of a file or folder that hold no match, and whether that is all of it.
func (p Patterns) Around(root string) (parts []string, whole bool) {
	if p.Match(root) {
		return nil, false
	}
	var entries []fs.DirEntry
	if p = p.Below(root, false); len(p) > 0 {
		entries, _ = os.ReadDir(root) // A file has none.
	}
	whole = true
	for _, entry := range entries {
		path := filepath.Join(root, entry.Name())
		switch {
		case entry.IsDir():
			inner, all := p.Around(path)
			parts, whole = append(parts, inner...), whole && all
		case p.Match(path):
			whole = false
		case entry.Type().IsRegular():
			parts = append(parts, path)
		}
	}
	if whole {
		return []string{root}, true
	}
	return parts, false
}

// Resolved returns a pattern, and also what it comes to if the links in its fixed part are followed.
func Resolved(pattern string) []string {
	base, rest := doublestar.SplitPattern(pattern + "/*")
	for below := strings.TrimSuffix(rest, "*"); base != filepath.Dir(base); base, below = filepath.Dir(base), Literal(filepath.Base(base))+"/"+below {
		if found, err := filepath.EvalSymlinks(base); err == nil {
			return slices.Compact([]string{pattern, filepath.Join(Literal(found), below)})
		}
	}
	return []string{pattern}
}
