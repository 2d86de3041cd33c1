package checkpoint

import "slices"

// likeness is what the two halves of a move have in common.
type likeness struct {
	own     bool
	content Hash
	target  string
	size    int64
	date    int64
	name    string
}

// pairMoves joins each deleted file with an added one of the same content. Among
// copies, it prefers the one that also has the same date or name.
func pairMoves(all []Change) []Change {
	for _, by := range []struct{ date, name bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		deleted := map[likeness][]int{}
		for i, c := range all {
			if c.Kind == Deleted {
				if key, ok := likenessOf(c, c.Before, by.date, by.name); ok {
					deleted[key] = append(deleted[key], i)
				}
			}
		}
		if len(deleted) == 0 {
			break
		}
		for i := range all {
			to := &all[i]
			if to.Kind != Added {
				continue
			}
			if key, ok := likenessOf(*to, to.After, by.date, by.name); ok && len(deleted[key]) > 0 {
				from := &all[deleted[key][0]]
				deleted[key] = deleted[key][1:]
				to.Kind, to.From, to.Before, to.Author = Moved, from.Path, from.Before, from.Author.and(to.Author)
				from.Kind = 0
			}
		}
	}
	return slices.DeleteFunc(all, func(c Change) bool { return c.Kind == 0 })
}

func likenessOf(c Change, v Version, date, name bool) (likeness, bool) {
	key := likeness{own: c.Author.own(), content: v.Content, target: v.Target, size: v.Size}
	if date {
		key.date = v.ModTime.UnixNano()
	}
	if name {
		key.name = base(c.Path)
	}
	switch {
	case v.Type == Link:
		return key, v.Unsaved == 0
	case v.Type != File || v.Unsaved == GapGit || v.Unsaved == GapSpecial:
		return key, false
	case v.Unsaved != 0:
		return key, date // With no content to go by, size alone proves nothing.
	}
	return key, v.Size > 0 || date || name // Nor does being empty.
}
