package scroll

import (
	"slices"

	"tickmark/widgets/drawing"
)

// cursor is the spot that Enter presses. The whole list is one stop for the Tab key, so a cell that is
// recycled never holds the window's focus, and 2,000 files are not 2,000 presses.
type cursor struct {
	spot spotID
	// focused is whether the list has the keyboard, and byMouse whether it got it without a key.
	focused, byMouse bool
	shift            bool
}

// press does what a spot does.
func (l *List[V]) press(spot reachable) {
	l.cursor.spot, l.pointer.pressed = spot.id, spot.id
	l.expose()
	spot.Do()
}

// Disabled lets the Tab key pass over an empty list.
func (l *List[V]) Disabled() bool { return l.rows.count == 0 }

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
		spots, current := l.screen.reach(l.cursor.spot)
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
