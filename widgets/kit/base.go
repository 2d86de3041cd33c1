// Package kit holds the basic controls and layouts that Tickmark's screens are built from.
//
// Fyne sizes things by MinSize, which cannot say "this tall at that width". Here a widget whose
// height depends on its width is a Fitter, and widgets that embed Base tell their parents when they
// change, so a screen is right at its first layout and straight after every Set. Everything is for
// the UI thread only.
package kit

import (
	"math"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/look"
)

// Arranger is a widget that embeds Base.
type Arranger interface {
	fyne.Widget
	// Arrange styles the children and then puts them in place. It runs after a resize, a change of
	// theme, and a call to Changed on the widget or on anything inside it.
	Arrange(size fyne.Size)
}

// Fitter is an object whose height depends on its width.
type Fitter interface {
	HeightFor(width float32) float32
}

// Base is embedded by widgets in place of widget.BaseWidget, and supplies their renderer.
type Base struct {
	widget.BaseWidget
	self     Arranger
	parent   *Base
	children []fyne.CanvasObject
	state    look.State
	stale    bool // Something inside has changed since the last Arrange.
	busy     bool // An Arrange or a Batch is under way, and will see to what is stale.
}

type based interface{ base() *Base }

func (b *Base) base() *Base { return b }

// Init must be called once by the embedding widget's constructor.
func (b *Base) Init(self Arranger, children ...fyne.CanvasObject) {
	b.self = self
	b.ExtendBaseWidget(self)
	b.SetChildren(children...)
}

// Children returns the objects inside, which the caller must not alter.
func (b *Base) Children() []fyne.CanvasObject { return b.children }

// SetChildren replaces the objects inside, skipping nil ones. Their order is both the drawing order
// and the order of the Tab key.
func (b *Base) SetChildren(children ...fyne.CanvasObject) {
	children = slices.DeleteFunc(slices.Clone(children), func(o fyne.CanvasObject) bool { return o == nil })
	if slices.Equal(children, b.children) {
		return
	}
	for _, old := range b.children {
		if c, ok := old.(based); ok && c.base().parent == b && !slices.Contains(children, old) {
			c.base().ReleaseFocus()
			c.base().parent = nil
		}
	}
	for _, child := range children {
		if c, ok := child.(based); ok && c.base() != b {
			c.base().parent = b
		}
	}
	b.children = children
	canvas.Refresh(b.self)
	b.Changed()
}

// Changed lays out the widget and all that contains it again. It repaints only what then differs.
func (b *Base) Changed() {
	for p := b; ; p = p.parent {
		p.stale = true
		if p.busy || p.Hidden {
			return
		}
		if p.parent == nil {
			p.Rearrange()
			return
		}
	}
}

// Batch runs several changes to things inside the widget, and lays out once at the end.
func (b *Base) Batch(changes func()) {
	if b.busy {
		changes()
		return
	}
	b.busy = true
	changes()
	b.busy = false
	if b.stale {
		b.Changed()
	}
}

// Rearrange lays out this widget alone, after a change that cannot alter the size it wants.
func (b *Base) Rearrange() {
	if b.busy || b.Size().Width <= 0 {
		b.stale = true
		return
	}
	b.busy = true
	if now := look.Now(); now != b.state {
		// Fyne restyles only what is in a window at the moment the theme changes.
		if b.state != (look.State{}) {
			b.refreshForeign()
		}
		b.state = now
	}
	b.self.Arrange(b.Size())
	b.busy, b.stale = false, false
}

func (b *Base) refreshForeign() {
	for _, child := range b.children {
		if c, ok := child.(based); !ok || c.base() == b {
			child.Refresh()
		}
	}
}

// Show makes the widget visible and makes room for it.
func (b *Base) Show() { b.setHidden(false) }

// Hide makes the widget invisible, closes the gap, and takes the keyboard focus out of it.
func (b *Base) Hide() { b.setHidden(true) }

func (b *Base) setHidden(hidden bool) {
	if b.Hidden == hidden {
		return
	}
	if hidden {
		b.ReleaseFocus()
	}
	b.Hidden = hidden
	if b.parent == nil {
		b.Refresh()
		return
	}
	canvas.Refresh(b.parent.self)
	b.parent.Changed()
}

// MinSize is the height at the present width for a Fitter, and nothing otherwise.
func (b *Base) MinSize() fyne.Size {
	if f, ok := b.self.(Fitter); ok && b.Size().Width > 0 {
		return fyne.NewSize(0, f.HeightFor(b.Size().Width))
	}
	return fyne.Size{}
}

// CreateRenderer implements fyne.Widget.
func (b *Base) CreateRenderer() fyne.WidgetRenderer { return renderer{b} }

type renderer struct{ b *Base }

func (r renderer) Destroy()                     {}
func (r renderer) Layout(fyne.Size)             { r.b.Rearrange() }
func (r renderer) MinSize() fyne.Size           { return r.b.self.MinSize() }
func (r renderer) Objects() []fyne.CanvasObject { return r.b.children }

func (r renderer) Refresh() {
	r.b.Rearrange()
	canvas.Refresh(r.b.self)
}

// Place moves and sizes a child, on whole pixels so that lines stay sharp.
func Place(o fyne.CanvasObject, x, y, width, height float32) {
	if pos := fyne.NewPos(floor(x), floor(y)); pos != o.Position() {
		o.Move(pos)
	}
	if size := fyne.NewSize(ceil(max(width, 0)), ceil(max(height, 0))); size != o.Size() {
		o.Resize(size)
	} else if c, ok := o.(based); ok && (c.base().stale || c.base().state != look.Now()) {
		c.base().Rearrange()
	}
}

// HeightFor returns the height that any object needs at a width, which is none if it is hidden.
func HeightFor(o fyne.CanvasObject, width float32) float32 {
	if o == nil || !o.Visible() {
		return 0
	}
	if f, ok := o.(Fitter); ok {
		return f.HeightFor(width)
	}
	return o.MinSize().Height
}

// ShowIf shows or hides an object, and does nothing if it is already so.
func ShowIf(o fyne.CanvasObject, shown bool) {
	switch {
	case shown == o.Visible():
	case shown:
		o.Show()
	default:
		o.Hide()
	}
}

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }
func ceil(v float32) float32  { return float32(math.Ceil(float64(v))) }
