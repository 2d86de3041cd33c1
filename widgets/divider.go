package widgets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
)

// dividerReach is how far to each side of its line a divider can be grabbed.
const dividerReach = 3

// divider is a thin upright line that can be dragged sideways.
type divider struct {
	kit.Base
	line      *kit.Surface
	onDragged func(x float32)
	onDropped func()
}

func newDivider(onDragged func(x float32), onDropped func()) *divider {
	d := &divider{line: kit.NewSurface(kit.Paint{Fill: look.Line}), onDragged: onDragged, onDropped: onDropped}
	d.Init(d, d.line)
	return d
}

func (d *divider) placeAt(x, height float32) {
	kit.Place(d, x-dividerReach, 0, 2*dividerReach+1, height)
}

func (d *divider) Arrange(size fyne.Size) { kit.Place(d.line, dividerReach, 0, 1, size.Height) }
func (d *divider) Cursor() desktop.Cursor { return desktop.HResizeCursor }
func (d *divider) DragEnd()               { d.onDropped() }

func (d *divider) Dragged(event *fyne.DragEvent) { d.onDragged(d.Position().X + event.Position.X) }
