package supervisor

import "tickmark/tracker"

// names is a set of paths, each with all that is below it and the folders that lead to it.
type names map[string]bool // true for a path itself, and false for a folder above one

func (n names) add(path string) {
	n[fold(path)] = true
	for dir := tracker.Parent(fold(path)); dir != ""; dir = tracker.Parent(dir) {
		if _, ok := n[dir]; !ok {
			n[dir] = false
		}
	}
}

func (n names) has(path string) bool {
	path = fold(path)
	if _, ok := n[path]; ok {
		return true
	}
	for ; path != ""; path = tracker.Parent(path) {
		if n[path] {
			return true
		}
	}
	return n[""]
}
