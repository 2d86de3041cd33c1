package scroll

import (
	"math"

	"fyne.io/fyne/v2"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// Arrange implements kit.Arranger. It settles the place and puts the rows that it shows on screen.
func (l *List[V]) Arrange(size fyne.Size) {
	l.screen.left, l.screen.height = l.Left, size.Height
	if size.Height <= 0 {
		l.screen.shown = nil
		l.SetChildren()
		return
	}
	l.rows.cells.begin(size.Width - l.Left - l.Right)
	held := !l.following()
	switch {
	case !held:
		l.screen.place = l.screen.ledPlace(l.Lead)
	case l.screen.place.Row >= l.rows.count:
		l.screen.place = l.screen.endPlace()
	default:
		l.screen.place = l.rows.settle(l.screen.place)
	}
	l.screen.fill()
	l.screen.place.Held = held && l.leads() && (l.pointer.dragging || !l.screen.atLead(l.Lead))

	views := make([]fyne.CanvasObject, len(l.screen.shown))
	for i, r := range l.screen.shown {
		r.view.Resize(fyne.NewSize(l.rows.cells.now.width, r.height))
		r.view.Move(fyne.NewPos(l.Left, look.Px(r.y)))
		views[i] = r.view
	}
	l.rows.cells.trim(len(l.screen.shown))
	l.chrome.port.Pan = l.OnPan
	kit.ShowIf(l.chrome.bar, l.screen.overflows())
	l.SetChildren(l.chrome.around(views, size, l.screen.overflows() || l.OnPan != nil)...)
	scrolled, share := l.screen.progress()
	l.chrome.bar.Set(size, scrolled, share)
	l.chrome.offerJump(l.screen.place.Held && l.Lead.Live && !l.screen.atEnd)
	l.expose()
}

// expose draws the rows on screen, with the pointer's spot, the keyboard's and the selection. If the keyboard's
// is not on screen, its ring goes around the list.
func (l *List[V]) expose() {
	ringed, current := l.cursor.focused && !l.cursor.byMouse, -1
	if ringed {
		_, current = l.screen.reach(l.cursor.spot)
	}
	hovered := l.hovered()
	for _, r := range l.screen.shown {
		state := drawing.State{Hovered: hovered.in(r.id), Pressed: l.pointer.pressed.in(r.id)}
		if current >= 0 {
			state.Focused = l.cursor.spot.in(r.id)
		}
		state.From, state.To = l.selection.within(r.index)
		r.view.Expose(-r.y, l.Size().Height-r.y, state)
	}
	l.chrome.showRing(ringed && current < 0)
}

// HeightUpTo returns the height that shows every row at a width, or most if that is less.
func (l *List[V]) HeightUpTo(width, most float32) float32 {
	l.rows.cells.begin(width - l.Left - l.Right)
	var height float32
	for i := 0; i < l.rows.count && height < most; i++ {
		height += l.rows.at(i).height
	}
	return min(float32(math.Ceil(float64(height))), most)
}

// seek scrolls a share of the way from the top to the end.
func (l *List[V]) seek(scrolled float32) {
	if scrolled >= 1 || l.rows.count == 0 {
		l.moveTo(Place{Row: l.rows.count})
		return
	}
	row, part := math.Modf(float64(max(scrolled, 0)) * l.rows.rowsAbove(l.screen.endPlace()))
	l.moveTo(Place{Row: int(row), Offset: float32(part) * l.rows.at(int(row)).height})
}
