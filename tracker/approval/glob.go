package approval

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tickmark/tracker/command"
)

// expand returns the call's effects with their patterns replaced by the paths that match now.
func (a *Action) expand(ctx context.Context) []command.Effect {
	effects := slices.Clone(a.effects)
	for i, effect := range effects {
		if !effect.Glob {
			continue
		}
		effects[i].Paths = nil
		for _, pattern := range effect.Paths {
			effects[i].Paths = append(effects[i].Paths, matches(ctx, pattern, a.skipsHidden())...)
		}
	}
	return effects
}

// matches follows links as a shell does, but not through "**". That stands for a search with find,
// which follows none, and would never end where links form a circle.
func matches(ctx context.Context, pattern string, skipsHidden bool) []string {
	base, rest := doublestar.SplitPattern(pattern)
	disk, prefix := cancellable{os.DirFS(base), ctx}, strings.TrimSuffix(base, "/")+"/"
	var found []string
	if head, tail, searches := strings.Cut("/"+rest, "/**"); !searches {
		found, _ = doublestar.Glob(disk, rest)
		found = slices.DeleteFunc(found, func(match string) bool { return skipsHidden && hiddenFrom(rest, match) })
	} else if head == "" {
		found, _ = doublestar.Glob(disk, rest, doublestar.WithNoFollow())
	} else {
		roots, _ := doublestar.Glob(disk, head[1:])
		for _, root := range roots {
			below, _ := doublestar.Glob(cancellable{os.DirFS(prefix + root), ctx}, "**"+tail, doublestar.WithNoFollow())
			if tail == "" && len(below) == 0 {
				below = []string{"."} // A file is all that a search from it finds.
			}
			for _, match := range below {
				found = append(found, strings.TrimSuffix(root+"/"+match, "/."))
			}
		}
	}
	if len(found) == 0 {
		// It may match what an earlier part of the command makes, or be a destination.
		found = []string{strings.ReplaceAll(rest, `\`, "")}
	}
	for i := range found {
		found[i] = prefix + found[i]
	}
	return found
}

// skipsHidden reports whether the call's wildcards are known to pass over names that start with a dot.
// A program, such as shopt, may change that.
func (a *Action) skipsHidden() bool {
	return !a.call.PowerShell && !slices.ContainsFunc(a.effects, func(effect command.Effect) bool { return effect.Opaque })
}

// hiddenFrom reports whether a wildcard of the pattern had to stand for a leading dot.
func hiddenFrom(pattern, match string) bool {
	wanted := strings.Split(pattern, "/")
	for i, name := range strings.Split(match, "/") {
		if i < len(wanted) && strings.HasPrefix(name, ".") && strings.IndexAny(wanted[i], "*?") == 0 {
			return true
		}
	}
	return false
}

// cancellable is a file system whose folders cannot be read once a context has ended.
type cancellable struct {
	fs.FS
	ctx context.Context
}

func (c cancellable) Stat(name string) (fs.FileInfo, error) { return fs.Stat(c.FS, name) }

func (c cancellable) ReadDir(name string) ([]fs.DirEntry, error) {
	if err := c.ctx.Err(); err != nil {
		return nil, err
	}
	return fs.ReadDir(c.FS, name)
}
