package apptest

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/feed"
	"tickmark/widgets/scroll/scrolltest"
)

// texts returns what is drawn in the layer that takes the pointer: a sheet or a menu, if one is open.
func (s *Story) texts() []scrolltest.Text {
	canvas := s.App.Window().Canvas()
	layer := canvas.Content()
	if top := canvas.Overlays().Top(); top != nil {
		layer = top
	}
	return slices.DeleteFunc(scrolltest.TextsIn(layer), func(text scrolltest.Text) bool {
		return text.Text.Text == "" || text.At.Y < 0 || text.At.Y >= canvas.Size().Height
	})
}

// Screen returns the drawn text, a piece to a line.
func (s *Story) Screen() string {
	var lines []string
	for _, text := range s.texts() {
		lines = append(lines, text.Text.Text)
	}
	return strings.Join(lines, "\n")
}

// Shows reports whether a phrase is drawn right now, however it is wrapped.
func (s *Story) Shows(phrase string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return strings.Contains(squeeze(s.Screen()), squeeze(phrase))
}

// See waits until all of some phrases are drawn at once.
func (s *Story) See(phrases ...string) {
	s.t.Helper()
	s.Until(strings.Join(phrases, " | "), func() bool {
		return !slices.ContainsFunc(phrases, func(phrase string) bool { return !s.Shows(phrase) })
	})
}

// SeeNo waits until a phrase is not drawn.
func (s *Story) SeeNo(phrase string) {
	s.t.Helper()
	s.Until("the end of "+phrase, func() bool { return !s.Shows(phrase) })
}

// Click waits for a label, and clicks whatever lies under the first place where it is drawn.
func (s *Story) Click(label string) {
	s.t.Helper()
	s.click(label, s.texts)
}

// ClickLast is Click for the last place where a label is drawn.
func (s *Story) ClickLast(label string) {
	s.t.Helper()
	s.click(label, func() []scrolltest.Text {
		texts := s.texts()
		slices.Reverse(texts)
		return texts
	})
}

func (s *Story) click(label string, texts func() []scrolltest.Text) {
	s.t.Helper()
	var at fyne.Position
	s.Until("a place to click "+label, func() bool {
		all := texts()
		i := slices.IndexFunc(all, func(text scrolltest.Text) bool { return strings.TrimSpace(text.Text.Text) == label })
		if i >= 0 {
			at = all[i].At.AddXY(2, 6)
			if all[i].Alignment == fyne.TextAlignCenter {
				at.X += all[i].Size().Width / 2
			}
		}
		return i >= 0
	})
	test.TapCanvas(s.App.Window().Canvas(), at)
}

// ClickBelow clicks what is drawn next after a label, such as the first row under a title.
func (s *Story) ClickBelow(label string) {
	s.t.Helper()
	s.click(label, func() []scrolltest.Text {
		texts := s.texts()
		for i := range max(len(texts)-1, 0) {
			texts[i].At = texts[i+1].At
		}
		return texts
	})
}

// ScrollUntil turns the wheel in the middle of the window until a phrase is in view there.
func (s *Story) ScrollUntil(phrase string) {
	s.t.Helper()
	canvas := s.App.Window().Canvas()
	middle := fyne.NewPos(canvas.Size().Width/2, canvas.Size().Height/2)
	s.Until(phrase, func() bool {
		texts := s.texts()
		at := slices.IndexFunc(texts, func(text scrolltest.Text) bool { return strings.Contains(text.Text.Text, phrase) })
		if at >= 0 {
			test.Scroll(canvas, middle, 0, middle.Y-texts[at].At.Y)
		}
		return at >= 0
	})
}

// Tick clicks the check box at the start of the row with a label.
func (s *Story) Tick(label string) {
	s.t.Helper()
	s.click(label, func() []scrolltest.Text {
		texts := s.texts()
		for i := range texts {
			texts[i].At.X -= 22
		}
		return texts
	})
}

// ScrollToEnd turns the wheel in the middle of the window as far as it goes, once a phrase has come.
func (s *Story) ScrollToEnd(phrase string) {
	s.t.Helper()
	canvas := s.App.Window().Canvas()
	s.Until(phrase, func() bool {
		test.Scroll(canvas, fyne.NewPos(canvas.Size().Width/2, canvas.Size().Height/2), 0, -1e5)
		return s.Shows(phrase)
	})
}

func (s *Story) focused() fyne.Focusable {
	s.t.Helper()
	focused := s.App.Window().Canvas().Focused()
	if focused == nil {
		s.t.Fatal("nothing takes the keyboard")
	}
	return focused
}

// Type types into whatever has the keyboard.
func (s *Story) Type(text string) {
	s.t.Helper()
	for _, r := range text {
		s.focused().TypedRune(r)
	}
}

// Press presses keys.
func (s *Story) Press(keys ...fyne.KeyName) {
	s.t.Helper()
	for _, key := range keys {
		if key == fyne.KeyTab {
			s.App.Window().Canvas().FocusNext()
		} else if canvas := s.App.Window().Canvas(); key == fyne.KeyEscape && canvas.Focused() == nil {
			canvas.OnTypedKey()(&fyne.KeyEvent{Name: key})
		} else {
			s.focused().TypedKey(&fyne.KeyEvent{Name: key})
		}
	}
}

// Paste pastes into whatever has the keyboard.
func (s *Story) Paste(text string) {
	s.t.Helper()
	clipboard := s.Config.Toolkit.Clipboard()
	clipboard.SetContent(text)
	target, ok := s.focused().(fyne.Shortcutable)
	if !ok {
		s.t.Fatal("what has the keyboard takes no paste")
	}
	target.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
}

// Selected returns the text that is selected, in any list.
func (s *Story) Selected() (text string) {
	scrolltest.Screen{Window: s.App.Window()}.Walk(func(object fyne.CanvasObject, _ fyne.Position) {
		if list, ok := object.(*feed.Feed); ok {
			text += list.SelectedText()
		}
	})
	return text
}
