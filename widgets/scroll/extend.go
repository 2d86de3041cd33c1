package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/textlayout"
)

// extend moves the head of the selection by a key, and reports whether the key does that.
func (l *List[V]) extend(key fyne.KeyName, far bool) bool {
	if len(l.screen.shown) == 0 {
		return false
	}
	s := l.selection
	if !s.placed {
		s.anchor, _ = l.screen.positionAt(fyne.Position{})
		s.head = s.anchor
	}
	unit := textlayout.Character
	if far {
		unit = textlayout.Word
	}
	switch {
	case key == fyne.KeyRight:
		s.head = l.rows.beside(s.head, 1, unit)
	case key == fyne.KeyLeft:
		s.head = l.rows.beside(s.head, -1, unit)
	case key == fyne.KeyDown:
		s.head = l.rows.beyond(s.head, 1)
	case key == fyne.KeyUp:
		s.head = l.rows.beyond(s.head, -1)
	case key == fyne.KeyHome && far:
		s.head = l.rows.positionIn(0, 0)
	case key == fyne.KeyEnd && far:
		s.head = l.rows.positionIn(l.rows.count-1, rowEnd)
	case key == fyne.KeyHome:
		s.head = l.rows.alongLine(s.head, -l.Left)
	case key == fyne.KeyEnd:
		s.head = l.rows.alongLine(s.head, l.Size().Width)
	default:
		return false
	}
	l.selectBetween(s.anchor, s.head)
	l.showHead()
	return true
}

// showHead scrolls to the line that the selection ends in.
func (l *List[V]) showHead() {
	head := l.selection.head
	if head.row < l.screen.place.Row || head.row >= l.screen.place.Row+len(l.screen.shown) {
		l.ScrollTo(head.row)
	}
	for _, r := range l.screen.shown {
		if caret, ok := r.view.Drawing.Caret(head.offset); ok && r.index == head.row {
			l.scrollIntoView(r.y+caret.Y, r.y+caret.Y+caret.H)
			return
		}
	}
}
