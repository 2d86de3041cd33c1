package ui

import (
	"context"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/sirupsen/logrus"

	"tickmark/app/present"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// Sheets holds the one panel that can be over the window. Opening another replaces it.
type Sheets struct {
	loop *Loop
	view *widgets.Sheet
	open *State[*sheet]
}

// sheet is an open sheet, and the widgets that its value has needed.
type sheet struct {
	value    func() show.Sheet
	list     *feed.Feed
	settings *widgets.Settings
	field    *kit.Field
	ctx      context.Context
	closed   context.CancelFunc
}

func newSheets(loop *Loop, canvas fyne.Canvas) *Sheets {
	s := &Sheets{loop: loop, view: widgets.NewSheet(canvas), open: NewState[*sheet](loop, nil)}
	s.view.OnClosed = func() {
		s.open.Get().closed()
		s.open.Set(nil)
	}
	loop.Watch(s.draw)
	return s
}

func (s *Sheets) draw() {
	open := s.open.Get()
	if open == nil {
		return
	}
	var content fyne.CanvasObject
	var list widgets.LongList
	value := open.value()
	if value.List != nil {
		open.list.Set(value.List.Len(), value.List.At)
		list = open.list
	}
	if value.Settings != nil {
		open.settings.Set(value.Settings)
		content = open.settings
	} else if open.field != nil {
		content = open.field
	}
	s.view.Set(value, content, list)
	s.view.Open()
}

// IsOpen reports whether a sheet is over the window.
func (s *Sheets) IsOpen() bool { return s.open.Get() != nil }

// Unchanged returns what tells, later on, whether no sheet has been opened or closed since.
func (s *Sheets) Unchanged() func() bool {
	was := s.open.Get()
	return func() bool { return s.open.Get() == was }
}

// Context returns one that ends with the sheet that is open.
func (s *Sheets) Context() context.Context { return s.open.Get().ctx }

// Close takes away the sheet, if there is one.
func (s *Sheets) Close() { s.view.Close() }

// Open shows a sheet whose value is asked for at each redraw. It returns the feed of its list, whose
// callbacks are the caller's to set.
func (s *Sheets) Open(value func() show.Sheet) *feed.Feed { return s.openWith(value, nil) }

func (s *Sheets) openWith(value func() show.Sheet, field *kit.Field) *feed.Feed {
	next := &sheet{value: value, list: feed.New(), settings: widgets.NewSettings(), field: field}
	next.ctx, next.closed = context.WithCancel(s.loop)
	s.Close()
	s.open.Set(next)
	return next.list
}

// Show shows a sheet that does not change.
func (s *Sheets) Show(value show.Sheet) { s.Open(func() show.Sheet { return value }) }

// Ask asks for one line, starting from some text, and passes it on unless it is blank.
func (s *Sheets) Ask(prompt present.Prompt, text string) {
	field, typed := kit.NewField(""), NewState(s.loop, strings.TrimSpace(text))
	field.SetText(text)
	field.OnChanged = func(text string) { typed.Set(strings.TrimSpace(text)) }
	field.OnSubmit = func() {
		if typed.Get() != "" {
			s.Close()
			prompt.Then(typed.Get())
		}
	}
	s.openWith(func() show.Sheet { return prompt.Sheet(typed.Get()) }, field)
	field.Focus()
}

// Problem says what went wrong.
func (s *Sheets) Problem(err error) {
	logrus.WithError(err).Warn("told the person of a problem")
	s.Show(present.ProblemSheet(err))
}

// Attempt runs slow work beside the UI thread. It shows a failure, and otherwise runs then, if given.
func (s *Sheets) Attempt(work func() error, then func()) {
	s.loop.Run(work, func(err error) {
		if err != nil {
			s.Problem(err)
		} else if then != nil {
			then()
		}
	})
}
