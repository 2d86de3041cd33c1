package checkpoint

import (
	"slices"

	"tickmark/tracker/moves"
)

// likeness is what the two halves of a move have in common.
type likeness struct {
	own     bool
	content Hash
	target  string
	size    int64
}

// pairMoves joins each deleted file with an added one of the same content.
func pairMoves(all []Change) []Change {
	moves.Pair(len(all), func(i int) (moves.File[likeness], bool) {
		c := &all[i]
		v := &c.After
		if c.Kind == Deleted {
			v = &c.Before
		} else if c.Kind != Added {
			return moves.File[likeness]{}, false
		}
		return moves.File[likeness]{
			Gone: c.Kind == Deleted, Content: likeness{c.Author.own(), v.Content, v.Target, v.Size},
			Name: base(c.Path), Date: v.ModTime.UnixNano(), Empty: v.Type == File && v.Size == 0, Unread: v.Unsaved != 0,
		}, v.Type == Link && v.Unsaved == 0 || v.Type == File && v.Unsaved != GapGit && v.Unsaved != GapSpecial
	}, func(from, to int) {
		gone, added := &all[from], &all[to]
		added.Kind, added.From, added.Before, added.Author = Moved, gone.Path, gone.Before, gone.Author.and(added.Author)
		gone.Kind = 0
	})
	return slices.DeleteFunc(all, func(c Change) bool { return c.Kind == 0 })
}
