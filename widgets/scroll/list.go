// Package scroll is a list of rows of any height that costs the same however many rows it has.
//
// The list knows no total height. It is anchored on one row and an offset into it, and it reads, builds and
// measures only the rows on screen.
package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// tallestScreen is how much of a list is drawn until it is told what can be seen.
const tallestScreen = 4096

// Cell draws one row at a time. The list hands it another row once its own has long been off screen.
type Cell[V comparable] interface {
	fyne.CanvasObject
	// Fill lays out a value and returns its height. It is called only when the value, the width or the
	// theme has changed.
	Fill(value V, width float32) float32
	// Expose says which part of the cell's height is on screen.
	Expose(top, bottom float32)
	// Stops lists what the keyboard can reach, in reading order.
	Stops() []Stop
	// Highlight shows the keyboard's focus on one stop, or on none if it is negative.
	Highlight(stop int)
}

// Stop is something in a row that can be activated. Stops with the same Top are side by side.
type Stop struct {
	Top, Bottom float32
	Do          func()
}

// Place is how far a list has been scrolled. Its zero value is where a new list starts.
type Place struct {
	// Row is the first row on screen, and Offset is how much of it is above the edge.
	Row    int
	Offset float32
	// Held reports that a list that follows its end was scrolled away from it.
	Held bool
}

// Widget is a widget that embeds a List.
type Widget interface {
	kit.Arranger
	fyne.Focusable
}

// List is embedded by a widget that shows rows whose values are of type V. Set its fields before it is shown.
type List[V comparable] struct {
	kit.Base
	// Follow keeps the end in view as rows arrive or grow, unless the person has scrolled up.
	Follow bool
	// Left and Right are margins beside the rows. The scroll bar lies in the right one.
	Left, Right float32

	self Widget
	// windowTop and windowBottom bound what can be seen of a list inside something else that scrolls.
	windowTop, windowBottom float32

	count  int
	row    func(int) V
	cells  cache[V]
	place  Place
	shown  []shownRow[V]
	atEnd  bool
	cursor cursor
	chrome *chrome
}

// Setup must be called once by the embedding widget's constructor. A key names a row across calls of Set, so
// that it keeps its cell and its place on screen when rows before it come and go. A row with an empty or
// repeated key is known by its index.
func (l *List[V]) Setup(self Widget, key func(V) show.ID, create func() Cell[V]) {
	l.self, l.cells, l.atEnd, l.windowBottom = self, newCache(key, create), true, tallestScreen
	l.chrome = newChrome(l)
	l.Init(self)
}

// Set replaces the rows. The list keeps row and calls it whenever it scrolls, so row must go on giving the
// same answers until the next Set.
func (l *List[V]) Set(count int, row func(i int) V) {
	grown := count - l.count
	l.count, l.row = count, row
	if !l.following() {
		l.place.Row += l.drift(grown)
	}
	l.Rearrange()
}

// Place returns the present position, to be given to SetPlace later.
func (l *List[V]) Place() Place { return l.place }

// SetPlace scrolls to a position, or as near to it as the rows allow. Call it after Set.
func (l *List[V]) SetPlace(place Place) {
	l.place, l.shown, l.cursor.on = place, nil, false
	l.Rearrange()
}

// ScrollToEnd shows the last row. A list that follows its end starts following again.
func (l *List[V]) ScrollToEnd() { l.moveTo(Place{Row: l.count}) }

func (l *List[V]) following() bool { return l.Follow && !l.place.Held }

// moveTo is any scrolling by the person: arriving at the end is what lets the list follow again.
func (l *List[V]) moveTo(place Place) {
	place.Held = l.Follow
	l.place = place
	l.Rearrange()
}

func (l *List[V]) scrollBy(pixels float32) {
	// The limit keeps one wild wheel event from measuring thousands of rows.
	limit := 4 * l.Size().Height
	l.moveTo(Place{Row: l.place.Row, Offset: l.place.Offset + max(-limit, min(limit, pixels))})
}

// View implements kit.Viewer, for a list that is given its whole height inside a kit.Scroll.
func (l *List[V]) View(top, bottom float32) {
	l.windowTop, l.windowBottom = top, bottom
	l.Rearrange()
}
