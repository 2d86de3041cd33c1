package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// TypedRune implements fyne.Focusable.
func (l *List[V]) TypedRune(rune) {}

// TypedKey implements fyne.Focusable. Up and Down go from line to line of stops and scroll where there are
// none, Left and Right visit every stop on screen, and Enter or Space activates one.
func (l *List[V]) TypedKey(event *fyne.KeyEvent) {
	l.cursor.byMouse = false
	if !l.useKey(event.Name) && !l.CatchKey(event.Name) {
		l.PassKey(event)
	}
	l.showFocus()
}

func (l *List[V]) useKey(key fyne.KeyName) bool {
	switch key {
	case fyne.KeyDown:
		return l.step(1)
	case fyne.KeyUp:
		return l.step(-1)
	case fyne.KeyRight:
		return l.advance(1, false)
	case fyne.KeyLeft:
		return l.advance(-1, false)
	}
	stops, current := l.reach()
	if current < 0 || !kit.Presses(key) {
		return false
	}
	stops[current].do()
	return true
}

// CatchKey implements kit.KeyCatcher, for the keys that only scroll.
func (l *List[V]) CatchKey(key fyne.KeyName) bool {
	if !l.overflows() {
		return false
	}
	page := max(l.Size().Height-lineStep(), l.Size().Height/2)
	switch key {
	case fyne.KeyPageDown:
		l.scrollBy(page)
	case fyne.KeyPageUp:
		l.scrollBy(-page)
	case fyne.KeyHome:
		l.moveTo(Place{})
	case fyne.KeyEnd:
		l.ScrollToEnd()
	default:
		return false
	}
	return true
}

func lineStep() float32 { return 3 * look.Body() }

func (l *List[V]) step(direction int) bool {
	if l.advance(direction, true) {
		return true
	}
	if !l.overflows() {
		return false
	}
	l.scrollBy(float32(direction) * lineStep())
	l.advance(direction, true)
	return true
}

// advance moves the cursor to the next stop on screen, or the next on another line, if there is one.
func (l *List[V]) advance(direction int, byLine bool) bool {
	stops, current := l.reach()
	next := current + direction
	if current < 0 && direction < 0 {
		next = len(stops) - 1
	}
	within := func(i int) bool { return i >= 0 && i < len(stops) }
	for byLine && current >= 0 && within(next) && stops[next].top == stops[current].top {
		next += direction
	}
	if !within(next) {
		return false
	}
	if byLine {
		next -= stops[next].column
		for current >= 0 && stops[next].column < stops[current].column && within(next+1) && stops[next+1].column > 0 {
			next++
		}
	}
	to := stops[next]
	l.cursor.on, l.cursor.row, l.cursor.stop = true, to.row, to.stop
	if hidden := to.bottom - l.Size().Height; to.top < 0 {
		l.scrollBy(to.top)
	} else if hidden > 0 {
		l.scrollBy(min(hidden, to.top))
	}
	return true
}
