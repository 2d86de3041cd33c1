package kit

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

func display(t *testing.T, content fyne.CanvasObject, width, height float32) fyne.Canvas {
	test.NewTempApp(t).Settings().SetTheme(look.New(look.Light, 1))
	w := test.NewTempWindow(t, content)
	w.SetPadded(false)
	w.Resize(fyne.NewSize(width, height))
	return w.Canvas()
}

func drawn(text *Text) (lines []string) {
	for _, o := range text.Children() {
		lines = append(lines, o.(*canvas.Text).Text)
	}
	return lines
}

func TestAHugeTextDrawsOnlyWhatFits(t *testing.T) {
	for _, unit := range []string{"x", "word ", "\u0301", "\n"} {
		huge := strings.Repeat(unit, 1<<20)
		one, three := NewText(huge, Style{}), NewText(huge, Style{Wrap: true, MaxLines: 3})
		display(t, NewColumn(0, one, three), 200, 200)
		for text, count := range map[*Text]int{one: 1, three: 3} {
			if pieces := drawn(text); text.block.Lines() != count || pieces[len(pieces)-1] != "…" {
				t.Errorf("%q: %d lines, want %d and an ellipsis", unit, text.block.Lines(), count)
			}
		}
	}
}

func TestAChangeMovesItsNeighboursAtOnce(t *testing.T) {
	first, second := NewText("one", Style{Wrap: true}), NewText("next", Style{})
	display(t, NewColumn(0, NewMargin(Inset{}, first), second), 200, 200)
	first.SetText("one\ntwo\nthree")
	if y := second.Position().Y; y != 60 {
		t.Errorf("the next text is at %v, want 60", y)
	}
}

func TestVisibleSpellsOutHiddenCharacters(t *testing.T) {
	if got, want := show.Visible("a\u202eb\r\n\tc\x1b\u200b é写"), "a[U+202E]b[U+000D]\n\tc[U+001B][U+200B] é写"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
