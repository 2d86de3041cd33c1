package textlayout

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll"
)

// spot is a tappable area. It holds its own text, so that what is tapped is what is read.
type spot struct {
	widget.BaseWidget
	view    *View
	stop    int
	paint   Paint
	hovered bool
	back    canvas.Rectangle
	objects []fyne.CanvasObject
}

func (s *spot) reset(view *View, stop int, r Rect, paint Paint) {
	s.ExtendBaseWidget(s)
	s.view, s.stop, s.paint = view, stop, paint
	s.objects = append(s.objects[:0], &s.back)
	s.Move(fyne.NewPos(r.X, r.Y))
	s.Resize(fyne.NewSize(r.W, r.H))
	s.back.Resize(s.Size())
	s.restyle()
}

func (s *spot) restyle() {
	applyPaint(&s.back, s.paint)
	if s.hovered {
		s.back.FillColor = look.Color(look.Hover)
	}
	if s.view.focused == s.stop {
		s.back.StrokeColor, s.back.StrokeWidth = look.Color(look.Accent), 2
	}
	s.back.Refresh()
}

func (s *spot) CreateRenderer() fyne.WidgetRenderer { return scroll.Placed(&s.objects) }

func (s *spot) Tapped(*fyne.PointEvent) { s.view.activate(s.stop) }

func (s *spot) Cursor() desktop.Cursor { return desktop.PointerCursor }

func (s *spot) MouseIn(*desktop.MouseEvent) {
	s.hovered = true
	s.restyle()
}

func (s *spot) MouseMoved(*desktop.MouseEvent) {}

func (s *spot) MouseOut() {
	s.hovered = false
	s.restyle()
	s.view.setDone(0)
}

func applyPaint(box *canvas.Rectangle, paint Paint) {
	box.FillColor, box.StrokeColor, box.StrokeWidth = paint.Fill, paint.Stroke, 0
	if paint.Stroke != nil {
		box.StrokeWidth = 1
	}
	box.CornerRadius = paint.Radius
}
