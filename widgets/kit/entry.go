package kit

import (
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"
)

// entry is Fyne's entry without its box, and with our keys.
type entry struct {
	widget.Entry
	field *Field
	// behind is where Fyne last left the caret one character short. It is put right only as the next
	// edit starts, because every refresh would move it back.
	behind caret
}

type caret struct {
	text   string
	offset int
}

func (e *entry) base() *Base      { return &e.field.Base }
func (e *entry) AcceptsTab() bool { return false }

func (e *entry) CreateRenderer() fyne.WidgetRenderer {
	r := e.Entry.CreateRenderer()
	for _, o := range r.Objects() {
		if box, ok := o.(*canvas.Rectangle); ok {
			box.Hidden = true
		}
	}
	return r
}

func (e *entry) FocusGained() {
	e.Entry.FocusGained()
	e.field.focusChanged(true)
	e.field.Reveal()
}

func (e *entry) FocusLost() {
	e.Entry.FocusLost()
	e.field.focusChanged(false)
}

func (e *entry) TypedRune(r rune) { e.keepingCaret(func() { e.Entry.TypedRune(r) }) }

// keepingCaret runs an edit that must leave the same text after the caret. When a final space falls
// past the edge, Fyne 2.7.3 puts the caret before it, and the next word would join the last.
func (e *entry) keepingCaret(edit func()) {
	after := func() int { return utf8.RuneCountInString(e.Text) - e.CursorTextOffset() }
	selecting := e.SelectedText() != ""
	if !selecting && e.Text != "" && e.behind == (caret{e.Text, e.CursorTextOffset()}) {
		e.CursorColumn++
	}
	want := after()
	edit()
	if e.behind = (caret{}); !selecting && after() == want+1 {
		e.behind = caret{e.Text, e.CursorTextOffset()}
	}
}

func (e *entry) TypedKey(event *fyne.KeyEvent) {
	switch key := event.Name; {
	case key == fyne.KeyEscape, !e.MultiLine && (key == fyne.KeyDown || key == fyne.KeyUp):
		e.field.PassKey(event)
	case !e.MultiLine && (key == fyne.KeyReturn || key == fyne.KeyEnter):
		e.field.submit()
	case key == fyne.KeyBackspace:
		e.keepingCaret(func() { e.Entry.TypedKey(event) })
	default:
		e.Entry.TypedKey(event)
	}
}

func (e *entry) TypedShortcut(shortcut fyne.Shortcut) {
	switch s := shortcut.(type) {
	case *desktop.CustomShortcut:
		if (s.KeyName == fyne.KeyReturn || s.KeyName == fyne.KeyEnter) &&
			(s.Modifier == fyne.KeyModifierControl || s.Modifier == fyne.KeyModifierSuper) {
			e.field.submit()
			return
		}
	case *fyne.ShortcutPaste:
		// Some programs hand over a picture's bytes even when they are asked for text.
		if text := s.Clipboard.Content(); e.field.OnEmptyPaste != nil && (text == "" || !utf8.ValidString(text)) {
			e.field.OnEmptyPaste()
		} else if e.field.OnLongPaste != nil && utf8.RuneCountInString(text) > LongPaste {
			e.field.OnLongPaste(text)
		} else {
			e.keepingCaret(func() { e.Entry.TypedShortcut(shortcut) })
		}
		return
	}
	e.Entry.TypedShortcut(shortcut)
}
