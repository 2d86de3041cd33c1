package drawing

import (
	"slices"

	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// Spot is something in a row that can be pressed, by the pointer or the keyboard.
type Spot struct {
	Rect
	// Line is the same for spots that the keyboard treats as standing side by side.
	Line  float32
	Role  Role
	Name  string
	Paint Paint
	// On is set for a box that is ticked, and for the item that is selected.
	On bool
	Do func()
	// Reach, if set, is called when an arrow key comes to it, and Menu gives its menu.
	Reach func()
	Menu  func() []show.Action

	link link
}

// link is the stretch of a block that a spot covers.
type link struct {
	block    *textlayout.Block
	down     float32
	from, to int
}

// Spot adds a spot under whatever is added next. The keyboard visits spots in the order in which they were
// added. The function it returns resizes the spot.
func (d *Drawing) Spot(spot Spot) (resize func(Rect)) {
	d.spots = append(d.spots, spot)
	d.marks = append(d.marks, mark{kind: spotMark, Rect: spot.Rect, spot: len(d.spots)})
	s, m := len(d.spots)-1, len(d.marks)-1
	return func(r Rect) { d.spots[s].Rect, d.marks[m].Rect = r, r }
}

// Spots returns all the spots, in the order in which they were added.
func (d *Drawing) Spots() []Spot { return d.spots }

// SpotAt returns the index of the topmost spot at a point, or -1.
func (d *Drawing) SpotAt(x, y float32) int {
	holds := func(r Rect) bool { return r.Holds(x, y) }
	for i, spot := range slices.Backward(d.spots) {
		if holds(spot.Rect) && slices.ContainsFunc(spot.areas(y, y), holds) {
			return i
		}
	}
	return -1
}

// areas returns what it covers between two heights.
func (s Spot) areas(top, bottom float32) (areas []Rect) {
	l := s.link
	if l.block == nil {
		return []Rect{s.Rect}
	}
	for line := l.block.LineAt(max(top, s.Y) - l.down); line <= l.block.LineAt(min(bottom, s.Y+s.H-1)-l.down); line++ {
		for _, area := range l.block.Areas(line, l.from, l.to) {
			areas = append(areas, Rect{X: area.X - 2, Y: area.Y + l.down, W: area.W + 4, H: area.H})
		}
	}
	return areas
}
