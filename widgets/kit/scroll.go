package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"tickmark/widgets/look"
)

// Viewer is a tall widget inside a Scroll that draws only what can be seen.
type Viewer interface {
	// View gives the span in view, in the widget's own coordinates. It may lie outside the widget.
	View(top, bottom float32)
}

// Scroll shows content of any height, and scrolls it up and down when it does not fit. Only then is
// it a stop for the Tab key, so that its text can be read by keyboard.
type Scroll struct {
	Base
	// Passive keeps it from being a stop, for content whose own controls reach every part of it.
	Passive bool

	inner   *container.Scroll
	canvas  *scrollCanvas
	ring    *Surface
	content fyne.CanvasObject
}

// scrollCanvas gives Fyne's scroller the MinSize that it goes by.
type scrollCanvas struct {
	Base
	height float32
}

func (c *scrollCanvas) MinSize() fyne.Size { return fyne.NewSize(0, c.height) }

func (c *scrollCanvas) Arrange(size fyne.Size) {
	for _, child := range c.children {
		Place(child, 0, 0, size.Width, size.Height)
	}
}

// NewScroll returns a Scroll.
func NewScroll(content fyne.CanvasObject) *Scroll {
	s := &Scroll{canvas: &scrollCanvas{}, ring: NewSurface(Paint{}), content: content}
	s.canvas.Init(s.canvas, content)
	s.canvas.parent = &s.Base
	s.inner = container.NewVScroll(s.canvas)
	s.inner.OnScrolled = func(fyne.Position) { s.view() }
	s.Init(s, s.inner, s.ring)
	return s
}

// HeightFor returns the height at which nothing needs to scroll.
func (s *Scroll) HeightFor(width float32) float32 { return HeightFor(s.content, width) }

// MinSize is nothing, since the content can scroll.
func (s *Scroll) MinSize() fyne.Size { return fyne.Size{} }

// Arrange implements Arranger.
func (s *Scroll) Arrange(size fyne.Size) {
	offset, height := s.Offset(), ceil(s.HeightFor(size.Width))
	grew := height != s.canvas.height
	s.canvas.height = height
	s.canvas.Resize(fyne.NewSize(size.Width, max(height, size.Height)))
	if s.canvas.stale || s.canvas.state != s.state {
		s.canvas.Rearrange()
	}
	s.inner.Resize(size)
	if grew {
		s.inner.Refresh()
	}
	// Fyne's scroller swallows the wheel even when it cannot move, which would stall a page around it.
	var shown fyne.CanvasObject = s.canvas
	if s.overflows() {
		shown = s.inner
	}
	if s.children[0] != shown {
		s.children[0] = shown
		canvas.Refresh(s)
	}
	Place(s.ring, 0, 0, size.Width, size.Height)
	s.SetOffset(offset)
}

// Offset returns how far the content is scrolled.
func (s *Scroll) Offset() float32 { return s.inner.Offset.Y }

// SetOffset scrolls the content, as far as it goes.
func (s *Scroll) SetOffset(y float32) {
	s.inner.ScrollToOffset(fyne.NewPos(0, floor(max(0, min(y, s.canvas.height-s.Size().Height)))))
	s.view()
}

// ScrollIntoView scrolls as little as it takes to show a span of the content, or its start.
func (s *Scroll) ScrollIntoView(top, bottom float32) {
	s.SetOffset(min(top, max(s.Offset(), bottom-s.Size().Height)))
}

func (s *Scroll) view() {
	// Rows that come into view change nothing about the layout around them.
	busy := s.canvas.busy
	s.canvas.busy = true
	tellViewers(s.content, s.Offset(), s.Offset()+s.Size().Height)
	s.canvas.busy = busy
}

func tellViewers(o fyne.CanvasObject, top, bottom float32) {
	if _, nested := o.(*Scroll); nested || !o.Visible() {
		return
	}
	if v, ok := o.(Viewer); ok {
		v.View(top, bottom)
	} else if b, ok := o.(based); ok && b.base().self == o {
		for _, child := range b.base().children {
			y := child.Position().Y
			tellViewers(child, top-y, bottom-y)
		}
	}
}

// Reveal scrolls the widget into view in each Scroll that it is inside.
func (b *Base) Reveal() {
	const margin = 8
	var y float32
	for p := b; p.parent != nil; p = p.parent {
		if s, ok := p.parent.self.(*Scroll); ok {
			s.ScrollIntoView(y-margin, y+b.Size().Height+margin)
		}
		y += p.Position().Y
	}
}

func (s *Scroll) overflows() bool { return s.canvas.height > s.Size().Height }

// CatchKey implements KeyCatcher.
func (s *Scroll) CatchKey(key fyne.KeyName) bool {
	line := 2 * look.SizeBody.LineHeight()
	page := max(line, s.Size().Height-line)
	step, ok := map[fyne.KeyName]float32{
		fyne.KeyUp: -line, fyne.KeyDown: line,
		fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -s.canvas.height, fyne.KeyEnd: s.canvas.height,
	}[key]
	if !ok || !s.overflows() {
		return false
	}
	s.SetOffset(s.Offset() + step)
	return true
}

// TypedKey implements fyne.Focusable.
func (s *Scroll) TypedKey(event *fyne.KeyEvent) {
	if !s.CatchKey(event.Name) {
		s.PassKey(event)
	}
}

// TypedRune implements fyne.Focusable.
func (s *Scroll) TypedRune(rune) {}

// FocusGained implements fyne.Focusable.
func (s *Scroll) FocusGained() { s.ring.Set(Ring(true)) }

// FocusLost implements fyne.Focusable.
func (s *Scroll) FocusLost() { s.ring.Set(Ring(false)) }

// Disabled tells Fyne whether the Tab key passes it by.
func (s *Scroll) Disabled() bool { return s.Passive || !s.overflows() }

// Enable implements fyne.Disableable.
func (s *Scroll) Enable() { s.Passive = false }

// Disable implements fyne.Disableable.
func (s *Scroll) Disable() { s.Passive = true }
