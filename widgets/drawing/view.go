package drawing

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/kit"
)

// State is what the person is doing to a row. Its spots count from 1.
type State struct {
	Hovered, Focused, Pressed int
	// From and To bound what is selected.
	From, To int
}

// View shows a drawing. It takes no events: the list that it is in does.
type View struct {
	widget.BaseWidget
	Drawing Drawing

	// drawn lists what has objects. It is stale after the drawing has been filled again.
	drawn       []seen
	stale       bool
	state       State
	top, bottom float32

	objects []fyne.CanvasObject
	texts   pool[canvas.Text]
	boxes   pool[canvas.Rectangle]
	icons   pool[*kit.Icon]
	images  pool[canvas.Image]
}

// seen is a mark that is on screen, and of a text its first and last line there.
type seen struct{ mark, first, last int }

// NewView returns an empty View.
func NewView() *View {
	v := &View{}
	v.ExtendBaseWidget(v)
	return v
}

// Blank empties the view and returns the drawing to fill.
func (v *View) Blank() *Drawing {
	v.Drawing.Reset()
	v.stale = true
	return &v.Drawing
}

// Expose draws the part between two heights, unless that would look as it does.
func (v *View) Expose(top, bottom float32, state State) {
	now := make([]seen, 0, len(v.drawn))
	for i := range v.Drawing.marks {
		if m := &v.Drawing.marks[i]; m.H > 0 && m.Y < bottom && m.Y+m.H > top {
			next := seen{mark: i}
			if m.kind == textMark {
				next.first, next.last = m.block.LineAt(top-m.down), m.block.LineAt(bottom-m.down)
			}
			now = append(now, next)
		}
	}
	if v.stale || state != v.state || !slices.Equal(now, v.drawn) {
		v.drawn, v.stale, v.state, v.top, v.bottom = now, false, state, top, bottom
		v.draw()
	}
}

// CreateRenderer implements fyne.Widget.
func (v *View) CreateRenderer() fyne.WidgetRenderer { return kit.Placed(&v.objects) }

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
