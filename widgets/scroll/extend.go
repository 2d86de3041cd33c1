package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/drawing"
	"tickmark/widgets/textlayout"
)

// extend moves the head of the selection by a key, and reports whether the key does that.
func (l *List[V]) extend(key fyne.KeyName, far bool) bool {
	if len(l.shown) == 0 {
		return false
	}
	s := l.selection
	if !s.placed {
		s.anchor, _ = l.positionAt(fyne.Position{})
		s.head = s.anchor
	}
	unit := textlayout.Character
	if far {
		unit = textlayout.Word
	}
	switch {
	case key == fyne.KeyRight:
		s.head = l.beside(s.head, 1, unit)
	case key == fyne.KeyLeft:
		s.head = l.beside(s.head, -1, unit)
	case key == fyne.KeyDown:
		s.head = l.beyond(s.head, 1)
	case key == fyne.KeyUp:
		s.head = l.beyond(s.head, -1)
	case key == fyne.KeyHome && far:
		s.head = l.positionIn(0, 0)
	case key == fyne.KeyEnd && far:
		s.head = l.positionIn(l.count-1, rowEnd)
	case key == fyne.KeyHome:
		s.head = l.alongLine(s.head, -l.Left)
	case key == fyne.KeyEnd:
		s.head = l.alongLine(s.head, l.Size().Width)
	default:
		return false
	}
	l.selectBetween(s.anchor, s.head)
	l.showHead()
	return true
}

func (l *List[V]) drawingOf(row int) *drawing.Drawing { return &l.at(row).view.Drawing }

// nextSaying returns the nearest row in a direction that says anything, or -1.
func (l *List[V]) nextSaying(row, direction int) int {
	for range searchRange {
		if row += direction; row < 0 || row >= l.count {
			break
		}
		if _, ok := l.drawingOf(row).Caret(0); ok {
			return row
		}
	}
	return -1
}

// beside returns the position one character or word further.
func (l *List[V]) beside(p position, direction int, unit func(string, int) (from, to int)) position {
	says := l.drawingOf(p.row).Says()
	switch p.offset = min(p.offset, len(says)); {
	case direction > 0 && p.offset < len(says):
		_, p.offset = unit(says, p.offset)
	case direction < 0 && p.offset > 0:
		p.offset, _ = unit(says, p.offset-1)
	default:
		if row := l.nextSaying(p.row, direction); row >= 0 {
			return l.positionIn(row, max(0, -direction)*rowEnd)
		}
	}
	return p
}

// beyond returns the position on the next line, in this row or another.
func (l *List[V]) beyond(p position, direction int) position {
	d := l.drawingOf(p.row)
	caret, ok := d.Caret(p.offset)
	for y := caret.Y + caret.H/2; ok && y >= 0 && y < l.at(p.row).height; y += float32(direction) * caret.H / 2 {
		offset, on := d.OffsetAt(caret.X, y)
		if there, _ := d.Caret(offset); on && (there.Y-caret.Y)*float32(direction) > 0 {
			return l.positionIn(p.row, offset)
		}
	}
	row := l.nextSaying(p.row, direction)
	if row < 0 {
		return l.positionIn(p.row, max(0, direction)*rowEnd)
	}
	return l.alongLine(l.positionIn(row, max(0, -direction)*rowEnd), caret.X)
}

// alongLine returns the position of the same line that is nearest to an x.
func (l *List[V]) alongLine(p position, x float32) position {
	d := l.drawingOf(p.row)
	if caret, ok := d.Caret(p.offset); ok {
		p.offset, _ = d.OffsetAt(x, caret.Y+caret.H/2)
	}
	return p
}

// showHead scrolls to the line that the selection ends in.
func (l *List[V]) showHead() {
	head := l.selection.head
	if head.row < l.place.Row || head.row >= l.place.Row+len(l.shown) {
		l.ScrollTo(head.row)
	}
	for _, r := range l.shown {
		if caret, ok := r.view.Drawing.Caret(head.offset); ok && r.index == head.row {
			l.scrollIntoView(r.y+caret.Y, r.y+caret.Y+caret.H)
			return
		}
	}
}
