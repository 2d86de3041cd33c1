package scroll

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// scroller is what the chrome asks of a list, whatever its rows are.
type scroller interface {
	scrollBy(pixels float32)
	seek(scrolled float32)
	takeFocus()
	ScrollToEnd()
}

// chrome is everything that a list draws besides its rows.
type chrome struct {
	port *viewport
	bar  *bar
	ring *canvas.Rectangle
	jump *kit.Button
}

func newChrome(list scroller) *chrome {
	c := &chrome{
		port: &viewport{scrollBy: list.scrollBy},
		bar:  newBar(list.seek),
		ring: &canvas.Rectangle{CornerRadius: look.Radius},
	}
	c.port.ExtendBaseWidget(c.port)
	c.jump = kit.NewButton(words.T("Jump to latest"), kit.Plain, func() {
		if c.jump.Focused() {
			list.takeFocus()
		}
		list.ScrollToEnd()
	})
	c.jump.Hide()
	return c
}

// around returns the list's children. Rows that all fit need no viewport, and without one the wheel reaches
// whatever scrolls around the list.
func (c *chrome) around(rows []fyne.CanvasObject, size fyne.Size, overflows bool) []fyne.CanvasObject {
	c.ring.Resize(size)
	if !overflows {
		return append(rows, c.ring)
	}
	if rows = append(rows, c.bar); !slices.Equal(rows, c.port.rows) {
		c.port.rows = rows
		canvas.Refresh(c.ring) // New objects cannot ask for a repaint until they have been painted once.
	}
	c.port.Resize(size)
	c.bar.Resize(fyne.NewSize(BarWidth, size.Height))
	c.bar.Move(fyne.NewPos(size.Width-BarWidth, 0))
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

// viewport takes the wheel, which also makes Fyne clip its rows.
type viewport struct {
	widget.BaseWidget
	rows     []fyne.CanvasObject
	scrollBy func(float32)
}

func (v *viewport) Scrolled(event *fyne.ScrollEvent) { v.scrollBy(-event.Scrolled.DY) }

func (v *viewport) CreateRenderer() fyne.WidgetRenderer { return Placed(&v.rows) }

// Placed returns a renderer for a widget that positions its own objects and keeps them in a slice.
func Placed(objects *[]fyne.CanvasObject) fyne.WidgetRenderer { return placed{objects} }

// placed holds no state, because Fyne drops the renderer of a widget that has been hidden for a minute.
type placed struct{ objects *[]fyne.CanvasObject }

func (p placed) Objects() []fyne.CanvasObject { return *p.objects }
func (placed) MinSize() fyne.Size             { return fyne.Size{} }
func (placed) Layout(fyne.Size)               {}
func (placed) Refresh()                       {}
func (placed) Destroy()                       {}
