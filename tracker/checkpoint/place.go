package checkpoint

import (
	"slices"
	"strings"

	"tickmark/tracker/paths"
)

// A job's further folders are saved as if each were a folder inside its own, under its name. So one step holds
// the changes to all of them, and a file that goes from one to another has moved.

// keyOf returns what the stored files call some folders. For one alone, that is its path.
func keyOf(place paths.Folders) string {
	parts := []string{place.Folder}
	for _, extra := range place.More {
		parts = append(parts, extra.Name, extra.Path)
	}
	return strings.Join(parts, "\x00")
}

func placeOf(key string) paths.Folders {
	parts := strings.Split(key, "\x00")
	place := paths.Folders{Folder: parts[0]}
	for i := 2; i < len(parts); i += 2 {
		place.More = append(place.More, paths.Extra{Name: parts[i-1], Path: parts[i], Change: true})
	}
	return place
}

// withMore adds the further folders to the entries of the job's own.
func (s *scanner) withMore(kids []*node, old *node) []*node {
	for _, extra := range s.root.More {
		if found, err := s.top(extra.Name); err != nil {
			s.stop(err)
		} else if kid := s.dir(extra.Name, found, old.child(extra.Name)); kid != nil {
			at, _ := slices.BinarySearchFunc(kids, kid, func(a, b *node) int { return strings.Compare(a.name, b.name) })
			kids = slices.Insert(kids, at, kid)
		}
	}
	return kids
}

// excuseJoined keeps the files of a folder that has just been given to the job from counting as new.
func excuseJoined(place paths.Folders, before *node, deltas []delta) {
	for _, extra := range place.More {
		for i := 0; i < len(deltas) && before.child(extra.Name) == nil; i++ {
			if first, _, _ := strings.Cut(deltas[i].path, "/"); first == extra.Name {
				deltas[i].author = nobody
			}
		}
	}
}

// changeable leaves out the folders that are only read.
func changeable(place paths.Folders) paths.Folders {
	place.More = slices.DeleteFunc(slices.Clone(place.More), func(extra paths.Extra) bool { return !extra.Change })
	return place
}
