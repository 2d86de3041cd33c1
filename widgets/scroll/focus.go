package scroll

import (
	"slices"

	"fyne.io/fyne/v2"
)

// cursor is the stop that Enter activates. The whole list is one stop for the Tab key, so a cell that is
// recycled never holds the window's focus, and 2,000 files are not 2,000 presses.
type cursor struct {
	on   bool
	row  identity
	stop int
	// focused is whether the list has the keyboard, and byMouse whether it got it without a key.
	focused, byMouse bool
}

// reachable is a stop that is on screen. Its column counts the stops to its left.
type reachable struct {
	row          identity
	stop, column int
	top, bottom  float32
	do           func()
}

// reach lists the stops on screen and says which of them has the cursor, or -1.
func (l *List[V]) reach() (stops []reachable, current int) {
	current = -1
	top, bottom := l.window()
	for _, r := range l.shown {
		for i, s := range r.cell.Stops() {
			next := reachable{row: r.id, stop: i, top: r.y + s.Top, bottom: r.y + s.Bottom, do: s.Do}
			if next.bottom <= top || next.top >= bottom {
				continue
			}
			if last := len(stops) - 1; last >= 0 && stops[last].top == next.top {
				next.column = stops[last].column + 1
			}
			if l.cursor.on && l.cursor.row == r.id && l.cursor.stop == i {
				current = len(stops)
			}
			stops = append(stops, next)
		}
	}
	return stops, current
}

// showFocus draws a ring on the cursor's stop or, if that is not on screen, around the list.
func (l *List[V]) showFocus() {
	visible, current := l.cursor.focused && !l.cursor.byMouse, -1
	if visible {
		_, current = l.reach()
	}
	for _, r := range l.shown {
		if current >= 0 && r.id == l.cursor.row {
			r.cell.Highlight(l.cursor.stop)
		} else {
			r.cell.Highlight(-1)
		}
	}
	l.chrome.showRing(visible && current < 0)
}

// Disabled lets the Tab key pass over a list in which there is nothing to scroll or activate.
func (l *List[V]) Disabled() bool {
	hasStops := func(r shownRow[V]) bool { return len(r.cell.Stops()) > 0 }
	return !l.overflows() && !slices.ContainsFunc(l.shown, hasStops)
}

// Enable does nothing. Fyne asks Disabled only of widgets that have this method.
func (l *List[V]) Enable() {}

// Disable does nothing, like Enable.
func (l *List[V]) Disable() {}

func (l *List[V]) takeFocus() { l.TakeFocus(l.self) }

// Tapped takes the keyboard, and shows no ring until a key is pressed.
func (l *List[V]) Tapped(*fyne.PointEvent) {
	l.cursor.byMouse = true
	l.takeFocus()
	l.cursor.byMouse = l.cursor.focused
	l.showFocus()
}

// FocusGained implements fyne.Focusable.
func (l *List[V]) FocusGained() {
	l.cursor.focused = true
	if !l.cursor.byMouse {
		l.Reveal()
	}
	l.showFocus()
}

// FocusLost implements fyne.Focusable.
func (l *List[V]) FocusLost() {
	l.cursor.focused, l.cursor.byMouse = false, false
	l.showFocus()
}
