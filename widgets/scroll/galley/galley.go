// Package galley separates laying a row out from drawing it.
//
// A Galley is plain data: text, boxes and tappable areas at fixed places. A View makes canvas objects only for
// the part of a galley that is on screen, so a row may be many screens tall.
package galley

import (
	"image"
	"image/color"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/scroll"
)

const (
	// capacity bounds a galley at about 5,000 lines. A byte of text weighs 1.
	capacity   = 400_000
	markWeight = 32
)

// Rect is an area of a galley.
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

// Galley is a laid-out row. The zero value is empty and ready to use.
type Galley struct {
	marks  []mark
	stops  []scroll.Stop
	weight int
	within int
}

// Full reports that the galley holds as much as it should. Whoever fills it stops, and says so.
func (g *Galley) Full() bool { return g.weight > capacity }

func (g *Galley) add(m mark) {
	if m.stop == 0 {
		m.stop = g.within
	}
	g.marks = append(g.marks, m)
	g.weight += markWeight
}

// Box adds a box. The function it returns resizes the box once the things on top of it have been measured.
func (g *Galley) Box(r Rect, paint Paint) (resize func(Rect)) {
	g.add(mark{kind: boxMark, Rect: r, paint: paint})
	index := len(g.marks) - 1
	return func(r Rect) { g.marks[index].Rect = r }
}

// Image adds a picture, stretched to fill r.
func (g *Galley) Image(r Rect, picture image.Image) {
	g.add(mark{kind: imageMark, Rect: r, image: picture})
}

// Icon adds a shape around a centre.
func (g *Galley) Icon(x, y float32, shape kit.Shape, ink fyne.ThemeColorName) {
	side := kit.IconSize()
	g.add(mark{kind: iconMark, Rect: Rect{look.Px(x - side/2), look.Px(y - side/2), side, side}, shape: shape, ink: ink})
}

// Spot adds a tappable box, and inside it whatever content adds. The keyboard treats spots that give the
// same line as standing side by side, and visits them in the order in which they were added.
func (g *Galley) Spot(r Rect, line float32, paint Paint, do, content func()) {
	g.stops = append(g.stops, scroll.Stop{Top: line, Bottom: r.Y + r.H, Do: do})
	g.within = len(g.stops)
	g.add(mark{kind: spotMark, Rect: r, paint: paint})
	content()
	g.within = 0
}

// Append copies another galley onto this one, y further down.
func (g *Galley) Append(other *Galley, y float32) {
	for _, m := range other.marks {
		m.Y += y
		if m.stop > 0 {
			m.stop += len(g.stops)
		}
		g.marks = append(g.marks, m)
	}
	for _, stop := range other.stops {
		g.stops = append(g.stops, scroll.Stop{Top: stop.Top + y, Bottom: stop.Bottom + y, Do: stop.Do})
	}
	g.weight += other.weight
}

// Reset empties the galley and keeps its memory.
func (g *Galley) Reset() {
	clear(g.marks)
	*g = Galley{marks: g.marks[:0], stops: g.stops[:0]}
}
