package feed_test

import (
	"fmt"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/drawing"
	"tickmark/widgets/feed"
	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
)

// reader selects in a feed.
type reader struct {
	scrolltest.Screen
	scrolltest.Mouse
	feed *feed.Feed
	t    *testing.T
}

func read(t *testing.T, rows ...show.Row) reader {
	screen, list := scrolltest.Open(t, 500, 400, feed.New)
	r := reader{screen, scrolltest.Mouse{Root: list}, list, t}
	r.show(rows...)
	return r
}

func (r reader) show(rows ...show.Row) {
	r.feed.Set(len(rows), func(i int) show.Row { return rows[i] })
}

func (r reader) copies(want string) {
	r.t.Helper()
	if got := scrolltest.Copy(r.Canvas()); got != want {
		r.t.Fatalf("copied %q, want %q", got, want)
	}
}

func (r reader) selectAll() {
	r.feed.Focus()
	r.feed.TypedShortcut(&fyne.ShortcutSelectAll{})
}

func (r reader) shift(keys ...fyne.KeyName) {
	r.feed.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
	r.Press(keys...)
	r.feed.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
}

func answer(key int, text string) show.Row {
	return show.ClaudeRow{Key: show.Kind("answer").At(key), Markdown: text}
}

func TestADragSelectsAcrossRowsInEitherDirection(t *testing.T) {
	r := read(t, show.PersonRow{Text: "Add it up"}, show.TaskRow{Title: "Add", Detail: "1 file", Pill: "Checked"},
		answer(1, "The **total** is `12`.\n\n- one\n- two"), show.TextRow{Text: "new line"})
	const want = "Add it up\nAdd\n1 file\nThe total is 12.\n\n• one\n• two\nnew line"
	r.Drag(r.Find("Add it up").Start(), r.Find("new line").End())
	r.copies(want)
	r.Drag(r.Find("total").End(), r.Find("1 file").Start())
	r.copies("1 file\nThe total")
}

func TestClicksSelectAWordAndThenAParagraph(t *testing.T) {
	r := read(t, answer(1, "Spend was **£31,204.18** in all.\n\nNext"))
	at := r.Find("£31,204.18").End().SubtractXY(2, 0)
	r.Click(at, 2, 0)
	r.copies("31,204.18")
	r.Click(r.Find("Spend was ").Start(), 3, 0)
	r.copies("Spend was £31,204.18 in all.")
	r.Click(r.Find("Next").End(), 1, fyne.KeyModifierShift)
	r.copies("Spend was £31,204.18 in all.\n\nNext")
	r.Click(at, 1, 0)
	r.copies("")
}

func TestShiftAndTheArrowsSelect(t *testing.T) {
	r := read(t, answer(1, "e\u0301t\u00e9 chaud\n\nsecond"), show.ActionsRow{}, answer(2, "third"))
	r.Click(r.Find("e\u0301t\u00e9 chaud").Start(), 1, 0)
	r.shift(fyne.KeyRight, fyne.KeyRight, fyne.KeyRight, fyne.KeyLeft)
	r.copies("e\u0301t")
	r.shift(fyne.KeyDown, fyne.KeyDown, fyne.KeyEnd)
	r.copies("e\u0301t\u00e9 chaud\n\nsecond\nthird")
	r.shift(fyne.KeyUp, fyne.KeyUp, fyne.KeyHome)
	r.feed.TypedShortcut(&desktop.CustomShortcut{KeyName: fyne.KeyRight, Modifier: fyne.KeyModifierControl | fyne.KeyModifierShift})
	r.copies("e\u0301t\u00e9")
}

func TestASelectionSurvivesStreamingScrollingAndResizing(t *testing.T) {
	rows := []show.Row{answer(0, "Keep **these words** in")}
	r := read(t, rows...)
	r.Drag(r.Find("these words").Start(), r.Find("these words").End())
	rows = []show.Row{show.TaskRow{Key: show.ID{Name: "new"}}, answer(0, "Keep **these words** in mind.")}
	for i := range 500 {
		rows = append(rows, answer(i+1, fmt.Sprint("More ", i)))
	}
	r.show(rows...)
	for range 30 {
		r.Wheel(1000)
	}
	r.See("More 499")
	r.Resize(fyne.NewSize(150, 400))
	r.copies("these words")
	r.selectAll()
	if all := scrolltest.Copy(r.Canvas()); strings.Count(all, "\nMore ") != 500 {
		t.Errorf("Select All gave %q", all)
	}
}

