package scroll

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/textlayout"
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

// rowAt returns the row on screen that is nearest to a height. There must be one.
func (l *List[V]) rowAt(y float32) shownRow[V] {
	for _, r := range l.shown {
		if y < r.y+r.height {
			return r
		}
	}
	return l.shown[len(l.shown)-1]
}

func (l *List[V]) spotAt(at fyne.Position) (spot reachable) {
	if len(l.shown) > 0 {
		r := l.rowAt(at.Y)
		if i := r.view.Drawing.SpotAt(at.X-l.Left, at.Y-r.y); i >= 0 {
			spot = reachable{Spot: r.view.Drawing.Spots()[i], id: spotID{r.id, i + 1}}
		}
	}
	return spot
}

// positionAt returns the place in the text that is nearest to a point, and whether the point is on text.
func (l *List[V]) positionAt(at fyne.Position) (position, bool) {
	r := l.rowAt(at.Y)
	offset, on := r.view.Drawing.OffsetAt(at.X-l.Left, at.Y-r.y)
	return l.positionIn(r.index, offset), on
}

// unitAt returns what one, two or three clicks at a point select.
func (l *List[V]) unitAt(at fyne.Position, clicks int) (from, to position) {
	from, _ = l.positionAt(at)
	switch d := &l.rowAt(at.Y).view.Drawing; clicks {
	case 1:
		return from, from
	case 2:
		// The nearest gap may be the one after the character that is under the pointer.
		offset := from.offset
		if caret, _ := d.Caret(offset); offset > 0 && caret.X > at.X-l.Left || offset == len(d.Says()) {
			offset--
		}
		to = from
		from.offset, to.offset = textlayout.Word(d.Says(), max(offset, 0))
	default:
		to = from
		from.offset, to.offset = d.Paragraph(from.offset)
	}
	return from, to
}

func (l *List[V]) hovered() spotID {
	if !l.pointer.inside || l.pointer.dragging {
		return spotID{}
	}
	return l.spotAt(l.pointer.at).id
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
	if len(l.shown) == 0 || !l.pointer.inside {
		return desktop.DefaultCursor
	}
	if l.hovered() != (spotID{}) {
		return desktop.PointerCursor
	}
	if _, on := l.positionAt(l.pointer.at); on {
		return desktop.TextCursor
	}
	return desktop.DefaultCursor
}

// pointAt takes the keyboard, and shows no ring until a key is pressed.
func (l *List[V]) pointAt(at fyne.Position) reachable {
	l.cursor.byMouse = true
	l.takeFocus()
	spot := l.spotAt(at)
	l.cursor.byMouse, l.cursor.spot = l.cursor.focused, spot.id
	return spot
}

// MouseDown implements desktop.Mouseable.
func (l *List[V]) MouseDown(event *desktop.MouseEvent) {
	if event.Button != desktop.MouseButtonPrimary || len(l.shown) == 0 {
		return
	}
	p, spot := &l.pointer, l.pointAt(event.Position)
	_, onText := l.positionAt(event.Position)
	// A button that is clicked twice is pressed twice.
	again := time.Since(p.downAt) < kit.DoubleClickTime && near(event.Position, p.down) && (spot.Do == nil || spot.Role == drawing.RoleItem && onText)
	if p.clicks++; !again {
		p.clicks = 1
	}
	extends := event.Modifier&fyne.KeyModifierShift != 0 && l.selection.placed
	p.down, p.downAt, p.selects = event.Position, time.Now(), extends || p.clicks > 1
	if p.from, p.to = l.unitAt(event.Position, p.clicks); extends {
		p.from, p.to = l.selection.anchor, l.selection.anchor
	}
	l.dragTo(event.Position)
}

// MouseUp implements desktop.Mouseable.
func (l *List[V]) MouseUp(*desktop.MouseEvent) {}

func (l *List[V]) dragTo(at fyne.Position) {
	p := &l.pointer
	if len(l.shown) == 0 || max(p.from.row, p.to.row) >= l.count {
		return
	}
	at.Y = max(0, min(at.Y, l.Size().Height))
	if from, to := l.unitAt(at, max(p.clicks, 1)); from.before(p.from) {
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
		p.dragging, l.place.Held = true, true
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
	if len(l.shown) == 0 {
		return
	}
	spot := l.pointAt(event.Position)
	if at, _ := l.positionAt(event.Position); l.selection.empty() && spot.Menu == nil && l.drawingOf(at.row).Says() != "" {
		l.selectBetween(l.positionIn(at.row, 0), l.positionIn(at.row, rowEnd))
	}
	l.showMenu(spot, event.AbsolutePosition)
}
