package checkpoint

import (
	"cmp"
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
	for _, it := range p.ordered() {
		if t := p.trails.at[it.Path]; t == nil || !t.carried && !p.trails.carried[it.Now.Content] || it.Now.Type != File || it.Action == MoveBack {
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
	for _, it := range p.ordered() {
		here := cmp.Or(it.From, it.Path)
		if it.Now.Type == File && p.inUse != nil && p.inUse(here) {
			it.hinder(InUse)
		}
		if it.Now.Type == File && slices.ContainsFunc(paths.LocksOf(here), p.lockedBy) {
			it.hinder(Locked)
		}
		// A log that is left behind would be played into the version that comes back.
		for _, suffix := range sideSuffixes {
			if log := p.at(here + suffix); log.Type == File && log.Size > 0 && databaseOf(here) == here && p.untaken(here+suffix) {
				p.add(Change{Path: here + suffix, Kind: Deleted, Before: log, After: nothing})
			}
		}
	}
	for _, together := range databases(p.ordered()) {
		for _, it := range together {
			for _, other := range together {
				it.hinder(other.Why)
				it.Doubted = cmp.Or(it.Doubted, other.Doubted)
			}
		}
	}
}

// lockedBy reports whether a lock is there, and is not one that the selected changes put there.
func (p *planner) lockedBy(lock string) bool { return p.at(lock).Type == File && p.untaken(lock) }

func (p *planner) untaken(path string) bool { return p.items[path] == nil && p.sources[path] == nil }

// databaseOf returns the path of a SQLite database, given that of a side file. Any other path is taken for
// a database itself.
func databaseOf(path string) string {
	for _, suffix := range sideSuffixes {
		path = strings.TrimSuffix(path, suffix)
	}
	return path
}

var sideSuffixes = [...]string{"-wal", "-shm", "-journal"}

// databases returns the items that are of one database, for each that has several.
func databases(items []*Item) (all [][]*Item) {
	sides := map[string][]*Item{}
	for _, it := range items {
		if path := cmp.Or(it.From, it.Path); !it.Dir && databaseOf(path) != path {
			sides[databaseOf(path)] = append(sides[databaseOf(path)], it)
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
