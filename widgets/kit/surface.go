package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/look"
)

// Paint says how a Surface is drawn. An empty colour is not drawn.
type Paint struct {
	Fill   fyne.ThemeColorName
	Stroke fyne.ThemeColorName
	Radius float32
	Thick  bool // The stroke is 2 px wide, not 1.
}

// Outlined is the paint of a box with a thin line around it.
var Outlined = Paint{Fill: look.Background, Stroke: look.Line, Radius: look.Radius}

// Ring returns the paint of a focus ring, which is empty unless it is shown.
func Ring(shown bool) Paint {
	if !shown {
		return Paint{}
	}
	return Paint{Stroke: look.Accent, Radius: look.Radius, Thick: true}
}

// Surface is a rectangle in the theme's colours.
type Surface struct {
	Base
	paint Paint
	rect  canvas.Rectangle
}

// NewSurface returns a Surface.
func NewSurface(paint Paint) *Surface {
	s := &Surface{paint: paint}
	s.Init(s, &s.rect)
	return s
}

// Set replaces the paint.
func (s *Surface) Set(paint Paint) {
	if paint != s.paint {
		s.paint = paint
		s.Rearrange()
	}
}

// Arrange implements Arranger.
func (s *Surface) Arrange(size fyne.Size) {
	fill, stroke := look.Color(s.paint.Fill), look.Color(s.paint.Stroke)
	radius := min(s.paint.Radius, size.Width/2, size.Height/2)
	var width float32
	if s.paint.Stroke != "" {
		if width = 1; s.paint.Thick {
			width = 2
		}
	}
	r := &s.rect
	if r.FillColor != fill || r.StrokeColor != stroke || r.CornerRadius != radius || r.StrokeWidth != width {
		r.FillColor, r.StrokeColor, r.CornerRadius, r.StrokeWidth = fill, stroke, radius, width
		r.Hidden = s.paint.Fill == "" && s.paint.Stroke == ""
		canvas.Refresh(s)
	}
	r.Resize(size)
}
