package scroll

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
)

// slip is how far the pointer may move in what is still a click.
const slip = 5

// pointer is what the mouse is doing.
type pointer struct {
	at     fyne.Position
	inside bool
	// pressed is the spot that was last pressed, until the pointer or the keyboard moves on.
	pressed spotID

	// down and downAt are of the last press. Clicks counts those in a row, and from and to bound what it selected.
	down     fyne.Position
	downAt   time.Time
	clicks   int
	from, to position
	// selects is set if the press was to select, and so presses nothing.
	selects, dragging bool
	// edge scrolls the list while a drag is held beyond it.
	edge *fyne.Animation
}

func near(a, b fyne.Position) bool { return math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)) <= slip }

func (l *List[V]) hovered() spotID {
	if !l.pointer.inside || l.pointer.dragging {
		return spotID{}
	}
	return l.screen.spotAt(l.pointer.at).id
}

// MouseIn implements desktop.Hoverable.
func (l *List[V]) MouseIn(event *desktop.MouseEvent) { l.MouseMoved(event) }

// MouseMoved implements desktop.Hoverable.
func (l *List[V]) MouseMoved(event *desktop.MouseEvent) {
	if l.pointer.at, l.pointer.inside = event.Position, true; l.hovered() != l.pointer.pressed {
		l.pointer.pressed = spotID{}
	}
	l.expose()
}

// MouseOut implements desktop.Hoverable.
func (l *List[V]) MouseOut() {
	l.pointer.inside, l.pointer.pressed = false, spotID{}
	l.expose()
}

// Cursor implements desktop.Cursorable.
func (l *List[V]) Cursor() desktop.Cursor {
	if len(l.screen.shown) == 0 || !l.pointer.inside {
		return desktop.DefaultCursor
	}
	if l.hovered() != (spotID{}) {
		return desktop.PointerCursor
	}
	if _, on := l.screen.positionAt(l.pointer.at); on {
		return desktop.TextCursor
	}
	return desktop.DefaultCursor
}

// pointAt takes the keyboard, and shows no ring until a key is pressed.
func (l *List[V]) pointAt(at fyne.Position) reachable {
	l.cursor.byMouse = true
	l.takeFocus()
	spot := l.screen.spotAt(at)
	l.cursor.byMouse, l.cursor.spot = l.cursor.focused, spot.id
	return spot
}

// MouseDown implements desktop.Mouseable.
func (l *List[V]) MouseDown(event *desktop.MouseEvent) {
	if event.Button != desktop.MouseButtonPrimary || len(l.screen.shown) == 0 {
		return
	}
	p, spot := &l.pointer, l.pointAt(event.Position)
	_, onText := l.screen.positionAt(event.Position)
	// A button that is clicked twice is pressed twice.
	again := time.Since(p.downAt) < kit.DoubleClickTime && near(event.Position, p.down) && (spot.Do == nil || spot.Role == drawing.RoleItem && onText)
	if p.clicks++; !again {
		p.clicks = 1
	}
	extends := event.Modifier&fyne.KeyModifierShift != 0 && l.selection.placed
	p.down, p.downAt, p.selects = event.Position, time.Now(), extends || p.clicks > 1
	if p.from, p.to = l.screen.unitAt(event.Position, p.clicks); extends {
		p.from, p.to = l.selection.anchor, l.selection.anchor
	}
	l.dragTo(event.Position)
}

// MouseUp implements desktop.Mouseable.
func (l *List[V]) MouseUp(*desktop.MouseEvent) {}

func (l *List[V]) dragTo(at fyne.Position) {
	p := &l.pointer
	if len(l.screen.shown) == 0 || max(p.from.row, p.to.row) >= l.rows.count {
		return
	}
	at.Y = max(0, min(at.Y, l.Size().Height))
	if from, to := l.screen.unitAt(at, max(p.clicks, 1)); from.before(p.from) {
		l.selectBetween(p.to, from)
	} else {
		l.selectBetween(p.from, to)
	}
}

// Dragged implements fyne.Draggable.
func (l *List[V]) Dragged(event *fyne.DragEvent) {
	p := &l.pointer
	if p.at = event.Position; !p.dragging && near(p.at, p.down) {
		return
	}
	if !p.dragging {
		p.dragging, l.screen.place.Held = true, true
		p.edge = &fyne.Animation{Duration: time.Second, RepeatCount: fyne.AnimationRepeatForever, Tick: func(float32) { l.scrollAtEdge() }}
		p.edge.Start()
	}
	l.dragTo(p.at)
}

func (l *List[V]) scrollAtEdge() {
	p := &l.pointer
	if beyond := min(p.at.Y, 0) + max(p.at.Y-l.Size().Height, 0); p.dragging && beyond != 0 {
		l.scrollBy(beyond / 2)
		l.dragTo(p.at)
	}
}

// DragEnd implements fyne.Draggable. Fyne takes a click that slips by two pixels for a drag.
func (l *List[V]) DragEnd() {
	p := &l.pointer
	if !p.dragging {
		l.Tapped(&fyne.PointEvent{Position: p.down})
		return
	}
	p.edge.Stop()
	p.dragging, p.selects = false, false
	l.Rearrange()
}

// Tapped implements fyne.Tappable.
func (l *List[V]) Tapped(event *fyne.PointEvent) {
	spot, selects := l.pointAt(event.Position), l.pointer.selects
	if l.pointer.selects = false; spot.Do != nil && !selects {
		l.press(spot)
	}
}

// TappedSecondary implements fyne.SecondaryTappable. With nothing selected, the menu is about the row's text.
func (l *List[V]) TappedSecondary(event *fyne.PointEvent) {
	if len(l.screen.shown) == 0 {
		return
	}
	spot := l.pointAt(event.Position)
	if at, _ := l.screen.positionAt(event.Position); l.selection.empty() && spot.Menu == nil && l.rows.drawingOf(at.row).Says() != "" {
		l.selectBetween(l.rows.positionIn(at.row, 0), l.rows.positionIn(at.row, rowEnd))
	}
	l.showMenu(spot, event.AbsolutePosition)
}
