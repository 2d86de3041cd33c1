// Package scrolltest reads and works a list in a test window, as a person would.
package scrolltest

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/look"
)

// Screen is a window with one widget in it.
type Screen struct {
	fyne.Window
	t testing.TB
}

// Open starts an app in the light theme and shows what build returns.
func Open[W fyne.CanvasObject](t testing.TB, width, height float32, build func() W) (Screen, W) {
	t.Helper()
	if _, ok := fyne.CurrentApp().Settings().Theme().(*look.Theme); !ok {
		test.NewApp().Settings().SetTheme(look.New(look.Light, 1))
	}
	content := build()
	w := test.NewTempWindow(t, content)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(width, height))
	return Screen{w, t}, content
}

// Restyle changes the theme until the test ends.
func (s Screen) Restyle(variant look.Variant, textScale float32) {
	fyne.CurrentApp().Settings().SetTheme(look.New(variant, textScale))
	s.t.Cleanup(func() { fyne.CurrentApp().Settings().SetTheme(look.New(look.Light, 1)) })
}

// Walk visits every visible object, with its place in the window.
func (s Screen) Walk(visit func(object fyne.CanvasObject, at fyne.Position)) {
	walkFrom(s.Content(), visit)
}

func walkFrom(root fyne.CanvasObject, visit func(object fyne.CanvasObject, at fyne.Position)) {
	var walk func(fyne.CanvasObject, fyne.Position)
	walk = func(object fyne.CanvasObject, at fyne.Position) {
		if !object.Visible() {
			return
		}
		at = at.Add(object.Position())
		visit(object, at)
		var children []fyne.CanvasObject
		switch o := object.(type) {
		case fyne.Widget:
			children = test.WidgetRenderer(o).Objects()
		case *fyne.Container:
			children = o.Objects
		}
		for _, child := range children {
			walk(child, at)
		}
	}
	walk(root, fyne.Position{})
}

// Text is a piece of drawn text and its place in the window.
type Text struct {
	*canvas.Text
	At fyne.Position
}

// Texts returns all the text that is drawn.
func (s Screen) Texts() []Text { return TextsIn(s.Content()) }

// TextsIn returns all the text that is drawn in an object.
func TextsIn(root fyne.CanvasObject) []Text {
	var texts []Text
	walkFrom(root, func(object fyne.CanvasObject, at fyne.Position) {
		if text, ok := object.(*canvas.Text); ok {
			// Text that is drawn twice to look bold is read once.
			if last := len(texts) - 1; last < 0 || texts[last].Text.Text != text.Text || texts[last].At.AddXY(1, 0).Subtract(at).X < -0.5 || texts[last].At.Y != at.Y {
				texts = append(texts, Text{text, at})
			}
		}
	})
	return texts
}

// String returns the drawn text, run together.
func (s Screen) String() string {
	var all strings.Builder
	for _, text := range s.Texts() {
		all.WriteString(text.Text.Text)
	}
	return all.String()
}

// Has reports whether a phrase is drawn. It ignores spaces, which are dropped where lines wrap.
func (s Screen) Has(phrase string) bool {
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	return strings.Contains(squeeze(s.String()), squeeze(phrase))
}

// See fails the test unless every phrase is drawn.
func (s Screen) See(phrases ...string) {
	s.t.Helper()
	for _, phrase := range phrases {
		if !s.Has(phrase) {
			s.t.Fatalf("%q is not on the screen, which reads %q", phrase, s)
		}
	}
}

// Find returns the first piece of text that is exactly label.
func (s Screen) Find(label string) Text {
	s.t.Helper()
	for _, text := range s.Texts() {
		if text.Text.Text == label {
			return text
		}
	}
	s.t.Fatalf("%q is not on the screen, which reads %q", label, s)
	return Text{}
}

// Tap clicks whatever lies under a label.
func (s Screen) Tap(label string) {
	s.t.Helper()
	test.TapCanvas(s.Canvas(), s.Find(label).At.AddXY(2, 6))
}

// Wheel scrolls down by some pixels.
func (s Screen) Wheel(down float32) { test.Scroll(s.Canvas(), fyne.NewPos(30, 30), 0, -down) }

// Press sends keys to the focused widget, after a Tab if there is none.
func (s Screen) Press(keys ...fyne.KeyName) {
	s.t.Helper()
	if s.Canvas().Focused() == nil {
		s.Canvas().FocusNext()
	}
	for _, key := range keys {
		if s.Canvas().Focused() == nil {
			s.t.Fatal("nothing takes the keyboard")
		}
		s.Canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
	}
}

// CheckFits fails the test if any text runs past a side of the window.
func (s Screen) CheckFits() {
	s.t.Helper()
	for _, text := range s.Texts() {
		if end := text.At.X + text.MinSize().Width; text.At.X < 0 || end > s.Canvas().Size().Width+2 {
			s.t.Errorf("%q runs from %v to %v", text.Text.Text, text.At.X, end)
		}
	}
}

// Hostile returns texts that are made to be slow to parse or to lay out.
func Hostile() map[string]string {
	const megabyte = 1 << 20
	fill := func(piece string) string { return strings.Repeat(piece, megabyte/len(piece)) }
	var alphabets strings.Builder
	for r := rune(0xa1); r < 0xd000; r++ {
		alphabets.WriteRune(r)
	}
	return map[string]string{
		"one word":       fill("x"),
		"one line":       fill("word "),
		"blank lines":    "x" + fill("\n") + "x",
		"paragraphs":     fill("a\n\n"),
		"quotes":         fill(">"),
		"lists":          fill("- 1. "),
		"list items":     fill("- a\n"),
		"brackets":       fill("[a]("),
		"nested links":   strings.Repeat("![", 15000) + "a" + fill("](b)"),
		"emphasis":       fill("*a_ "),
		"underscores":    fill("a_"),
		"backticks":      "x" + fill("` `` ``` "),
		"angles":         fill("<a:"),
		"definitions":    fill("[a]: b\n"),
		"reused address": "[a]: http://a.example/" + strings.Repeat("x", 2000) + "\n\n" + fill("[a]\n\n"),
		"wide table":     strings.Repeat("|a", 5000) + "\n" + strings.Repeat("|-", 5000) + "\n" + fill("|\n"),
		"tall table":     "|" + strings.Repeat("a ", 9000) + "|b|c|d|e|f|\n|-|-|-|-|-|-|\n" + strings.Repeat("x\n", 1500) + "\n" + fill("x"),
		"fences":         fill("```\n" + strings.Repeat("x\n", 100) + "```\n"),
		"code line":      "```\n" + fill("x"),
		"accents":        "a" + fill("\u0301"),
		"controls":       fill("\x1b\u202e"),
		"broken bytes":   fill("\xbf"),
		"all alphabets":  alphabets.String(),
	}
}
