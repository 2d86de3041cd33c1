package kit

import (
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/look"
)

// Kind is the look of a Button.
type Kind int

// The kinds of Button.
const (
	Plain     Kind = iota // Outlined, with a semibold label.
	Primary               // Filled with the accent colour.
	Light                 // Outlined, with a regular label.
	SmallLink             // Small text in the accent colour.
	QuietLink             // Small, quiet text.
)

const (
	buttonPad = 14
	// LinkPad is the room at each side of a link's text, where its focus ring goes.
	LinkPad = 4
	// iconBleed is the empty margin of a Shape that may overlap a button's padding.
	iconBleed = 6
)

// ButtonHeight returns the height of a Button that is not a link, and of a one-line Field.
func ButtonHeight() float32 { return look.SizeBody.LineHeight() + 13 }

// Button is a push button. Given less width than it asks for, it cuts its label short.
//
// It ignores the second half of a double click. That click was aimed at whatever stood there before,
// and must not answer a card that has only just appeared.
type Button struct {
	Control
	// Wary is for a button that gives an answer. It takes no click that may have been meant for the one before.
	Wary       bool
	kind       Kind
	face, ring *Surface
	label      *Text
	icon       *Icon
	shape      Shape
	iconFirst  bool
	minWidth   float32
	// ignoring is set from the press to the tap of a click that is to do nothing.
	ignoring bool
}

// NewButton returns a Button.
func NewButton(label string, kind Kind, onTapped func()) *Button {
	b := &Button{}
	b.init(b, label, kind)
	b.OnTapped = onTapped
	return b
}

func (b *Button) init(self Arranger, label string, kind Kind) {
	b.face, b.ring, b.label, b.icon = NewSurface(Paint{}), NewSurface(Paint{}), NewText("", Style{}), NewIcon()
	b.icon.Hide()
	b.Init(self, b.face, b.ring, b.label, b.icon)
	b.Set(label, kind)
}

// Label returns the whole label.
func (b *Button) Label() string { return b.label.Text() }

// SetLabel replaces the label.
func (b *Button) SetLabel(label string) { b.Set(label, b.kind) }

// Set replaces the label and the kind.
func (b *Button) Set(label string, kind Kind) {
	if kind != b.kind {
		b.kind = kind
		defer b.Changed()
	}
	style := Style{Bold: kind == Plain || kind == Primary, Color: b.ink()}
	if b.link() {
		style.Size = look.SizeDetail
	}
	b.label.Set(label, style)
}

// SetIcon puts a shape after the label, or before it if first.
func (b *Button) SetIcon(shape Shape, first bool) {
	if shape != b.shape || first != b.iconFirst {
		b.shape, b.iconFirst = shape, first
		ShowIf(b.icon, shape.Name != "")
		b.Changed()
	}
}

// SetMinWidth makes the button ask for at least this width.
func (b *Button) SetMinWidth(width float32) {
	b.minWidth = width
	b.Changed()
}

func (b *Button) link() bool { return b.kind == SmallLink || b.kind == QuietLink }

func (b *Button) ink() fyne.ThemeColorName {
	switch {
	case b.disabled, b.kind == QuietLink:
		return look.Quiet
	case b.kind == Primary:
		return look.OnAccent
	case b.link():
		return look.Accent
	}
	return look.Text
}

// extras returns the width of the icon with its gap, and of all that is not label.
func (b *Button) extras() (icon, all float32) {
	if b.icon.Visible() {
		icon = IconSize() - iconBleed - 3
	}
	if b.link() {
		return icon, icon + 2*LinkPad
	}
	return icon, icon + 2*buttonPad
}

// MinSize is the size that shows the whole label.
func (b *Button) MinSize() fyne.Size {
	_, extras := b.extras()
	size := fyne.NewSize(max(b.label.Width()+extras, b.minWidth), ButtonHeight())
	if b.Label() == "" {
		size.Width = size.Height
	}
	if b.link() {
		size.Height = b.label.style.Size.LineHeight() + 4
	}
	return size
}

func (b *Button) paint() Paint {
	paint := Outlined
	switch {
	case b.link():
		if paint = (Paint{Radius: 6}); b.Hovered() {
			paint.Fill = look.Hover
		}
	case b.kind == Primary && b.disabled:
		paint = Paint{Fill: look.Sidebar, Stroke: look.Line, Radius: look.Radius}
	case b.kind == Primary:
		if paint = (Paint{Fill: look.Accent, Radius: look.Radius}); b.Hovered() {
			paint.Fill = look.AccentHover
		}
	case b.Hovered():
		paint.Fill = look.Sidebar
	}
	return paint
}

// Arrange implements Arranger.
func (b *Button) Arrange(size fyne.Size) {
	b.face.Set(b.paint())
	Place(b.face, 0, 0, size.Width, size.Height)
	// The ring lies inside the button, where no scrolling edge can clip it.
	if b.kind == Primary && b.focused {
		b.ring.Set(Paint{Stroke: look.OnAccent, Radius: look.Radius - 2, Thick: true})
		Place(b.ring, 2, 2, size.Width-4, size.Height-4)
	} else {
		b.ring.Set(Ring(b.focused))
		Place(b.ring, 0, 0, size.Width, size.Height)
	}

	icon, extras := b.extras()
	if !b.link() {
		extras = icon + 2*LinkPad // The padding gives way before the label does.
	}
	width := max(0, min(b.label.Width(), size.Width-extras))
	x := floor((size.Width - width - icon) / 2)
	iconX := x + width - 2
	switch {
	case b.Label() == "":
		iconX = (size.Width - IconSize()) / 2
	case b.iconFirst:
		iconX, x = x-iconBleed, x+icon
	}
	b.label.SetColor(b.ink())
	Place(b.label, x, 0, width, size.Height)
	b.icon.Set(b.shape, b.ink())
	Place(b.icon, iconX, (size.Height-IconSize())/2, IconSize(), IconSize())
}

// Cursor implements desktop.Cursorable.
func (b *Button) Cursor() desktop.Cursor {
	if b.link() && !b.disabled {
		return desktop.PointerCursor
	}
	return desktop.DefaultCursor
}

// DoubleClickTime is the default of Windows and macOS.
const DoubleClickTime = 500 * time.Millisecond

// readingTime is the least that it takes to read a card which has come up under the pointer.
const readingTime = 1200 * time.Millisecond

var (
	clock = time.Now
	// lastPress is shared, because the two halves of a double click may land on different buttons.
	lastPress struct {
		at    time.Time
		where fyne.Position
	}
)

// MouseDown implements desktop.Mouseable.
func (b *Button) MouseDown(event *desktop.MouseEvent) {
	now, moved := clock(), event.AbsolutePosition.Subtract(lastPress.where)
	since, distance := now.Sub(lastPress.at), math.Hypot(float64(moved.X), float64(moved.Y))
	double, hasty := since < DoubleClickTime && distance <= 5, since < readingTime && distance <= 40
	b.ignoring = double || b.Wary && hasty
	// A click that a wary button ignores does not start the wait again, so someone who goes on clicking gets through.
	if !b.ignoring || !b.Wary {
		lastPress.at, lastPress.where = now, event.AbsolutePosition
	}
}

// MouseUp implements desktop.Mouseable.
func (b *Button) MouseUp(*desktop.MouseEvent) {}

// Tapped implements fyne.Tappable.
func (b *Button) Tapped(event *fyne.PointEvent) {
	if b.ignoring {
		b.ignoring = false
		return
	}
	b.Control.Tapped(event)
}
