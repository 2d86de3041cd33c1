package supervisor

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
)

// expand returns the paths that an effect names, as the disk is now.
func expand(effect command.Effect) []string {
	if !effect.Glob {
		return effect.Paths
	}
	var paths []string
	for _, pattern := range effect.Paths {
		base, rest := doublestar.SplitPattern(pattern)
		matches, _ := doublestar.Glob(os.DirFS(base), rest)
		for _, match := range matches {
			paths = append(paths, strings.TrimSuffix(base, "/")+"/"+match)
		}
		if len(matches) == 0 {
			// It may match what an earlier part of the command makes, or be a destination.
			paths = append(paths, strings.TrimSuffix(base, "/")+"/"+strings.ReplaceAll(rest, `\`, ""))
		}
	}
	return paths
}

// reach returns the real places that an effect gets to.
func (r *request) reach(effect command.Effect) []string {
	paths := expand(effect)
	var places []string
	parents := map[string]string{}
	for i, path := range paths {
		dir, name := filepath.Split(filepath.FromSlash(path))
		if parents[dir] == "" {
			parents[dir] = checkpoint.Resolve(filepath.Clean(dir))
		}
		place := filepath.Join(parents[dir], name)
		info, err := os.Lstat(place)
		destination := effect.Kind == command.Move && i == len(paths)-1
		if err == nil && isLink(info.Mode()) && r.goesThrough(effect, place) {
			places, place = append(places, place), followLink(place)
			info, err = os.Stat(place)
		}
		if !destination || err != nil || !info.IsDir() || len(paths) == 1 {
			places = append(places, place)
			continue
		}
		// Moving into a folder touches only the names that are moved there.
		for _, source := range paths[:i] {
			places = append(places, filepath.Join(place, filepath.Base(source)))
		}
	}
	return places
}

// isLink also covers the junctions of Windows.
func isLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// goesThrough reports whether an effect may act on what a link leads to, and not only on the link.
func (r *request) goesThrough(effect command.Effect, link string) bool {
	if effect.Kind != command.Move && effect.Kind != command.Delete {
		return true
	}
	// With a slash after its name, which a clean path has lost, a link stands for its folder.
	return isDir(link) && (effect.Kind == command.Move || strings.ContainsAny(r.call.Command, `/\`))
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// followLink returns where a link leads, also if nothing is there yet.
func followLink(link string) string {
	const mostLinks = 40
	for range mostLinks {
		target, err := os.Readlink(link)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(link), target)
		}
		link = checkpoint.Resolve(target)
	}
	return link
}
