package scrolltest

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// selectable is a list, as the mouse and the keyboard know it.
type selectable interface {
	fyne.CanvasObject
	fyne.Draggable
	fyne.Tappable
	fyne.SecondaryTappable
	desktop.Mouseable
}

// Mouse does what Fyne's test driver cannot: it presses and drags in the list under a point, as the real driver does.
type Mouse struct{ Root fyne.CanvasObject }

func (m Mouse) listAt(at fyne.Position) (list selectable, origin fyne.Position) {
	walkFrom(m.Root, func(object fyne.CanvasObject, corner fyne.Position) {
		inside, size := at.Subtract(corner), object.Size()
		if found, ok := object.(selectable); ok && inside.X >= 0 && inside.Y >= 0 && inside.X < size.Width && inside.Y < size.Height {
			list, origin = found, corner
		}
	})
	return list, origin
}

// Click clicks a number of times in a row, with some keys held.
func (m Mouse) Click(at fyne.Position, times int, held fyne.KeyModifier) {
	list, origin := m.listAt(at)
	event := fyne.PointEvent{AbsolutePosition: at, Position: at.Subtract(origin)}
	for range times {
		list.MouseDown(&desktop.MouseEvent{PointEvent: event, Button: desktop.MouseButtonPrimary, Modifier: held})
		list.Tapped(&event)
	}
}

// RightClick asks for the menu.
func (m Mouse) RightClick(at fyne.Position) {
	list, origin := m.listAt(at)
	list.TappedSecondary(&fyne.PointEvent{AbsolutePosition: at, Position: at.Subtract(origin)})
}

// Drag drags from one point to another.
func (m Mouse) Drag(from, to fyne.Position) {
	list, origin := m.listAt(from)
	list.MouseDown(&desktop.MouseEvent{Position: from.Subtract(origin), Button: desktop.MouseButtonPrimary})
	list.Dragged(&fyne.DragEvent{Position: to.Subtract(origin)})
	list.DragEnd()
}

// Start returns a point just inside the text's left edge.
func (t Text) Start() fyne.Position { return t.At.AddXY(1, t.Size().Height/2) }

// End returns a point just inside its right edge.
func (t Text) End() fyne.Position { return t.At.AddXY(t.Size().Width-1, t.Size().Height/2) }

// Copy presses Ctrl+C, and returns what is then on the clipboard.
func Copy(c fyne.Canvas) string {
	fyne.CurrentApp().Clipboard().SetContent("")
	c.Focused().(fyne.Shortcutable).TypedShortcut(&fyne.ShortcutCopy{})
	return fyne.CurrentApp().Clipboard().Content()
}
