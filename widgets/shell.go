package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

const (
	defaultSidebarWidth = 232
	defaultSideWidth    = 372
	minSidebarWidth     = 180
	minSideWidth        = 300
	minMainWidth        = 460
	// narrowWidth is the window width below which the right pane is a page of its own.
	narrowWidth = 1000
)

// Shell is the whole window: the sidebar, the main page and an optional right pane. In a narrow
// window the right pane is a page of its own, with a link there and a link back.
type Shell struct {
	kit.Base
	// OnWidthsChanged is called when the person has finished dragging a divider.
	OnWidthsChanged func(sidebar, side float32)

	sidebar                 fyne.CanvasObject
	main, side              *kit.Column
	left, right             *divider
	link                    *kit.Button
	there, back             string
	sidebarWidth, sideWidth float32
	onSide                  bool
}

// NewShell returns a Shell with no pages. The window that holds it should not be padded.
func NewShell(sidebar fyne.CanvasObject) *Shell {
	s := &Shell{
		sidebar: sidebar, main: kit.NewColumn(0), side: kit.NewColumn(0),
		sidebarWidth: defaultSidebarWidth, sideWidth: defaultSideWidth,
		there: words.T("Details and conversation"), back: words.T("Back to the job"),
	}
	dropped := func() {
		if s.OnWidthsChanged != nil {
			s.OnWidthsChanged(s.sidebarWidth, s.sideWidth)
		}
	}
	s.left = newDivider(func(x float32) { s.dragTo(x+1, s.sideWidth) }, dropped)
	s.right = newDivider(func(x float32) { s.dragTo(s.sidebarWidth, s.Size().Width-x) }, dropped)
	s.link = kit.NewButton("", kit.SmallLink, func() { s.ShowSide(!s.onSide) })
	s.Init(s, sidebar, s.link, s.main, s.side, s.left, s.right)
	return s
}

// SetPages replaces the main page and the right pane, which may be nil.
func (s *Shell) SetPages(main, side fyne.CanvasObject) {
	s.Batch(func() {
		fillSlot(s.main, main)
		fillSlot(s.side, side)
		s.onSide = s.onSide && side != nil
	})
}

// fillSlot makes content the only thing in a column, at the column's full size.
func fillSlot(slot *kit.Column, content fyne.CanvasObject) {
	slot.Elastic = content
	slot.SetChildren(content)
}

// ShowSide turns to the right pane's page or back to the main one. It does nothing in a window wide
// enough for both.
func (s *Shell) ShowSide(shown bool) {
	if shown = shown && s.paged(); shown == s.onSide {
		return
	}
	s.onSide = shown
	s.Changed()
}

// CatchKey lets Escape go back from the right pane's page.
func (s *Shell) CatchKey(key fyne.KeyName) bool {
	if key != fyne.KeyEscape || !s.onSide {
		return false
	}
	s.ShowSide(false)
	s.TakeFocus(s.link)
	return true
}

// SetWidths sets the widths that the person prefers. Zero means the default, and a small window may show less.
func (s *Shell) SetWidths(sidebar, side float32) {
	s.sidebarWidth, s.sideWidth = defaultSidebarWidth, defaultSideWidth
	if sidebar > 0 {
		s.sidebarWidth = max(sidebar, minSidebarWidth)
	}
	if side > 0 {
		s.sideWidth = max(side, minSideWidth)
	}
	s.Changed()
}

func (s *Shell) dragTo(sidebar, side float32) {
	fitSidebar, fitSide := s.fit(sidebar, side)
	if sidebar != s.sidebarWidth {
		s.sidebarWidth = fitSidebar
	}
	if side != s.sideWidth {
		s.sideWidth = fitSide
	}
	s.Changed()
}

func (s *Shell) hasSide() bool { return s.side.Elastic != nil }

func (s *Shell) paged() bool {
	return s.hasSide() && s.Size().Width < max(narrowWidth, look.Scaled(minMainWidth+minSideWidth)+minSidebarWidth)
}

// fit returns the nearest widths that leave the main page its room. A pane not beside it has none.
func (s *Shell) fit(sidebar, side float32) (float32, float32) {
	spare := s.Size().Width - look.Scaled(minMainWidth)
	if !s.hasSide() || s.paged() {
		sidebar = max(sidebar, look.Scaled(minSidebarWidth))
		return float32(int(max(minSidebarWidth, min(sidebar, spare)))), 0
	}
	least := look.Scaled(minSideWidth)
	sidebar = max(minSidebarWidth, min(sidebar, spare-least))
	return float32(int(sidebar)), float32(int(max(least, min(side, spare-sidebar))))
}

// leastWindow leaves room for a menu bar in a window of 640 by 480.
var leastWindow = fyne.NewSize(600, 420)

// MinSize is the least size of the window.
func (s *Shell) MinSize() fyne.Size { return leastWindow }

// Arrange implements kit.Arranger.
func (s *Shell) Arrange(size fyne.Size) {
	paged := s.paged()
	s.onSide = s.onSide && paged
	beside := s.hasSide() && !paged
	kit.ShowIf(s.link, paged)
	kit.ShowIf(s.main, !s.onSide)
	kit.ShowIf(s.side, beside || s.onSide)
	kit.ShowIf(s.right, beside)

	left, side := s.fit(s.sidebarWidth, s.sideWidth)
	right := size.Width - side
	kit.Place(s.sidebar, 0, 0, left-1, size.Height)
	s.left.placeAt(left-1, size.Height)
	var top float32
	if paged {
		top = s.placeLink(left, right)
	}
	switch {
	case s.onSide:
		kit.Place(s.side, left, top, right-left, size.Height-top)
		return
	case beside:
		s.right.placeAt(right, size.Height)
		kit.Place(s.side, right+1, 0, side-1, size.Height)
	}
	kit.Place(s.main, left, top, right-left, size.Height-top)
}

// placeLink puts the link between the pages above them, and returns where they start.
func (s *Shell) placeLink(left, right float32) float32 {
	const top, inset = 6, 14
	if s.onSide {
		s.link.SetLabel(s.back)
		s.link.SetIcon(kit.ShapeBack, true)
	} else {
		s.link.SetLabel(s.there)
		s.link.SetIcon(kit.ShapeForward, false)
	}
	link := s.link.MinSize()
	link.Width = min(link.Width, right-left-2*inset)
	x := right - inset - link.Width
	if s.onSide {
		x = left + inset
	}
	kit.Place(s.link, x, top, link.Width, link.Height)
	return top + link.Height - 2
}
