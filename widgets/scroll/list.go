// Package scroll is the window's one list. Its rows are drawings of any height, their text can be selected,
// and it costs the same however many there are.
//
// The list knows no total height. It is anchored on one row and an offset into it, and it reads, lays out and
// measures only the rows on screen.
package scroll

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// Painter lays out a value on an empty drawing, and returns its height. It is called only when the value, the
// width or the theme has changed. Each serves one row for as long as that is on screen, so it may keep a cache.
type Painter[V comparable] func(onto *drawing.Drawing, value V, width float32) float32

// Widget is a widget that embeds a List.
type Widget interface {
	kit.Arranger
	fyne.Focusable
}

// List is embedded by a widget that shows rows whose values are of type V. Set its fields before it is shown.
type List[V comparable] struct {
	kit.Base
	// Lead says what to keep in view, from the next Set on.
	Lead show.Lead
	// Left and Right are margins beside the rows. The scroll bar lies in the right one.
	Left, Right float32
	// OnPan, if set, is given the wheel's sideways turns.
	OnPan func(pixels float32)

	self   Widget
	rows   rows[V]
	screen viewport[V]
	chrome *chrome

	cursor    cursor
	pointer   pointer
	selection selection
}

// Setup must be called once by the embedding widget's constructor. A key names a row across calls of Set, so
// that it keeps its place on screen and in the selection when rows before it come and go. A row with an empty
// or repeated key is known by its index.
func (l *List[V]) Setup(self Widget, key func(V) show.ID, newPainter func() Painter[V]) {
	l.self, l.rows.cells, l.chrome = self, newCache(key, newPainter), newChrome(l)
	l.screen = viewport[V]{rows: &l.rows, atEnd: true}
	l.Init(self)
}

// Set replaces the rows. The list keeps row and calls it whenever it scrolls, so row must go on giving the
// same answers until the next Set.
func (l *List[V]) Set(count int, row func(i int) V) {
	grown := count - l.rows.count
	l.rows.count, l.rows.row = count, row
	if !l.following() {
		l.screen.place.Row += l.screen.drift(grown)
	}
	l.relocateSelection(grown)
	l.Rearrange()
}

// Place returns the present position, to be given to SetPlace later.
func (l *List[V]) Place() Place { return l.screen.place }

// SetPlace is for turning to other content, and comes after its Set. It scrolls to a position, or as near to
// it as the rows allow.
func (l *List[V]) SetPlace(place Place) {
	l.screen.place, l.screen.shown, l.cursor.spot, l.selection = place, nil, spotID{}, selection{}
	l.Rearrange()
}

// Follow goes back to the lead.
func (l *List[V]) Follow() {
	l.screen.place.Held = false
	l.Rearrange()
}

// ScrollTo scrolls as little as it takes to show a row, or its start.
func (l *List[V]) ScrollTo(index int) {
	if !l.rows.has(index) {
		return
	}
	if l.screen.height <= 0 || index <= l.screen.place.Row {
		l.moveTo(Place{Row: index})
	} else {
		l.moveTo(earlier(Place{Row: index}, later(l.screen.place, l.screen.endingWith(index))))
	}
}

// Parts returns what is on screen, for a screen reader. Its places are within the list.
func (l *List[V]) Parts() (parts []drawing.Part) {
	for _, r := range l.screen.shown {
		for _, part := range r.view.Drawing.Parts() {
			if part.X, part.Y = part.X+l.Left, part.Y+r.y; part.Y+part.H > 0 && part.Y < l.Size().Height {
				parts = append(parts, part)
			}
		}
	}
	return parts
}

func (l *List[V]) leads() bool     { return l.Lead != show.Lead{} && l.rows.count > 0 }
func (l *List[V]) following() bool { return l.leads() && !l.screen.place.Held }

// moveTo is any scrolling by the person. Arriving where the lead is lets the list follow it again.
func (l *List[V]) moveTo(place Place) {
	place.Held = true
	l.screen.place = place
	l.Rearrange()
}

func (l *List[V]) scrollBy(pixels float32) {
	// The limit keeps one wild wheel event from measuring thousands of rows.
	limit := 4 * l.Size().Height
	l.moveTo(Place{Row: l.screen.place.Row, Offset: l.screen.place.Offset + max(-limit, min(limit, pixels))})
}
