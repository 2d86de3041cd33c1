package scroll

import (
	"slices"

	"tickmark/widgets/drawing"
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

// cursor is the spot that Enter presses. The whole list is one stop for the Tab key, so a cell that is
// recycled never holds the window's focus, and 2,000 files are not 2,000 presses.
type cursor struct {
	spot spotID
	// focused is whether the list has the keyboard, and byMouse whether it got it without a key.
	focused, byMouse bool
	shift            bool
}

// reachable is a spot that is on screen, at its height in the list. Its column counts the spots to its left.
type reachable struct {
	drawing.Spot
	id     spotID
	column int
}

// reach lists the spots on screen and says which of them has the cursor, or -1.
func (l *List[V]) reach() (spots []reachable, current int) {
	current = -1
	for _, r := range l.shown {
		for i, spot := range r.view.Drawing.Spots() {
			next := reachable{Spot: spot, id: spotID{r.id, i + 1}}
			if next.Y, next.Line = next.Y+r.y, next.Line+r.y; next.Y+next.H <= 0 || next.Y >= l.Size().Height {
				continue
			}
			if last := len(spots) - 1; last >= 0 && spots[last].Line == next.Line {
				next.column = spots[last].column + 1
			}
			if next.id == l.cursor.spot {
				current = len(spots)
			}
			spots = append(spots, next)
		}
	}
	return spots, current
}

// press does what a spot does.
func (l *List[V]) press(spot reachable) {
	l.cursor.spot, l.pointer.pressed = spot.id, spot.id
	l.expose()
	spot.Do()
}

// Disabled lets the Tab key pass over an empty list.
func (l *List[V]) Disabled() bool { return l.count == 0 }

// Enable does nothing. Fyne asks Disabled only of widgets that have this method.
func (l *List[V]) Enable() {}

// Disable does nothing, like Enable.
func (l *List[V]) Disable() {}

func (l *List[V]) takeFocus() { l.TakeFocus(l.self) }

// Focus gives the list the keyboard.
func (l *List[V]) Focus() {
	l.cursor.byMouse = false
	l.takeFocus()
	l.expose()
}

// FocusGained implements fyne.Focusable. Fyne also calls it when the window comes to the front, so it must not scroll the list.
func (l *List[V]) FocusGained() {
	if l.cursor.focused = true; !l.cursor.byMouse {
		l.Reveal()
		spots, current := l.reach()
		if at := slices.IndexFunc(spots, func(s reachable) bool { return s.On && s.Role == drawing.RoleItem }); current < 0 && at >= 0 {
			l.cursor.spot = spots[at].id
		}
	}
	l.expose()
}

// FocusLost implements fyne.Focusable.
func (l *List[V]) FocusLost() {
	l.cursor.focused, l.cursor.byMouse, l.cursor.shift = false, false, false
	l.expose()
}
