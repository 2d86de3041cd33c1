package kit

import (
	"slices"

	"fyne.io/fyne/v2"
)

// Canvas returns the canvas that the widget is on, or nil. Fyne knows the canvas only of what it has
// drawn, so this also asks the widget's parents, and then the windows.
func (b *Base) Canvas() fyne.Canvas {
	driver := fyne.CurrentApp().Driver()
	root := b
	for p := b; p != nil; p = p.parent {
		if c := driver.CanvasForObject(p.self); c != nil {
			return c
		}
		root = p
	}
	for _, w := range driver.AllWindows() {
		c, top := w.Canvas(), fyne.CanvasObject(root.self)
		if c.Content() == top || slices.Contains(c.Overlays().List(), top) {
			return c
		}
	}
	return nil
}

// TakeFocus gives the keyboard focus to target, which is the widget or something inside it.
func (b *Base) TakeFocus(target fyne.Focusable) {
	if c := b.Canvas(); c != nil {
		c.Focus(target)
	}
}

// HoldsFocus reports whether the keyboard focus is on the widget or inside it.
func (b *Base) HoldsFocus() bool {
	c := b.Canvas()
	if c == nil {
		return false
	}
	focused, ok := c.Focused().(based)
	if !ok {
		return false
	}
	for p := focused.base(); p != nil; p = p.parent {
		if p == b {
			return true
		}
	}
	return false
}

// ReleaseFocus takes the keyboard focus out of the widget. Fyne would go on sending keys to a
// control that has left the screen.
func (b *Base) ReleaseFocus() {
	if b.HoldsFocus() {
		b.Canvas().Unfocus()
	}
}

// KeyCatcher is a widget that handles keys which the focused control inside it has no use for.
type KeyCatcher interface {
	// CatchKey reports whether it used the key.
	CatchKey(key fyne.KeyName) bool
}

// PassKey offers an unused key to the widgets around this one, innermost first, and last to the
// canvas. That is how Escape reaches a sheet and Page Down reaches a scrolling page.
func (b *Base) PassKey(event *fyne.KeyEvent) {
	for p := b.parent; p != nil; p = p.parent {
		if catcher, ok := p.self.(KeyCatcher); ok && catcher.CatchKey(event.Name) {
			return
		}
	}
	if c := b.Canvas(); c != nil && c.OnTypedKey() != nil {
		c.OnTypedKey()(event)
	}
}
