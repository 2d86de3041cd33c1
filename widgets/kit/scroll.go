package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/look"
)

// Scroll shows content of any height, and scrolls it up and down when it does not fit. Only then is
// it a stop for the Tab key, so that its text can be read by keyboard.
type Scroll struct {
	Base
	// Passive keeps it from being a stop, for content whose own controls reach every part of it.
	Passive bool

	port    *Port
	bar     *Bar
	ring    *Surface
	content fyne.CanvasObject
	// height is the content's, and offset how much of it is above the edge.
	height, offset float32
}

// NewScroll returns a Scroll.
func NewScroll(content fyne.CanvasObject) *Scroll {
	s := &Scroll{ring: NewSurface(Paint{}), content: content}
	s.port = NewPort(func(pixels float32) { s.SetOffset(s.offset + pixels) })
	s.bar = NewBar(func(scrolled float32) { s.SetOffset(scrolled * (s.height - s.Size().Height)) })
	s.port.Objects = []fyne.CanvasObject{content, s.bar}
	s.Init(s, content, s.ring)
	return s
}

// HeightFor returns the height at which nothing needs to scroll.
func (s *Scroll) HeightFor(width float32) float32 { return HeightFor(s.content, width) }

// MinSize is nothing, since the content can scroll.
func (s *Scroll) MinSize() fyne.Size { return fyne.Size{} }

// Arrange implements Arranger.
func (s *Scroll) Arrange(size fyne.Size) {
	s.height = ceil(s.HeightFor(size.Width))
	// The port swallows the wheel even when it cannot move, which would stall a page around it.
	shown := s.content
	if s.overflows() {
		shown = s.port
	}
	if s.children[0] != shown {
		s.children[0] = shown
		canvas.Refresh(s)
	}
	s.port.Resize(size)
	Place(s.ring, 0, 0, size.Width, size.Height)
	s.SetOffset(s.offset)
}

// SetOffset scrolls the content, as far as it goes.
func (s *Scroll) SetOffset(y float32) {
	size, was := s.Size(), s.offset
	s.offset = floor(max(0, min(y, s.height-size.Height)))
	Place(s.content, 0, -s.offset, size.Width, max(s.height, size.Height))
	s.bar.Set(size, s.offset/max(s.height-size.Height, 1), size.Height/max(s.height, 1))
	if s.offset != was {
		canvas.Refresh(s)
	}
}

// ScrollIntoView scrolls as little as it takes to show a span of the content, or its start.
func (s *Scroll) ScrollIntoView(top, bottom float32) {
	s.SetOffset(min(top, max(s.offset, bottom-s.Size().Height)))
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

func (s *Scroll) overflows() bool { return s.height > s.Size().Height }

// CatchKey implements KeyCatcher.
func (s *Scroll) CatchKey(key fyne.KeyName) bool {
	line := 2 * look.SizeBody.LineHeight()
	page := max(line, s.Size().Height-line)
	step, ok := map[fyne.KeyName]float32{
		fyne.KeyUp: -line, fyne.KeyDown: line,
		fyne.KeyPageUp: -page, fyne.KeyPageDown: page,
		fyne.KeyHome: -s.height, fyne.KeyEnd: s.height,
	}[key]
	if !ok || !s.overflows() {
		return false
	}
	s.SetOffset(s.offset + step)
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
