package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"tickmark/widgets/look"
)

// Control is embedded in place of Base by a widget that is pressed by click, Space or Enter. The
// widget draws itself from Focused, Hovered and Disabled. A click leaves the focus where it is.
type Control struct {
	Base
	// OnTapped is called when the control is pressed.
	OnTapped func()

	focused, hovered, disabled bool
}

// Focused reports whether the control has the keyboard focus.
func (c *Control) Focused() bool { return c.focused }

// Hovered reports whether the pointer is over the control and it can be pressed.
func (c *Control) Hovered() bool { return c.hovered && !c.disabled }

// FlatPaint returns the paint behind a control that has no box: only its hover and its focus ring.
func (c *Control) FlatPaint() Paint {
	paint := Ring(c.focused)
	if c.Hovered() {
		paint.Fill, paint.Radius = look.Hover, look.Radius
	}
	return paint
}

// Disabled implements fyne.Disableable.
func (c *Control) Disabled() bool { return c.disabled }

// Enable implements fyne.Disableable.
func (c *Control) Enable() { c.SetDisabled(false) }

// Disable implements fyne.Disableable.
func (c *Control) Disable() { c.SetDisabled(true) }

// SetDisabled says whether the control ignores presses.
func (c *Control) SetDisabled(disabled bool) {
	if disabled && c.focused {
		c.ReleaseFocus()
	}
	c.flag(&c.disabled, disabled)
}

func (c *Control) flag(field *bool, value bool) {
	if *field != value {
		*field = value
		c.Rearrange()
	}
}

// Tapped implements fyne.Tappable.
func (c *Control) Tapped(*fyne.PointEvent) {
	if !c.disabled && c.OnTapped != nil {
		c.OnTapped()
	}
}

// FocusGained implements fyne.Focusable.
func (c *Control) FocusGained() {
	c.flag(&c.focused, true)
	c.Reveal()
}

// FocusLost implements fyne.Focusable.
func (c *Control) FocusLost() { c.flag(&c.focused, false) }

// TypedRune implements fyne.Focusable.
func (c *Control) TypedRune(rune) {}

// TypedKey implements fyne.Focusable.
func (c *Control) TypedKey(event *fyne.KeyEvent) {
	if Presses(event.Name) {
		c.Tapped(nil)
	} else {
		c.PassKey(event)
	}
}

// Presses reports whether a key presses the focused control.
func Presses(key fyne.KeyName) bool {
	return key == fyne.KeySpace || key == fyne.KeyReturn || key == fyne.KeyEnter
}

// MouseIn implements desktop.Hoverable.
func (c *Control) MouseIn(*desktop.MouseEvent) { c.flag(&c.hovered, true) }

// MouseMoved implements desktop.Hoverable.
func (c *Control) MouseMoved(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (c *Control) MouseOut() { c.flag(&c.hovered, false) }
