package checkpoint

import (
	"slices"
	"strings"

	"tickmark/tracker/moves"
)

// likeness is what the two halves of a move have in common.
type likeness struct {
	own     bool
	content Hash
	target  string
	size    int64
}

// changes returns the deltas that are changes, with moves paired, in order of path.
func changes(deltas []delta) []Change { return changesAmong(changing(pointers(deltas))) }

// pointers spares a large step the copying of its deltas.
func pointers(deltas []delta) []*delta {
	all := make([]*delta, len(deltas))
	for i := range deltas {
		all[i] = &deltas[i]
	}
	return all
}

// changing keeps the deltas that are changes, and puts them in order of path.
func changing(all []*delta) []*delta {
	all = slices.DeleteFunc(all, func(d *delta) bool { return d.author == nobody })
	slices.SortFunc(all, func(a, b *delta) int { return strings.Compare(a.path, b.path) })
	return all
}

// changesAmong is changes for what changing has returned.
func changesAmong(all []*delta) []Change {
	sources, left, count := make([]*delta, len(all)), make([]bool, len(all)), len(all)
	moves.Pair(len(all), func(i int) (moves.File[likeness], bool) { return all[i].half() }, func(from, to int) {
		sources[to], left[from] = all[from], true
		count--
	})
	found := slices.Grow([]Change(nil), count)
	for i, d := range all {
		c := Change{Path: d.path, Kind: Changed, Author: d.author, Before: d.before, After: d.after}
		switch gone := sources[i]; {
		case left[i]:
			continue
		case gone != nil:
			c.Kind, c.From, c.Before, c.Author = Moved, gone.path, gone.before, gone.author.and(d.author)
		case d.before.Type == None:
			c.Kind = Added
		case d.after.Type == None:
			c.Kind = Deleted
		}
		found = append(found, c)
	}
	return found
}

// half describes a delta that could be one half of a move.
func (d *delta) half() (moves.File[likeness], bool) {
	v, gone := d.after, d.before.Type != None
	if gone {
		v = d.before
	}
	return moves.File[likeness]{
		Gone: gone, Content: likeness{d.author.own(), v.Content, v.Target, v.Size},
		Name: base(d.path), Date: v.ModTime.UnixNano(), Empty: v.Type == File && v.Size == 0, Unread: v.Unsaved != 0,
	}, (!gone || d.after.Type == None) && (v.Type == Link && v.Unsaved == 0 || v.Type == File && v.Unsaved != GapGit && v.Unsaved != GapSpecial)
}
