package scroll

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// scroller is what the chrome asks of a list, whatever its rows are.
type scroller interface {
	scrollBy(pixels float32)
	seek(scrolled float32)
	takeFocus()
	Follow()
}

// chrome is everything that a list draws besides its rows.
type chrome struct {
	port *kit.Port
	bar  *kit.Bar
	ring *canvas.Rectangle
	jump *kit.Button
}

func newChrome(list scroller) *chrome {
	c := &chrome{
		port: kit.NewPort(list.scrollBy),
		bar:  kit.NewBar(list.seek),
		ring: &canvas.Rectangle{CornerRadius: look.Radius},
	}
	c.jump = kit.NewButton(words.T("Jump to latest"), kit.Plain, func() {
		if c.jump.Focused() {
			list.takeFocus()
		}
		list.Follow()
	})
	c.jump.Hide()
	return c
}

// around returns the list's children. Rows that all fit need no port, and without one the wheel reaches
// whatever scrolls around the list.
func (c *chrome) around(rows []fyne.CanvasObject, size fyne.Size, scrolls bool) []fyne.CanvasObject {
	c.ring.Resize(size)
	if !scrolls {
		return append(rows, c.ring)
	}
	if rows = append(rows, c.bar); !slices.Equal(rows, c.port.Objects) {
		c.port.Objects = rows
		canvas.Refresh(c.ring) // New objects cannot ask for a repaint until they have been painted once.
	}
	c.port.Resize(size)
	return []fyne.CanvasObject{c.port, c.ring, c.jump}
}

func (c *chrome) offerJump(offer bool) {
	if kit.ShowIf(c.jump, offer); offer {
		room, size := c.port.Size(), c.jump.MinSize()
		kit.Place(c.jump, (room.Width-size.Width)/2, room.Height-size.Height-10, size.Width, size.Height)
	}
}

func (c *chrome) showRing(show bool) {
	was := c.ring.StrokeWidth
	c.ring.StrokeWidth, c.ring.StrokeColor = 0, nil
	if show {
		c.ring.StrokeWidth, c.ring.StrokeColor = 2, look.Color(look.Accent)
	}
	if c.ring.StrokeWidth != was {
		c.ring.Refresh()
	}
}