func TestATableIsCopiedAsCellsAtAnyWidth(t *testing.T) {
	r := read(t, answer(1, "|Name|Amount|Formula|Comments|\n|-|-|-|-|\n|**Rye**|-12.50|`=SUM(A1:A2)`|\"=1+1\"|\n|@home||-2+3|5\" tin|"))
	for _, width := range []float32{500, 200} {
		r.Resize(fyne.NewSize(width, 400))
		r.selectAll()
		r.copies("Name\tAmount\tFormula\tComments\nRye\t-12.50\t'=SUM(A1:A2)\t\"\"\"=1+1\"\"\"\n'@home\t\t'-2+3\t5\" tin")
	}
}

func TestTheMenuCopiesTheSelectionOrElseTheRow(t *testing.T) {
	r := read(t, answer(1, "A **bold** word"))
	choose := func(label string) string {
		for _, text := range scrolltest.TextsIn(r.Canvas().Overlays().Top()) {
			if text.Text.Text == label {
				test.TapCanvas(r.Canvas(), text.Start())
			}
		}
		return fyne.CurrentApp().Clipboard().Content()
	}
	r.RightClick(r.Find("bold").Start())
	if got := choose("Copy"); got != "A bold word" {
		t.Errorf("copied %q", got)
	}
	r.Click(r.Find("bold").Start(), 2, 0)
	r.RightClick(r.Find("bold").Start())
	if got := choose("Copy"); got != "bold" {
		t.Errorf("copied %q", got)
	}
}

func TestAClickThatSlipsStillPresses(t *testing.T) {
	r, taps := read(t, show.TaskRow{Title: "Bake the bread"}), 0
	r.feed.OnTap = func(show.Row) { taps++ }
	title := r.Find("Bake the bread")
	r.Drag(title.Start(), title.Start().AddXY(3, 0))
	r.Drag(title.End(), title.Start())
	if r.copies("Bake the bread"); taps != 1 {
		t.Errorf("it was pressed %d times", taps)
	}
}

func TestEveryPartHasARoleANameAndItsOffsets(t *testing.T) {
	r := read(t, answer(1, "# Totals\n\nSee [the site](https://example.com)\n\n|A|\n|-|\n|1|"), show.FileRow{Name: "a.txt", Check: show.Checked})
	const says = "Totals\n\nSee the site (example.com)\n\nA\n1"
	roles := map[string]drawing.Role{}
	for _, part := range r.feed.Parts() {
		if part.Name != "a.txt" && part.From != part.To && says[part.From:part.To] != part.Name {
			t.Errorf("%+v is not at its offsets", part)
		}
		if _, known := roles[part.Name]; !known {
			roles[part.Name] = part.Role
		}
	}
	for name, role := range map[string]drawing.Role{
		"Totals": drawing.RoleHeading, "the site": drawing.RoleLink, "1": drawing.RoleCell, "Copy": drawing.RoleButton, "a.txt": drawing.RoleCheckBox,
	} {
		if roles[name] != role {
			t.Errorf("%q has role %d, want %d", name, roles[name], role)
		}
	}
}

func TestADragKeepsItsStartWhenRowsComeInAbove(t *testing.T) {
	r := read(t, answer(1, "first"), answer(2, "second"), answer(3, "third"))
	r.feed.MouseDown(&desktop.MouseEvent{Position: r.Find("second").Start(), Button: desktop.MouseButtonPrimary})
	r.show(answer(0, "new"), answer(1, "first"), answer(2, "second"), answer(3, "third"))
	r.feed.Dragged(&fyne.DragEvent{Position: r.Find("third").End()})
	r.feed.DragEnd()
	r.copies("second\nthird")
}

func TestAGridsCellIsCopiedWhole(t *testing.T) {
	long := strings.Repeat("note ", 1000)
	grid := &show.Grid{Rows: 1, Columns: make([]show.GridColumn, 2), Line: func(int) show.GridLine {
		return show.GridLine{Cells: []show.GridCell{{Text: "1 High St\r\nLeeds"}, {Text: long}}}
	}}
	r := read(t, show.GridRow{Grid: grid, Selected: -1})
	r.feed.TypedShortcut(&fyne.ShortcutSelectAll{})
	r.feed.Focus()
	r.copies("\"1 High St\nLeeds\"\t" + long)
}
