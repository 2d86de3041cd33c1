package app

import (
	"fmt"
	"strings"

	"github.com/sirupsen/logrus"

	"tickmark/app/phrase"
	"tickmark/widgets"
	"tickmark/widgets/kit"
	"tickmark/widgets/words"
)

// sheet is the one panel that can be over the window. Opening another replaces it.
type sheet struct {
	view *widgets.Sheet
	// value is asked anew at each redraw while the sheet is open.
	value func() widgets.SheetValue
}

func (s *sheet) build(a *App) {
	if s.view != nil {
		s.view.Close()
	}
	s.view = widgets.NewSheet(a.window.Canvas())
}

func (s *sheet) open(value func() widgets.SheetValue) {
	s.view.Close()
	s.value = value
	s.view.Set(value())
	s.view.Open()
}

func (s *sheet) show(value widgets.SheetValue) { s.open(func() widgets.SheetValue { return value }) }

func (s *sheet) draw() {
	if s.view.IsOpen() {
		s.view.Set(s.value())
	} else {
		s.value = nil
	}
}

// closing returns a button that closes the sheet, and then runs do, if given.
func (a *App) closing(label string, do func()) widgets.Action {
	return widgets.Action{Label: label, Primary: do != nil, Do: func() {
		a.sheet.view.Close()
		if do != nil {
			do()
		}
		a.draw()
	}}
}

func (a *App) confirm(title, text, label string, do func()) {
	a.sheet.show(widgets.SheetValue{
		Title: title, Text: paragraphs(text),
		Right: []widgets.Action{a.closing(words.T("Cancel"), nil), a.closing(label, do)},
	})
}

func (a *App) inform(title string, text ...widgets.Paragraph) {
	a.sheet.show(widgets.SheetValue{Title: title, Text: text, Right: []widgets.Action{a.closing(words.T("Close"), nil)}})
}

func (a *App) showProblem(err error) {
	title, text, known := phrase.Problem(err)
	// The error itself can name the person's files, so the log gets only its kind.
	logrus.WithField("problem", fmt.Sprintf("%T", err)).Warn("told the person of a problem")
	details := smallPrint(err.Error())
	if known {
		details = nil
	}
	a.inform(title, append(paragraphs(text), details...)...)
}

// askText asks for one line, and passes it on unless it is blank.
func (a *App) askText(title, help, present, label string, then func(string)) {
	field := kit.NewField("")
	field.SetText(present)
	accept := a.closing(label, func() { then(strings.TrimSpace(field.Text())) })
	blank := func() bool { return strings.TrimSpace(field.Text()) == "" }
	field.OnChanged = func(string) { a.sheet.draw() }
	field.OnSubmit = func() {
		if !blank() {
			accept.Do()
		}
	}
	a.sheet.open(func() widgets.SheetValue {
		accept.Disabled = blank()
		return widgets.SheetValue{
			Title: title, Text: smallPrint(help), Content: field,
			Right: []widgets.Action{a.closing(words.T("Cancel"), nil), accept},
		}
	})
	field.Focus()
}
