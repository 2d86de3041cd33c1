package scroll

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// TypedRune implements fyne.Focusable.
func (l *List[V]) TypedRune(rune) {}

// KeyDown implements desktop.Keyable.
func (l *List[V]) KeyDown(event *fyne.KeyEvent) {
	l.cursor.shift = l.cursor.shift || isShift(event.Name)
}

// KeyUp implements desktop.Keyable.
func (l *List[V]) KeyUp(event *fyne.KeyEvent) {
	l.cursor.shift = l.cursor.shift && !isShift(event.Name)
}

func isShift(key fyne.KeyName) bool {
	return key == desktop.KeyShiftLeft || key == desktop.KeyShiftRight
}

// TypedKey implements fyne.Focusable. Up and Down go from line to line of spots and scroll where there are
// none, Left and Right visit every spot on screen, and Enter or Space presses one. With Shift, they select.
func (l *List[V]) TypedKey(event *fyne.KeyEvent) {
	if l.cursor.shift && l.extend(event.Name, false) || isModifier(event.Name) {
		return
	}
	l.cursor.byMouse, l.pointer.pressed = false, spotID{}
	if !l.useKey(event.Name) {
		l.PassKey(event)
	}
	l.expose()
}

func isModifier(key fyne.KeyName) bool {
	return isShift(key) || slices.Contains([]fyne.KeyName{
		desktop.KeyControlLeft, desktop.KeyControlRight, desktop.KeySuperLeft, desktop.KeySuperRight, desktop.KeyAltLeft, desktop.KeyAltRight,
	}, key)
}

// TypedShortcut implements fyne.Shortcutable.
func (l *List[V]) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *fyne.ShortcutCopy:
		l.copy()
	case *fyne.ShortcutSelectAll:
		l.selectAll()
	case *desktop.CustomShortcut:
		if s.Modifier&fyne.KeyModifierShift != 0 {
			l.extend(s.KeyName, true)
		}
	}
}

func (l *List[V]) useKey(key fyne.KeyName) bool {
	spots, current := l.screen.reach(l.cursor.spot)
	switch {
	case key == fyne.KeyDown:
		return l.step(1)
	case key == fyne.KeyUp:
		return l.step(-1)
	case key == fyne.KeyRight:
		return l.advance(1, false)
	case key == fyne.KeyLeft:
		return l.advance(-1, false)
	case key == desktop.KeyMenu || key == fyne.KeyF10:
		var spot reachable
		if current >= 0 {
			spot = spots[current]
		}
		l.showMenu(spot, fyne.CurrentApp().Driver().AbsolutePositionForObject(l.self).AddXY(l.Left+40, spot.Y+spot.H))
	case kit.Presses(key) && current >= 0:
		l.press(spots[current])
	case key == fyne.KeyHome, key == fyne.KeyPageUp, key == fyne.KeyEnd, key == fyne.KeyPageDown:
		// In a list of items, the selection goes along.
		scrolled := l.CatchKey(key)
		if current < 0 || spots[current].Reach == nil {
			return scrolled
		}
		l.reachEdge(key == fyne.KeyEnd || key == fyne.KeyPageDown)
	default:
		return false
	}
	return true
}

// CatchKey implements kit.KeyCatcher, for the keys that only scroll.
func (l *List[V]) CatchKey(key fyne.KeyName) bool {
	if !l.screen.overflows() {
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
		l.moveTo(Place{Row: l.rows.count})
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
	if !l.screen.overflows() {
		return false
	}
	l.scrollBy(float32(direction) * lineStep())
	l.advance(direction, true)
	return true
}

// advance moves the cursor to the next spot on screen, or the next on another line, if there is one.
func (l *List[V]) advance(direction int, byLine bool) bool {
	spots, current := l.screen.reach(l.cursor.spot)
	next := current + direction
	if current < 0 && direction < 0 {
		next = len(spots) - 1
	}
	within := func(i int) bool { return i >= 0 && i < len(spots) }
	for byLine && current >= 0 && within(next) && spots[next].Line == spots[current].Line {
		next += direction
	}
	if !within(next) {
		return false
	}
	if byLine {
		next -= spots[next].column
		for current >= 0 && spots[next].column < spots[current].column && within(next+1) && spots[next+1].column > 0 {
			next++
		}
	}
	l.goTo(spots[next])
	return true
}

// FocusFirst gives the list the keyboard, on its first item.
func (l *List[V]) FocusFirst() {
	l.moveTo(Place{})
	l.Focus()
	l.reachEdge(false)
}

// FocusLast gives the list the keyboard, on its last spot.
func (l *List[V]) FocusLast() {
	l.moveTo(Place{Row: l.rows.count})
	l.Focus()
	if spots, _ := l.screen.reach(l.cursor.spot); len(spots) > 0 {
		l.goTo(spots[len(spots)-1])
	}
}

// reachEdge moves the cursor to the first item on screen, or the last.
func (l *List[V]) reachEdge(last bool) {
	spots, _ := l.screen.reach(l.cursor.spot)
	if last {
		slices.Reverse(spots)
	}
	if at := slices.IndexFunc(spots, func(s reachable) bool { return s.Reach != nil }); at >= 0 {
		l.goTo(spots[at])
	}
}

func (l *List[V]) goTo(spot reachable) {
	l.cursor.spot = spot.id
	l.scrollIntoView(spot.Y, spot.Y+spot.H)
	if l.expose(); spot.Reach != nil {
		spot.Reach()
	}
}

// scrollIntoView scrolls as little as it takes to show what lies between two heights, or its start.
func (l *List[V]) scrollIntoView(top, bottom float32) {
	if hidden := bottom - l.Size().Height; top < 0 {
		l.moveTo(Place{Row: l.screen.place.Row, Offset: l.screen.place.Offset + top})
	} else if hidden > 0 {
		l.moveTo(Place{Row: l.screen.place.Row, Offset: l.screen.place.Offset + min(hidden, top)})
	}
}
