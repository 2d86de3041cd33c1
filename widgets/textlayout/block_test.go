package textlayout

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"github.com/rivo/uniseg"

	"tickmark/widgets/look"
)

func body(t *testing.T, text string) Span {
	if _, ok := fyne.CurrentApp().Settings().Theme().(*look.Theme); !ok {
		test.NewTempApp(t).Settings().SetTheme(look.New(look.Light, 1))
	}
	return Span{Text: text, Style: Body()}
}

func lines(b *Block) (texts []string) {
	for _, l := range b.lines {
		texts = append(texts, b.Text[l.from:l.to])
	}
	return texts
}

func TestWrappingLosesNothingSplitsNoCharacterAndFits(t *testing.T) {
	pieces := []string{"a", "bakery", " ", " ", "\n", "\t", "añadir", "e\u0301", "写真を", "。", strings.Repeat("W", 60), "ที่นี่น้ำ", "1️⃣", "👨‍👩‍👧", "שלום", "حفظ", "3~5"}
	random, squeeze := rand.New(rand.NewPCG(1, 2)), strings.NewReplacer(" ", "", "\n", "")
	for range 200 {
		var spans []Span
		for range 30 {
			span := body(t, pieces[random.IntN(len(pieces))])
			span.Style.Font.Bold = random.IntN(4) == 0
			spans = append(spans, span)
		}
		b := Set(Flow{Width: 40 + 400*random.Float32(), Exact: random.IntN(4) == 0}, spans...)
		if squeeze.Replace(strings.Join(lines(b), "")) != squeeze.Replace(b.Text) {
			t.Fatalf("%q became %q", b.Text, lines(b))
		}
		edges := map[int]bool{0: true}
		for characters := uniseg.NewGraphemes(b.Text); characters.Next(); {
			_, to := characters.Positions()
			edges[to] = true
		}
		for i, l := range b.lines {
			if !edges[l.from] || !edges[l.to] {
				t.Fatalf("line %d of %q splits a character", i, lines(b))
			}
			for _, run := range b.Runs(i) {
				if run.X+run.W > b.Flow.Width*1.05+2 {
					t.Fatalf("%q ends at %v in %v", lines(b)[i], run.X+run.W, b.Flow.Width)
				}
				if at := b.OffsetAt(run.X+run.W*random.Float32(), run.Y); !edges[at] || at < run.From || at > run.To {
					t.Fatalf("a point in %q is at %d of %q", run.Text, at, b.Text)
				}
			}
		}
	}
}

func TestAJapaneseFullStopNeverStartsALine(t *testing.T) {
	if got := lines(Set(Flow{Width: 5 * 14}, body(t, "写真を縮小。次へ"))); !slices.Equal(got, []string{"写真を縮", "小。次へ"}) {
		t.Errorf("got %q", got)
	}
}

func TestRunsStandInVisualOrder(t *testing.T) {
	for text, want := range map[string][]string{
		"שילמתי 250 שקלים בשנת 2026.": {".", "2026", " ", "בשנת", " ", "שקלים", " ", "250", " ", "שילמתי"},
		"تم حفظ photos.zip (الآن)":    {"(", "الآن", ") ", "photos.zip", " ", "حفظ", " ", "تم"},
		"Wrote דוח 12 today":          {"Wrote ", "12", " ", "דוח", " today"},
		"Step 1️⃣ next":               {"Step ", "1️⃣", " next"},
	} {
		var got []string
		for _, run := range Set(Flow{Width: 900}, body(t, text)).Runs(0) {
			got = append(got, run.Text)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q stands as %q, want %q", text, got, want)
		}
	}
}

func TestARightToLeftParagraphStartsAtTheRight(t *testing.T) {
	b := Set(Flow{Width: 400, Prose: true}, body(t, "שלום עולם"))
	if b.X(0) < 399 || b.OffsetAt(400, 0) != 0 || b.OffsetAt(0, 0) != len(b.Text) {
		t.Errorf("it starts at %v, and its edges are %d and %d", b.X(0), b.OffsetAt(400, 0), b.OffsetAt(0, 0))
	}
}

func TestATextFitsItsOwnWidth(t *testing.T) {
	for _, text := range []string{"AVAVAV To Yo", "تم حفظ الملف بنجاح", "写真 2026"} {
		if b := Set(Flow{Width: Width(body(t, text)), Lines: 1}, body(t, text)); b.Cut {
			t.Errorf("%q is cut to %q", text, lines(b))
		}
	}
}
