package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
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

// Bar is the scroll bar. While it is dragged its thumb follows the pointer and not the list, whose length
// is only an estimate.
type Bar struct {
	widget.BaseWidget
	thumb    *canvas.Rectangle
	seek     func(scrolled float32)
	dragging bool
	// grip is how far below the top of the thumb the pointer holds it.
	grip            float32
	scrolled, share float32
}

// NewBar returns a Bar that asks for a share of the way from the top to the end.
func NewBar(seek func(float32)) *Bar {
	b := &Bar{seek: seek, thumb: &canvas.Rectangle{CornerRadius: thumbWidth / 2}}
	b.ExtendBaseWidget(b)
	return b
}

func (b *Bar) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewWithoutLayout(b.thumb))
}

// Set puts the bar at the right of an area. Its content is scrolled so far, and so much of it is in view, both from 0 to 1.
func (b *Bar) Set(area fyne.Size, scrolled, share float32) {
	Place(b, area.Width-BarWidth, 0, BarWidth, area.Height)
	b.show(scrolled, share)
}

// Cursor keeps the pointer an arrow beside text.
func (b *Bar) Cursor() desktop.Cursor { return desktop.DefaultCursor }

func (b *Bar) show(scrolled, share float32) {
	b.scrolled, b.share = scrolled, share
	if b.dragging {
		return
	}
	track := b.Size().Height
	b.thumb.FillColor = look.Color(theme.ColorNameScrollBar)
	b.thumb.Resize(fyne.NewSize(thumbWidth, min(track, max(minThumb, track*share))))
	b.moveThumb(scrolled)
}

func (b *Bar) travel() float32 { return max(1, b.Size().Height-b.thumb.Size().Height) }

func (b *Bar) moveThumb(scrolled float32) {
	b.thumb.Move(fyne.NewPos((BarWidth-thumbWidth)/2, scrolled*b.travel()))
}

func (b *Bar) onThumb(y float32) bool {
	return y >= b.thumb.Position().Y && y <= b.thumb.Position().Y+b.thumb.Size().Height
}

// Tapped brings the thumb to the pointer.
func (b *Bar) Tapped(event *fyne.PointEvent) {
	if !b.onThumb(event.Position.Y) {
		b.seek((event.Position.Y - b.thumb.Size().Height/2) / b.travel())
	}
}

func (b *Bar) Dragged(event *fyne.DragEvent) {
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

func (b *Bar) DragEnd() {
	b.dragging = false
	b.show(b.scrolled, b.share)
}
