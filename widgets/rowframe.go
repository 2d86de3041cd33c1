package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// listRow is a widget that embeds rowFrame.
type listRow interface {
	fyne.CanvasObject
	frame() *rowFrame
}

type rowState struct {
	key              show.ID
	role             rowRole
	selected, ringed bool
}

// rowFrame is what the rows of every rowList share: the pointer, the selection and the focus ring.
type rowFrame struct {
	kit.Base
	list    *rowList
	face    *kit.Surface
	state   rowState
	hovered bool
}

func (r *rowFrame) initRow(self kit.Arranger, list *rowList, parts ...fyne.CanvasObject) {
	r.list, r.face = list, kit.NewSurface(kit.Paint{})
	r.Init(self, append([]fyne.CanvasObject{r.face}, parts...)...)
}

func (r *rowFrame) frame() *rowFrame { return r }

func (r *rowFrame) setState(state rowState) {
	if state != r.state {
		r.state = state
		r.Changed()
	}
}

func (r *rowFrame) placeFace(selection fyne.ThemeColorName, width, height float32) {
	paint := kit.Ring(r.state.ringed)
	switch {
	case r.state.selected:
		paint.Fill, paint.Radius = selection, look.Radius
	case r.hovered && r.state.role != roleHeading:
		paint.Fill, paint.Radius = look.Hover, look.Radius
	}
	r.face.Set(paint)
	kit.Place(r.face, 0, 0, width, height)
}

func (r *rowFrame) Tapped(*fyne.PointEvent) {
	if state := r.state; state.role != roleHeading {
		r.list.point(state.key)
		r.list.press(state.key, state.role)
	}
}

func (r *rowFrame) TappedSecondary(event *fyne.PointEvent) {
	if state := r.state; state.role == roleItem {
		r.list.point(state.key)
		r.list.source.rowMenu(state.key, event.AbsolutePosition)
	}
}

func (r *rowFrame) MouseIn(*desktop.MouseEvent)    { r.hover(true) }
func (r *rowFrame) MouseMoved(*desktop.MouseEvent) {}
func (r *rowFrame) MouseOut()                      { r.hover(false) }

func (r *rowFrame) hover(on bool) {
	r.hovered = on
	r.Rearrange()
}
