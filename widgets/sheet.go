package widgets

import (
	"slices"

	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// LongList is content that may be too long to measure in full.
type LongList interface {
	fyne.CanvasObject
	HeightUpTo(width, most float32) float32
}

const sheetPad = 20

// Sheet is a modal panel over a window. The pointer and the keyboard focus stay inside it.
type Sheet struct {
	kit.Base
	// OnClosed is called when it has closed, however that came about.
	OnClosed func()

	wide         bool
	list         LongList
	canvas       fyne.Canvas
	canvasKeys   func(*fyne.KeyEvent)
	scrim, panel *kit.Surface
	title        *kit.Text
	text         *textColumn
	flowing      *kit.Column
	scroll       *kit.Scroll
	filling      *kit.Column
	actions      *actionRow
}

// NewSheet returns a closed Sheet for a window's canvas.
func NewSheet(canvas fyne.Canvas) *Sheet {
	s := &Sheet{
		canvas:  canvas,
		scrim:   kit.NewSurface(kit.Paint{Fill: look.Scrim}),
		panel:   kit.NewSurface(kit.Paint{Fill: look.Background, Stroke: look.Line, Radius: look.Radius + 4}),
		title:   kit.NewText("", kit.Style{Size: look.SizeHeading, Bold: true, Wrap: true, MaxLines: 3}),
		text:    newTextColumn(8),
		flowing: kit.NewColumn(0), filling: kit.NewColumn(0),
		actions: newActionRow(),
	}
	s.scroll = kit.NewScroll(kit.NewMargin(kit.Pad(sheetPad, 0), kit.NewColumn(12, s.text.column, s.flowing)))
	s.Init(s, s.scrim, s.panel, s.title, s.scroll, s.filling, s.actions.flow)
	return s
}

// Set shows a value, whether or not the sheet is open. Its settings and its list are drawn by content and
// list, either of which may be nil.
func (s *Sheet) Set(value show.Sheet, content fyne.CanvasObject, list LongList) {
	s.wide, s.list = value.Wide, list
	s.Batch(func() {
		s.title.SetText(value.Title)
		s.text.setParagraphs(value.Text)
		fillSlot(s.flowing, content)
		fillSlot(s.filling, list)
		s.actions.set(s.closing(value.Left), s.closing(value.Right))
		s.Changed()
	})
}

func (s *Sheet) closing(actions []show.Action) []show.Action {
	closing := slices.Clone(actions)
	for i, action := range actions {
		closing[i].Do = func() {
			s.Close()
			call(action.Do)
		}
	}
	return closing
}

// IsOpen reports whether the sheet is over its window.
func (s *Sheet) IsOpen() bool {
	return slices.Contains(s.canvas.Overlays().List(), fyne.CanvasObject(s))
}

// Open puts the sheet over its window, with nothing focused until the person presses Tab.
func (s *Sheet) Open() {
	if s.IsOpen() {
		return
	}
	kit.Place(s, 0, 0, s.canvas.Size().Width, s.canvas.Size().Height)
	s.scroll.SetOffset(0)
	s.canvas.Overlays().Add(s)
	// With nothing focused, keys go to the canvas.
	outer := s.canvas.OnTypedKey()
	s.canvasKeys = outer
	s.canvas.SetOnTypedKey(func(event *fyne.KeyEvent) {
		if !s.IsOpen() {
			callWith(outer, event)
		} else if !s.CatchKey(event.Name) {
			s.scroll.CatchKey(event.Name)
		}
	})
}

// Close takes the sheet away, and with it any menu or sheet that was opened over it.
func (s *Sheet) Close() {
	if s.IsOpen() {
		s.ReleaseFocus()
		s.canvas.SetOnTypedKey(s.canvasKeys)
		s.canvas.Overlays().Remove(s)
		call(s.OnClosed)
	}
}

// CatchKey implements kit.KeyCatcher.
func (s *Sheet) CatchKey(key fyne.KeyName) bool {
	if key == fyne.KeyEscape {
		s.Close()
	}
	return key == fyne.KeyEscape
}

// Arrange implements kit.Arranger.
func (s *Sheet) Arrange(size fyne.Size) {
	const margin = 16
	width := look.Scaled(480)
	if s.wide {
		width = look.Scaled(680)
	}
	width = min(width, size.Width-2*margin)
	inner := width - 2*sheetPad
	title, buttons := s.title.HeightFor(inner), s.actions.flow.HeightFor(inner)
	head, foot := sheetPad-2+title+gap, buttons+sheetPad
	if buttons > 0 {
		foot += margin
	}
	room := min(size.Height-2*margin, look.Scaled(680)) - head - foot
	text := min(s.scroll.HeightFor(width), room)
	body := text
	if list := s.list; list != nil {
		text = min(text, look.Px(room*0.4))
		body = withGap(text) + list.HeightUpTo(width-2, room-withGap(text))
	}
	height := head + body + foot
	x, y := look.Px((size.Width-width)/2), look.Px((size.Height-height)/2)
	kit.Place(s.scrim, 0, 0, size.Width, size.Height)
	kit.Place(s.panel, x, y, width, height)
	kit.Place(s.title, x+sheetPad, y+sheetPad-2, inner, title)
	kit.Place(s.scroll, x, y+head, width, text)
	kit.Place(s.filling, x+1, y+head+withGap(text), width-2, body-withGap(text))
	kit.Place(s.actions.flow, x+sheetPad, y+height-sheetPad-buttons, inner, buttons)
}
