package approval

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// reach returns the real places that an expanded effect gets to.
func (a *Action) reach(effect command.Effect) []string {
	var places []string
	parents := map[string]string{}
	for i, path := range effect.Paths {
		dir, name := filepath.Split(filepath.FromSlash(path))
		if parents[dir] == "" {
			parents[dir] = paths.Real(filepath.Clean(dir))
		}
		place := filepath.Join(parents[dir], name)
		info, err := os.Lstat(place)
		destination := effect.Kind == command.Move && i == len(effect.Paths)-1
		if err == nil && isLink(info.Mode()) && a.goesThrough(effect, place) {
			places, place = append(places, place), followLink(place)
			info, err = os.Stat(place)
		}
		if !destination || err != nil || !info.IsDir() || len(effect.Paths) == 1 {
			places = append(places, place)
			continue
		}
		// Moving into a folder touches only the names that are moved there.
		for _, source := range effect.Paths[:i] {
			places = append(places, filepath.Join(place, filepath.Base(source)))
		}
	}
	return places
}

// isLink also covers the junctions of Windows.
func isLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// goesThrough reports whether an effect may act on what a link leads to, and not only on the link.
func (a *Action) goesThrough(effect command.Effect, link string) bool {
	if effect.Kind != command.Move && effect.Kind != command.Delete {
		return true
	}
	// With a slash after its name, which a clean path has lost, a link stands for its folder.
	return isDir(link) && (effect.Kind == command.Move || strings.ContainsAny(a.call.Command, `/\`))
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
		link = paths.Real(target)
	}
	return link
}
