package widgets

import "fyne.io/fyne/v2"

// pool keeps one widget for each value of a list from one Set to the next, so that equal values
// repaint nothing and the keyboard focus stays put.
type pool[W fyne.CanvasObject] []W

// fill sizes the pool to count widgets, hands each to set, and returns them.
func (p *pool[W]) fill(count int, create func() W, set func(i int, w W)) []fyne.CanvasObject {
	for len(*p) < count {
		*p = append(*p, create())
	}
	*p = (*p)[:count]
	objects := make([]fyne.CanvasObject, count)
	for i, w := range *p {
		set(i, w)
		objects[i] = w
	}
	return objects
}
