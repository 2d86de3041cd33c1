package kit

import (
	"math/rand/v2"
	"slices"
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

func TestWrappingLosesNothingAndFits(t *testing.T) {
	display(t, NewColumn(0), 10, 10)
	pieces := []string{"a", "bakery", " ", " ", "\n", "añadir", "写真を", "。", strings.Repeat("W", 60)}
	random, ruler := rand.New(rand.NewPCG(1, 2)), Style{}.Ruler()
	squeeze := strings.NewReplacer(" ", "", "\n", "")
	for range 100 {
		var text strings.Builder
		for range 30 {
			text.WriteString(pieces[random.IntN(len(pieces))])
		}
		width := 40 + 400*random.Float32()
		lines := ruler.Wrap(text.String(), width, lineCap)
		if squeeze.Replace(strings.Join(lines, "")) != squeeze.Replace(text.String()) {
			t.Fatalf("%q became %q", text.String(), lines)
		}
		for _, line := range lines {
			if got := ruler.Width(line); got > width*1.03+1 {
				t.Fatalf("%q is %v wide in %v", line, got, width)
			}
		}
	}
}

func TestAJapaneseFullStopNeverStartsALine(t *testing.T) {
	display(t, NewColumn(0), 10, 10)
	if got := (Style{}).Ruler().Wrap("写真を縮小。次へ", 5*14, 9); !slices.Equal(got, []string{"写真を縮", "小。次へ"}) {
		t.Errorf("got %q", got)
	}
}

func TestAHugeTextDrawsOnlyWhatFits(t *testing.T) {
	for _, unit := range []string{"x", "word ", "\u0301", "\n"} {
		huge := strings.Repeat(unit, 1<<20)
		one, three := NewText(huge, Style{}), NewText(huge, Style{Wrap: true, MaxLines: 3})
		display(t, NewColumn(0, one, three), 200, 200)
		for text, count := range map[*Text]int{one: 1, three: 3} {
			if lines := drawn(text); len(lines) != count || !strings.HasSuffix(lines[count-1], ellipsis) {
				t.Errorf("%q: %d lines, want %d and an ellipsis", unit, len(lines), count)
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
