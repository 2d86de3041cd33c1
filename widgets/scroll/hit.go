package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/drawing"
	"tickmark/widgets/textlayout"
)

// spotID names a spot by its row and its number there, from 1. The zero value is no spot.
type spotID struct {
	row    identity
	number int
}

// in returns its number if it is in a row, and otherwise zero.
func (s spotID) in(row identity) int {
	if s.row != row {
		return 0
	}
	return s.number
}

// reachable is a spot that is on screen, at its height in the list. Its column counts the spots to its left.
type reachable struct {
	drawing.Spot
	id     spotID
	column int
}

// rowAt returns the row on screen that is nearest to a height. There must be one.
func (v *viewport[V]) rowAt(y float32) shownRow[V] {
	for _, r := range v.shown {
		if y < r.y+r.height {
			return r
		}
	}
	return v.shown[len(v.shown)-1]
}

func (v *viewport[V]) spotAt(at fyne.Position) (spot reachable) {
	if len(v.shown) > 0 {
		r := v.rowAt(at.Y)
		if i := r.view.Drawing.SpotAt(at.X-v.left, at.Y-r.y); i >= 0 {
			spot = reachable{Spot: r.view.Drawing.Spots()[i], id: spotID{r.id, i + 1}}
		}
	}
	return spot
}

// positionAt returns the place in the text that is nearest to a point, and whether the point is on text.
func (v *viewport[V]) positionAt(at fyne.Position) (position, bool) {
	r := v.rowAt(at.Y)
	offset, on := r.view.Drawing.OffsetAt(at.X-v.left, at.Y-r.y)
	return v.rows.positionIn(r.index, offset), on
}

// unitAt returns what one, two or three clicks at a point select.
func (v *viewport[V]) unitAt(at fyne.Position, clicks int) (from, to position) {
	from, _ = v.positionAt(at)
	switch d := &v.rowAt(at.Y).view.Drawing; clicks {
	case 1:
		return from, from
	case 2:
		// The nearest gap may be the one after the character that is under the pointer.
		offset := from.offset
		if caret, _ := d.Caret(offset); offset > 0 && caret.X > at.X-v.left || offset == len(d.Says()) {
			offset--
		}
		to = from
		from.offset, to.offset = textlayout.Word(d.Says(), max(offset, 0))
	default:
		to = from
		from.offset, to.offset = d.Paragraph(from.offset)
	}
	return from, to
}

// reach lists the spots on screen and says which of them has the cursor, or -1.
func (v *viewport[V]) reach(cursor spotID) (spots []reachable, current int) {
	current = -1
	for _, r := range v.shown {
		for i, spot := range r.view.Drawing.Spots() {
			next := reachable{Spot: spot, id: spotID{r.id, i + 1}}
			if next.Y, next.Line = next.Y+r.y, next.Line+r.y; next.Y+next.H <= 0 || next.Y >= v.height {
				continue
			}
			if last := len(spots) - 1; last >= 0 && spots[last].Line == next.Line {
				next.column = spots[last].column + 1
			}
			if next.id == cursor {
				current = len(spots)
			}
			spots = append(spots, next)
		}
	}
	return spots, current
}
