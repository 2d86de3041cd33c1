// Package drawing separates laying a row out from drawing it.
//
// A Drawing is plain data: text, boxes and spots to press, at fixed places. Each has a role and a name, and
// text has its offsets in what the row says. A View makes canvas objects only for the part of a drawing that is
// on screen, so a row may be many screens tall.
package drawing

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/textlayout"
)

// markWeight is what a mark counts against a drawing's capacity, in bytes of text.
const markWeight = 32

// Rect is an area of a drawing.
type Rect = textlayout.Rect

// Paint is how a box looks. A nil colour is not drawn.
type Paint struct {
	Fill, Stroke color.Color
	Radius       float32
}

// Rounded returns a fill with round corners.
func Rounded(fill color.Color, radius float32) Paint {
	return Paint{Fill: fill, Radius: radius}
}

// Outlined returns a rounded fill with a thin line around it.
func Outlined(fill fyne.ThemeColorName, radius float32) Paint {
	return Paint{Fill: look.Color(fill), Stroke: look.Color(look.Line), Radius: radius}
}

type kind uint8

const (
	boxMark kind = iota
	textMark
	iconMark
	imageMark
	spotMark
)

type mark struct {
	Rect
	kind  kind
	role  Role
	name  string
	paint Paint
	image image.Image
	shape kit.Shape
	ink   fyne.ThemeColorName
	text
	// spot counts from 1. It is the one that the mark draws, or whose label it is.
	spot int
}

// Drawing is a laid-out row. The zero value is empty and ready to use.
type Drawing struct {
	// Unseen makes it gather only what the row says, which is much quicker.
	Unseen bool

	marks []mark
	spots []Spot
	// length counts the bytes that it says so far. joint, if set, goes before the next passage, unless none has been said.
	length int
	joint  string
	said   bool
}

// Full reports that the drawing holds as much as it should. Whoever fills it stops, and says so.
func (d *Drawing) Full() bool { return d.length+markWeight*len(d.marks) > textlayout.MaxBytes }

// Box adds a box. The function it returns resizes the box once the things on top of it have been measured.
func (d *Drawing) Box(r Rect, paint Paint) (resize func(Rect)) {
	d.marks = append(d.marks, mark{kind: boxMark, Rect: r, paint: paint})
	index := len(d.marks) - 1
	return func(r Rect) { d.marks[index].Rect = r }
}

// Image adds a picture, stretched to fill r.
func (d *Drawing) Image(r Rect, picture image.Image, name string) {
	d.marks = append(d.marks, mark{kind: imageMark, Rect: r, image: picture, role: RoleImage, name: name})
}

// Icon adds a shape around a centre. One with no name only repeats what a spot or a text says.
func (d *Drawing) Icon(x, y float32, shape kit.Shape, ink fyne.ThemeColorName, name string) {
	side := kit.IconSize()
	area := Rect{X: look.Px(x - side/2), Y: look.Px(y - side/2), W: side, H: side}
	d.marks = append(d.marks, mark{kind: iconMark, Rect: area, shape: shape, ink: ink, role: RoleImage, name: name})
}

// Append copies another drawing onto this one, y further down.
func (d *Drawing) Append(other *Drawing, y float32) {
	first := true
	for _, m := range other.marks {
		m.Y, m.down = m.Y+y, m.down+y
		if m.spot > 0 {
			m.spot += len(d.spots)
		}
		if m.passage && first {
			m.joint, first = d.nextJoint(), false
		}
		if m.passage {
			m.from = d.length + len(m.joint)
			d.length = m.from + len(m.block.Text)
		}
		d.marks = append(d.marks, m)
	}
	for _, spot := range other.spots {
		spot.Y, spot.Line, spot.link.down = spot.Y+y, spot.Line+y, spot.link.down+y
		d.spots = append(d.spots, spot)
	}
}

// Reset empties the drawing and keeps its memory.
func (d *Drawing) Reset() {
	clear(d.marks)
	clear(d.spots)
	*d = Drawing{Unseen: d.Unseen, marks: d.marks[:0], spots: d.spots[:0]}
}
