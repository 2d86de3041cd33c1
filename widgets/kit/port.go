package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Port shows part of what scrolls. It takes the wheel, which also makes Fyne clip its objects.
type Port struct {
	widget.BaseWidget
	Objects []fyne.CanvasObject
	// Pan, if set, is given the wheel's sideways turns.
	Pan      func(pixels float32)
	scrollBy func(pixels float32)
}

// NewPort returns an empty Port.
func NewPort(scrollBy func(pixels float32)) *Port {
	p := &Port{scrollBy: scrollBy}
	p.ExtendBaseWidget(p)
	return p
}

// Scrolled implements fyne.Scrollable.
func (p *Port) Scrolled(event *fyne.ScrollEvent) {
	if by := event.Scrolled; p.Pan != nil && by.DX*by.DX > by.DY*by.DY {
		p.Pan(-by.DX)
	} else {
		p.scrollBy(-by.DY)
	}
}

// CreateRenderer implements fyne.Widget.
func (p *Port) CreateRenderer() fyne.WidgetRenderer { return Placed(&p.Objects) }

// Placed returns a renderer for a widget that positions its own objects and keeps them in a slice.
func Placed(objects *[]fyne.CanvasObject) fyne.WidgetRenderer { return placed{objects} }

// placed holds no state, because Fyne drops the renderer of a widget that has been hidden for a minute.
type placed struct{ objects *[]fyne.CanvasObject }

func (p placed) Objects() []fyne.CanvasObject { return *p.objects }
func (placed) MinSize() fyne.Size             { return fyne.Size{} }
func (placed) Layout(fyne.Size)               {}
func (placed) Refresh()                       {}
func (placed) Destroy()                       {}
