package widgets

import (
	"sort"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
)

// virtual is a stack of rows inside a kit.Scroll that holds widgets only for the rows in view. A row
// keeps its widget for as long as it stays in view.
type virtual[W fyne.CanvasObject] struct {
	kit.Base
	count  func() int
	top    func(i int) float32 // For i from 0 to count, which gives the whole height.
	create func() W
	bind   func(i int, w W)

	from, to float32
	shown    map[int]W
	spare    []W
}

func newVirtual[W fyne.CanvasObject](count func() int, top func(int) float32, create func() W, bind func(int, W)) *virtual[W] {
	v := &virtual[W]{count: count, top: top, create: create, bind: bind, shown: map[int]W{}}
	v.Init(v)
	return v
}

func (v *virtual[W]) HeightFor(float32) float32 { return v.top(v.count()) }

// View implements kit.Viewer.
func (v *virtual[W]) View(top, bottom float32) {
	if top != v.from || bottom != v.to {
		v.from, v.to = top, bottom
		v.Rearrange()
	}
}

// rowAt returns the first row that ends below y, or the count if none does.
func (v *virtual[W]) rowAt(y float32) int {
	return sort.Search(v.count(), func(i int) bool { return v.top(i+1) > y })
}

func (v *virtual[W]) Arrange(size fyne.Size) {
	first := v.rowAt(v.from)
	end := first
	for end < v.count() && v.top(end) < v.to {
		end++
	}
	for i, w := range v.shown {
		if i < first || i >= end {
			v.spare = append(v.spare, w)
			delete(v.shown, i)
		}
	}
	rows := make([]fyne.CanvasObject, 0, end-first)
	for i := first; i < end; i++ {
		rows = append(rows, v.widgetFor(i))
	}
	v.SetChildren(rows...)
	for i := first; i < end; i++ {
		v.bind(i, v.shown[i])
		kit.Place(v.shown[i], 0, v.top(i), size.Width, v.top(i+1)-v.top(i))
	}
}

func (v *virtual[W]) widgetFor(i int) W {
	w, ok := v.shown[i]
	switch last := len(v.spare) - 1; {
	case ok:
	case last >= 0:
		w, v.spare = v.spare[last], v.spare[:last]
	default:
		w = v.create()
	}
	v.shown[i] = w
	return w
}
