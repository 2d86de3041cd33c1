// Package textlayout separates laying a row out from drawing it.
//
// A Drawing is plain data: text, boxes and tappable areas at fixed places. A View makes canvas objects only for
// the part of a drawing that is on screen, so a row may be many screens tall.
package textlayout

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/scroll"
)

const (
	// capacity bounds a drawing at about 5,000 lines. A byte of text weighs 1.
	capacity   = 400_000
	markWeight = 32
)

// Rect is an area of a drawing.
type Rect struct{ X, Y, W, H float32 }

// Paint is how a box looks. A nil colour is not drawn.
type Paint struct {
	Fill, Stroke color.Color
	Radius       float32
}

// Rounded returns a fill with round corners.
func Rounded(fill color.Color, radius float32) Paint {
	return Paint{Fill: fill, Radius: radius}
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
	paint Paint
	image image.Image
	shape kit.Shape
	ink   fyne.ThemeColorName
	text  string
	style Style
	// joined text starts exactly where the mark before it ends, which is measured only when it is drawn.
	joined bool
	// link text is tappable by itself. Other marks with a stop belong to that stop's spot.
	link bool
	// done replaces the text once its stop has been activated.
	done string
	// stop counts from 1.
	stop int
}

// Drawing is a laid-out row. The zero value is empty and ready to use.
type Drawing struct {
	marks  []mark
	stops  []scroll.Stop
	weight int
	within int
}

// Full reports that the drawing holds as much as it should. Whoever fills it stops, and says so.
func (d *Drawing) Full() bool { return d.weight > capacity }

func (d *Drawing) add(m mark) {
	if m.stop == 0 {
		m.stop = d.within
	}
	d.marks = append(d.marks, m)
	d.weight += markWeight
}

// Box adds a box. The function it returns resizes the box once the things on top of it have been measured.
func (d *Drawing) Box(r Rect, paint Paint) (resize func(Rect)) {
	d.add(mark{kind: boxMark, Rect: r, paint: paint})
	index := len(d.marks) - 1
	return func(r Rect) { d.marks[index].Rect = r }
}

// Image adds a picture, stretched to fill r.
func (d *Drawing) Image(r Rect, picture image.Image) {
	d.add(mark{kind: imageMark, Rect: r, image: picture})
}

// Icon adds a shape around a centre.
func (d *Drawing) Icon(x, y float32, shape kit.Shape, ink fyne.ThemeColorName) {
	side := kit.IconSize()
	d.add(mark{kind: iconMark, Rect: Rect{look.Px(x - side/2), look.Px(y - side/2), side, side}, shape: shape, ink: ink})
}

// Spot adds a tappable box, and inside it whatever content adds. The keyboard treats spots that give the
// same line as standing side by side, and visits them in the order in which they were added.
func (d *Drawing) Spot(r Rect, line float32, paint Paint, do, content func()) {
	d.stops = append(d.stops, scroll.Stop{Top: line, Bottom: r.Y + r.H, Do: do})
	d.within = len(d.stops)
	d.add(mark{kind: spotMark, Rect: r, paint: paint})
	content()
	d.within = 0
}

// Append copies another drawing onto this one, y further down.
func (d *Drawing) Append(other *Drawing, y float32) {
	for _, m := range other.marks {
		m.Y += y
		if m.stop > 0 {
			m.stop += len(d.stops)
		}
		d.marks = append(d.marks, m)
	}
	for _, stop := range other.stops {
		d.stops = append(d.stops, scroll.Stop{Top: stop.Top + y, Bottom: stop.Bottom + y, Do: stop.Do})
	}
	d.weight += other.weight
}

// Reset empties the drawing and keeps its memory.
func (d *Drawing) Reset() {
	clear(d.marks)
	*d = Drawing{marks: d.marks[:0], stops: d.stops[:0]}
}
