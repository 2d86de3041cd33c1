package scroll

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/look"
)

const (
	// BarWidth is the least right margin that keeps rows clear of the scroll bar.
	BarWidth   = 12
	thumbWidth = 6
	minThumb   = 28
)

// bar is the scroll bar. While it is dragged its thumb follows the pointer and not the list, whose length
// is only an estimate.
type bar struct {
	widget.BaseWidget
	thumb    *canvas.Rectangle
	seek     func(scrolled float32)
	dragging bool
	// grip is how far below the top of the thumb the pointer holds it.
	grip            float32
	scrolled, share float32
}

func newBar(seek func(float32)) *bar {
	b := &bar{seek: seek, thumb: &canvas.Rectangle{CornerRadius: thumbWidth / 2}}
	b.ExtendBaseWidget(b)
	return b
}

func (b *bar) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(b.thumb))
}

func (b *bar) show(scrolled, share float32) {
	b.scrolled, b.share = scrolled, share
	if b.dragging {
		return
	}
	track := b.Size().Height
	b.thumb.FillColor = look.Color(theme.ColorNameScrollBar)
	b.thumb.Resize(fyne.NewSize(thumbWidth, min(track, max(minThumb, track*share))))
	b.moveThumb(scrolled)
}

func (b *bar) travel() float32 { return max(1, b.Size().Height-b.thumb.Size().Height) }

func (b *bar) moveThumb(scrolled float32) {
	b.thumb.Move(fyne.NewPos((BarWidth-thumbWidth)/2, scrolled*b.travel()))
}

func (b *bar) onThumb(y float32) bool {
	return y >= b.thumb.Position().Y && y <= b.thumb.Position().Y+b.thumb.Size().Height
}

// Tapped brings the thumb to the pointer.
func (b *bar) Tapped(event *fyne.PointEvent) {
	if !b.onThumb(event.Position.Y) {
		b.seek((event.Position.Y - b.thumb.Size().Height/2) / b.travel())
	}
}

func (b *bar) Dragged(event *fyne.DragEvent) {
	if !b.dragging {
		b.dragging, b.grip = true, b.thumb.Size().Height/2
		if start := event.Position.Y - event.Dragged.DY; b.onThumb(start) {
			b.grip = start - b.thumb.Position().Y
		}
	}
	scrolled := max(0, min(1, (event.Position.Y-b.grip)/b.travel()))
	b.moveThumb(scrolled)
	b.seek(scrolled)
}

func (b *bar) DragEnd() {
	b.dragging = false
	b.show(b.scrolled, b.share)
}
