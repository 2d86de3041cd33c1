package textlayout

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/kit"
	"tickmark/widgets/scroll"
)

// View is a cell of a scroll.List that lays its values out on a drawing.
type View struct {
	widget.BaseWidget
	// whole is the widget that embeds the view, which is the only one that Fyne knows to be on a canvas.
	whole   fyne.Widget
	drawing Drawing
	stops   []scroll.Stop
	// drawn lists the marks that have objects. It is stale after the drawing has been filled again.
	drawn []int
	stale bool
	// focused and done are the stops, counted from 1, that have the keyboard and were last activated.
	focused, done int

	objects []fyne.CanvasObject
	texts   pool[canvas.Text]
	boxes   pool[canvas.Rectangle]
	icons   pool[*kit.Icon]
	images  pool[canvas.Image]
	spots   pool[spot]
}

// ExtendBaseWidget is for the type that embeds the view to call.
func (v *View) ExtendBaseWidget(whole fyne.Widget) {
	v.whole = whole
	v.BaseWidget.ExtendBaseWidget(whole)
}

// Blank empties the view and returns the drawing to fill. The type that embeds the view calls it from Fill.
func (v *View) Blank() *Drawing {
	v.drawing.Reset()
	v.stops, v.done, v.stale = nil, 0, true
	return &v.drawing
}

// Expose implements scroll.Cell.
func (v *View) Expose(top, bottom float32) {
	seen := make([]int, 0, len(v.drawn))
	for i := range v.drawing.marks {
		if r := v.drawing.marks[i].Rect; r.Y < bottom && r.Y+r.H > top {
			seen = append(seen, i)
		}
	}
	if v.stale || !slices.Equal(seen, v.drawn) {
		v.drawn, v.stale = seen, false
		v.draw()
	}
}

// Stops implements scroll.Cell.
func (v *View) Stops() []scroll.Stop {
	for i := len(v.stops); i < len(v.drawing.stops); i++ {
		stop := v.drawing.stops[i]
		stop.Do = func() { v.activate(i + 1) }
		v.stops = append(v.stops, stop)
	}
	return v.stops
}

// Highlight implements scroll.Cell.
func (v *View) Highlight(stop int) {
	if v.focused != stop+1 {
		v.focused, v.done = stop+1, 0
		v.draw()
	}
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer { return scroll.Placed(&v.objects) }

func (v *View) activate(stop int) {
	// The row may have changed between the press and the release of the mouse button.
	if stop <= len(v.drawing.stops) {
		v.setDone(stop)
		v.drawing.stops[stop-1].Do()
	}
}

func (v *View) setDone(stop int) {
	if v.done != stop && !v.stale {
		v.done = stop
		v.draw()
	}
}

// pool reuses canvas objects, because Fyne remembers each one that it has painted for a minute.
type pool[T any] struct {
	all  []*T
	used int
}

func (p *pool[T]) next() *T {
	if p.used == len(p.all) {
		p.all = append(p.all, new(T))
	}
	p.used++
	return p.all[p.used-1]
}
