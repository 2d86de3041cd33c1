package checkpoint

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"tickmark/tracker/paths"
)

// holdHalves keeps a moved file as it is while either end of its way back is hindered, so that it is
// neither doubled nor lost.
func (p *planner) holdHalves() {
	for _, file := range p.trails.threads {
		if file.began == nil || file.ended == nil {
			continue
		}
		if old, here := p.items[file.began.path], p.items[file.ended.path]; old != nil && here != nil && old != here {
			here.hinder(old.Why)
			if !here.Unavailable {
				old.hinder(here.Why)
			}
		}
	}
}

// holdCarried keeps a file that was moved in from outside the folder, unless its bytes stay in it anyway.
func (p *planner) holdCarried() {
	var staying map[Hash]bool
	for path, it := range p.items {
		if t := p.trails.at[path]; t == nil || !t.carried && !p.trails.carried[it.Now.Content] || it.Now.Type != File || it.Action == MoveBack {
			continue
		}
		if staying == nil {
			staying = p.staying()
		}
		if it.Now.Unsaved != 0 || !staying[it.Now.Content] {
			it.hinder(MovedIn)
		}
	}
}

// staying returns the content that the folder holds once every item is done.
func (p *planner) staying() map[Hash]bool {
	content := map[Hash]bool{}
	p.now.walk("", func(path string, n *node) {
		if n.savedFile() && p.items[path] == nil {
			content[n.Content] = true
		}
	})
	for _, it := range p.items {
		if it.Target.savedFile() && !it.Conflict && !it.Unavailable {
			content[it.Target.Content] = true
		}
	}
	return content
}

// holdOpen leaves alone what another program is working on, and keeps each database with its side files.
func (p *planner) holdOpen() {
	for _, path := range slices.Sorted(maps.Keys(p.items)) {
		it := p.items[path]
		here := cmp.Or(it.From, it.Path)
		if it.Now.Type == File && p.inUse != nil && p.inUse(here) {
			it.hinder(InUse)
		}
		if it.Now.Type == File && slices.ContainsFunc(paths.LocksOf(here), p.lockedBy) {
			it.hinder(Locked)
		}
		// A log that is left behind would be played into the version that comes back.
		for _, side := range database(here)[1:] {
			if log := p.at(side); log.Type == File && log.Size > 0 && database(here)[0] == here && p.items[side] == nil && p.sources[side] == nil {
				p.add(Change{Path: side, Kind: Deleted, Before: log})
			}
		}
	}
	for _, together := range databases(slices.Collect(maps.Values(p.items))) {
		for _, it := range together {
			for _, other := range together {
				it.hinder(other.Why)
				it.Doubted = cmp.Or(it.Doubted, other.Doubted)
			}
		}
	}
}

// lockedBy reports whether a lock is there, and is not one that the selected changes put there.
func (p *planner) lockedBy(lock string) bool {
	return p.at(lock).Type == File && p.items[lock] == nil && p.sources[lock] == nil
}

// database returns the path of a SQLite database and those of its side files, given any of them. Any
// other path is taken for a database that has none.
func database(path string) []string {
	for _, suffix := range sideSuffixes {
		path = strings.TrimSuffix(path, suffix)
	}
	all := []string{path}
	for _, suffix := range sideSuffixes {
		all = append(all, path+suffix)
	}
	return all
}

var sideSuffixes = [...]string{"-wal", "-shm", "-journal"}

// databases returns the items that are of one database, for each that has several.
func databases(items []*Item) (all [][]*Item) {
	sides := map[string][]*Item{}
	for _, it := range items {
		if path := cmp.Or(it.From, it.Path); !it.Dir && strings.ContainsRune(base(path), '-') && database(path)[0] != path {
			sides[database(path)[0]] = append(sides[database(path)[0]], it)
		}
	}
	for _, it := range items {
		if together := sides[cmp.Or(it.From, it.Path)]; together != nil && !it.Dir {
			all = append(all, append(together, it))
		}
	}
	return all
}

// litter reports whether a file is one that a file manager leaves in any folder that it shows.
func litter(n *node) bool { return n.savedFile() && paths.IsLitter(n.name) }
