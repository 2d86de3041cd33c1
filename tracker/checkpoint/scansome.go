package checkpoint

import (
	"context"
	"os"
	"slices"
	"strings"

	"tickmark/tracker/paths"
)

// some scans only the given paths, and returns what is at each, or nil.
func (s *scanner) some(wanted []string, old *node) (map[string]*node, error) {
	for _, folder := range append([]paths.Extra{{}}, s.root.More...) {
		if _, err := s.top(folder.Name); err != nil {
			return nil, err
		}
	}
	listings := map[string][]string{}
	reached := map[string]bool{}
	for _, path := range wanted {
		reached[s.reach(path, listings)] = true
	}
	nodes := map[string]*node{}
	for path := range reached {
		if within(parent(path), reached) {
			continue
		}
		switch found, err := statPath(s.root.Abs(path)); {
		case gone(err):
			nodes[path] = nil
		case err != nil:
			nodes[path] = unreadable(base(path), s.prior.find(path))
		default:
			found.name = base(path)
			nodes[path] = s.entry(parent(path), found, old.find(path))
		}
	}
	return nodes, context.Cause(s.ctx)
}

// reach follows path down for as long as it runs through what was a saved
// folder and still is one. Where it stops is what has to be scanned.
func (s *scanner) reach(path string, listings map[string][]string) string {
	at, known := "", s.prior
	for name := range strings.SplitSeq(path, "/") {
		if known.child(name) == nil {
			name = s.spelling(at, name, listings)
		}
		at, known = join(at, name), known.child(name)
		if !known.version().savedDir() {
			break
		}
		if found, err := statPath(s.root.Abs(at)); err != nil || !found.savedDir() {
			break
		}
	}
	return at
}

// spelling returns the name under which dir lists name. On a disk that ignores
// case or the form of accents, any other would enter the same file twice.
func (s *scanner) spelling(dir, name string, listings map[string][]string) string {
	if _, err := os.Lstat(s.root.Abs(join(dir, name))); err != nil {
		return name
	}
	names, ok := listings[dir]
	if !ok {
		if d, err := openDir(s.root.Abs(dir)); err == nil {
			names = d.names
			d.close()
		}
		listings[dir] = names
	}
	if _, exact := slices.BinarySearch(names, name); exact {
		return name
	}
	for _, listed := range names {
		if folded(listed) == folded(name) {
			return listed
		}
	}
	return name
}
