package scroll

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/show"
)

// searchRange is how many rows away anything is looked for, such as a row that has moved.
const searchRange = 128

// rows is a list's content, on screen or not. It lays a row out when it is asked about it.
type rows[V comparable] struct {
	count int
	row   func(int) V
	cells cache[V]
}

func (r *rows[V]) has(index int) bool     { return index >= 0 && index < r.count }
func (r *rows[V]) key(index int) show.ID  { return r.cells.key(r.row(index)) }
func (r *rows[V]) at(index int) *entry[V] { return r.cells.get(index, r.row(index)) }

// settle returns the same place, counted from the row that it lies in.
func (r *rows[V]) settle(p Place) Place {
	p.Row = max(p.Row, 0)
	for p.Offset < 0 && p.Row > 0 {
		p.Row--
		p.Offset += r.at(p.Row).height
	}
	for p.Row < r.count-1 && p.Offset >= r.at(p.Row).height {
		p.Offset -= r.at(p.Row).height
		p.Row++
	}
	p.Offset = max(p.Offset, 0)
	return p
}

// rowsAbove counts the rows before a place, with the hidden part of its own row as a fraction.
func (r *rows[V]) rowsAbove(p Place) float64 {
	return float64(p.Row) + float64(p.Offset/r.at(p.Row).height)
}

func (r *rows[V]) positionIn(row, offset int) position {
	return position{row, offset, r.key(row)}
}

func (r *rows[V]) drawingOf(row int) *drawing.Drawing { return &r.at(row).view.Drawing }

// read returns what gives the passages of any row, without laying it out. Each call reuses the drawing.
func (r *rows[V]) read() func(row int) *drawing.Drawing {
	paint, unseen := r.cells.create(), &drawing.Drawing{Unseen: true}
	return func(row int) *drawing.Drawing {
		unseen.Reset()
		paint(unseen, r.row(row), r.cells.now.width)
		return unseen
	}
}

// relocate finds the row of a position again, in a list that has grown by so many. It reports whether it did.
func (r *rows[V]) relocate(p *position, grown int) bool {
	is := func(row int) bool {
		found := r.has(row) && (p.key == show.ID{} || r.key(row) == p.key)
		if found {
			p.row = row
		}
		return found
	}
	found := is(p.row) || is(p.row+grown)
	for far := 1; !found && far <= searchRange; far++ {
		found = is(p.row+far) || is(p.row-far)
	}
	return found
}

// nextSaying returns the nearest row in a direction that says anything, or -1.
func (r *rows[V]) nextSaying(row, direction int) int {
	for range searchRange {
		if row += direction; !r.has(row) {
			break
		}
		if _, ok := r.drawingOf(row).Caret(0); ok {
			return row
		}
	}
	return -1
}

// beside returns the position one character or word further.
func (r *rows[V]) beside(p position, direction int, unit func(string, int) (from, to int)) position {
	says := r.drawingOf(p.row).Says()
	switch p.offset = min(p.offset, len(says)); {
	case direction > 0 && p.offset < len(says):
		_, p.offset = unit(says, p.offset)
	case direction < 0 && p.offset > 0:
		p.offset, _ = unit(says, p.offset-1)
	default:
		if row := r.nextSaying(p.row, direction); row >= 0 {
			return r.positionIn(row, max(0, -direction)*rowEnd)
		}
	}
	return p
}

// beyond returns the position on the next line, in this row or another.
func (r *rows[V]) beyond(p position, direction int) position {
	d := r.drawingOf(p.row)
	caret, ok := d.Caret(p.offset)
	for y := caret.Y + caret.H/2; ok && y >= 0 && y < r.at(p.row).height; y += float32(direction) * caret.H / 2 {
		offset, on := d.OffsetAt(caret.X, y)
		if there, _ := d.Caret(offset); on && (there.Y-caret.Y)*float32(direction) > 0 {
			return r.positionIn(p.row, offset)
		}
	}
	row := r.nextSaying(p.row, direction)
	if row < 0 {
		return r.positionIn(p.row, max(0, direction)*rowEnd)
	}
	return r.alongLine(r.positionIn(row, max(0, -direction)*rowEnd), caret.X)
}

// alongLine returns the position of the same line that is nearest to an x.
func (r *rows[V]) alongLine(p position, x float32) position {
	d := r.drawingOf(p.row)
	if caret, ok := d.Caret(p.offset); ok {
		p.offset, _ = d.OffsetAt(x, caret.Y+caret.H/2)
	}
	return p
}
