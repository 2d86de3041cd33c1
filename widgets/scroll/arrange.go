package scroll

import (
	"math"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"

	"fyne.io/fyne/v2"
)

// searchRange is how far Set looks for the rows on screen when they have moved by an unforeseen amount.
const searchRange = 128

type shownRow[V comparable] struct {
	*entry[V]
	index int
	y     float32
}

func (l *List[V]) at(index int) *entry[V] { return l.cells.get(index, l.row(index)) }

// Arrange implements kit.Arranger. It settles the place and puts the rows that it shows on screen.
func (l *List[V]) Arrange(size fyne.Size) {
	if size.Height <= 0 {
		l.shown = nil
		l.SetChildren()
		return
	}
	l.cells.begin(size.Width - l.Left - l.Right)
	held := !l.following()
	switch {
	case !held:
		l.place = l.ledPlace()
	case l.place.Row >= l.count:
		l.place = l.endPlace()
	default:
		l.place = l.settle(l.place)
	}
	if l.collect() < size.Height && (l.place.Row > 0 || l.place.Offset > 0) {
		l.place = l.endPlace()
	}
	l.atEnd = l.collect() <= size.Height+0.5 && l.place.Row+len(l.shown) >= l.count
	l.place.Held = held && l.leads() && (l.pointer.dragging || !l.atLead())

	views := make([]fyne.CanvasObject, len(l.shown))
	for i, r := range l.shown {
		r.view.Resize(fyne.NewSize(l.cells.now.width, r.height))
		r.view.Move(fyne.NewPos(l.Left, look.Px(r.y)))
		views[i] = r.view
	}
	l.cells.trim(len(l.shown))
	l.chrome.port.Pan = l.OnPan
	kit.ShowIf(l.chrome.bar, l.overflows())
	l.SetChildren(l.chrome.around(views, size, l.overflows() || l.OnPan != nil)...)
	scrolled, share := l.progress()
	l.chrome.bar.Set(size, scrolled, share)
	l.chrome.offerJump(l.place.Held && l.Lead.Live && !l.atEnd)
	l.expose()
}

// expose draws the rows on screen, with the pointer's spot, the keyboard's and the selection. If the keyboard's
// is not on screen, its ring goes around the list.
func (l *List[V]) expose() {
	ringed, current := l.cursor.focused && !l.cursor.byMouse, -1
	if ringed {
		_, current = l.reach()
	}
	hovered := l.hovered()
	for _, r := range l.shown {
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
	l.cells.begin(width - l.Left - l.Right)
	var height float32
	for i := 0; i < l.count && height < most; i++ {
		height += l.at(i).height
	}
	return min(float32(math.Ceil(float64(height))), most)
}

// settle moves the anchor until the offset lies within its row.
func (l *List[V]) settle(p Place) Place {
	p.Row = max(p.Row, 0)
	for p.Offset < 0 && p.Row > 0 {
		p.Row--
		p.Offset += l.at(p.Row).height
	}
	for p.Row < l.count-1 && p.Offset >= l.at(p.Row).height {
		p.Offset -= l.at(p.Row).height
		p.Row++
	}
	p.Offset = max(p.Offset, 0)
	return p
}

// endingWith returns the place that has a row at the bottom.
func (l *List[V]) endingWith(index int) Place {
	return l.settle(Place{Row: index + 1, Offset: -l.Size().Height})
}

func (l *List[V]) endPlace() Place { return l.endingWith(l.count - 1) }

// ledPlace returns where the lead would have the list. That may be past its end.
func (l *List[V]) ledPlace() Place {
	if l.Lead.Top >= l.count {
		return l.endPlace()
	}
	return later(Place{Row: l.Lead.Top}, earlier(Place{Row: l.Lead.Keep}, l.endingWith(min(l.Lead.Through, l.count-1))))
}

// atLead measures no rows but those near the screen.
func (l *List[V]) atLead() bool {
	if last := l.place.Row + len(l.shown); l.Lead.Top >= l.count || last < l.Lead.Keep {
		return l.atEnd
	}
	led := l.ledPlace()
	return !led.before(l.place) && (l.atEnd || !l.place.before(led))
}

// collect finds the rows on screen and returns where the last of them ends.
func (l *List[V]) collect() float32 {
	l.shown = l.shown[:0]
	y := -l.place.Offset
	for i := l.place.Row; i < l.count && y < l.Size().Height; i++ {
		e := l.at(i)
		l.shown = append(l.shown, shownRow[V]{e, i, y})
		y += e.height
	}
	return y
}

func (l *List[V]) overflows() bool { return !l.atEnd || l.place.Row > 0 || l.place.Offset > 0 }

// drift returns by how many rows those on screen have moved in a list that has grown by so many. A list at
// its very top stays there, to show what was put in front.
func (l *List[V]) drift(grown int) int {
	if l.place.Row == 0 && l.place.Offset == 0 {
		return 0
	}
	keyAt := func(i int) identity {
		if i < 0 || i >= l.count {
			return identity{index: -1}
		}
		return identity{key: l.cells.key(l.row(i))}
	}
	was := make(map[identity]int, len(l.shown))
	for _, r := range l.shown {
		if r.id.index != 0 {
			continue
		}
		for _, shift := range [...]int{0, grown} {
			if keyAt(r.index+shift) == r.id {
				return shift
			}
		}
		was[r.id] = r.index
	}
	for i := l.place.Row - searchRange; len(was) > 0 && i <= l.place.Row+searchRange; i++ {
		if index, ok := was[keyAt(i)]; ok {
			return i - index
		}
	}
	return 0
}

// rowsAbove counts the rows before a place, with the hidden part of its own row as a fraction.
func (l *List[V]) rowsAbove(p Place) float64 {
	return float64(p.Row) + float64(p.Offset/l.at(p.Row).height)
}

// progress returns how far the list is scrolled and about what share of it is on screen, both from 0 to 1.
func (l *List[V]) progress() (scrolled, share float32) {
	if !l.overflows() || len(l.shown) == 0 {
		return 0, 1
	}
	last, height := l.shown[len(l.shown)-1], l.Size().Height
	hidden := max(0, last.y+last.height-height)
	above := l.rowsAbove(l.place)
	below := float64(l.count-1-last.index) + float64(hidden/last.height)
	total := l.place.Offset + height + hidden + float32(l.count-len(l.shown))*l.cells.typical
	return float32(above / (above + below)), height / total
}

// seek scrolls a share of the way from the top to the end.
func (l *List[V]) seek(scrolled float32) {
	if scrolled >= 1 || l.count == 0 {
		l.moveTo(Place{Row: l.count})
		return
	}
	row, part := math.Modf(float64(max(scrolled, 0)) * l.rowsAbove(l.endPlace()))
	l.moveTo(Place{Row: int(row), Offset: float32(part) * l.at(int(row)).height})
}
