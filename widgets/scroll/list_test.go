package scroll_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/scroll"
	"tickmark/widgets/scroll/scrolltest"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

const viewHeight = 300

type line struct {
	name   string
	height float32
}

// counted is a list that counts the work it is made to do.
type counted struct {
	scroll.List[line]
	reads, fills, cells int
	pressed             []string
}

func (c *counted) paint(onto *drawing.Drawing, l line, width float32) float32 {
	c.fills++
	area := drawing.Rect{W: width, H: l.height}
	onto.Spot(drawing.Spot{Rect: area, Role: drawing.RoleItem, Name: l.name, Do: func() { c.pressed = append(c.pressed, l.name) }})
	onto.Text(drawing.OneLine(area), textlayout.Span{Text: l.name, Style: textlayout.Body()})
	return l.height
}

func (c *counted) show(n int, row func(int) line) {
	c.Set(n, func(i int) line { c.reads++; return row(i) })
}

func numbered(i int) line { return line{fmt.Sprintf("row %d.", i), float32(20 + i%3*10)} }

func open(t *testing.T, n int, follow bool) (scrolltest.Screen, *counted) {
	t.Helper()
	return scrolltest.Open(t, 300, viewHeight, func() *counted {
		c := &counted{}
		c.Setup(c, func(l line) show.ID { return show.ID{Name: l.name} }, func() scroll.Painter[line] {
			c.cells++
			return c.paint
		})
		if c.Right = kit.BarWidth; follow {
			c.Lead = show.ToEnd
		}
		c.show(n, numbered)
		return c
	})
}

func TestWorkDoesNotGrowWithRows(t *testing.T) {
	work := func(n int) [3]int {
		screen, list := open(t, n, true)
		list.show(n+1, numbered)
		screen.Wheel(-200)
		screen.Press(fyne.KeyPageUp, fyne.KeyHome, fyne.KeyPageDown, fyne.KeyDown, fyne.KeyEnd)
		screen.See(numbered(n).name)
		return [3]int{list.reads, list.fills, list.cells}
	}
	if few, many := work(300), work(300_000_000); few != many {
		t.Errorf("reads, fills and cells: %v for few rows, %v for many", few, many)
	}
}

func TestCellsAreRecycled(t *testing.T) {
	screen, list := open(t, 5000, false)
	for range 600 {
		screen.Wheel(250)
	}
	screen.See("row 4999.")
	if list.cells > 130 {
		t.Errorf("%d cells were built", list.cells)
	}
}

func TestOnlyChangedRowsAreFilled(t *testing.T) {
	_, list := open(t, 100, false)
	before := list.fills
	list.show(101, func(i int) line {
		if i == 2 || i == 50 {
			return line{numbered(i).name, 41}
		}
		return numbered(i)
	})
	if got := list.fills - before; got != 1 {
		t.Errorf("%d rows were filled, want the one that changed on screen", got)
	}
}

// The model is a list with one pixel offset, which needs every height.
func TestScrollingMatchesAPlainList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	screen, list := open(t, 0, false)
	for range 40 {
		rows, total := make([]line, random.IntN(40)), float32(0)
		for i := range rows {
			rows[i] = line{[]string{"", "same", fmt.Sprint(i)}[random.IntN(3)], float32(1 + random.IntN(1+random.IntN(500)))}
			total += rows[i].height
		}
		list.Set(len(rows), func(i int) line { return rows[i] })
		list.SetPlace(scroll.Place{})
		var want float32
		for range 30 {
			by := float32(random.IntN(1200) - 500)
			screen.Wheel(by)
			want = max(0, min(want+by, total-viewHeight))
			got := list.Place().Offset
			for _, above := range rows[:list.Place().Row] {
				got += above.height
			}
			if got != want {
				t.Fatalf("scrolled to %v, want %v, in %v", got, want, rows)
			}
		}
	}
}

func TestFollowsTheEndUntilScrolledUp(t *testing.T) {
	screen, list := open(t, 3, true)
	list.show(100, numbered)
	screen.See("row 99.")
	screen.Wheel(-50)
	held := list.Place()
	list.show(200, numbered)
	if list.Place() != held || screen.Has("row 199.") {
		t.Fatalf("moved from %v to %v", held, list.Place())
	}
	screen.Tap("Jump to latest")
	list.show(300, numbered)
	screen.See("row 299.")
	if screen.Has("Jump to latest") {
		t.Error("the button is still offered at the end")
	}
	list.SetPlace(held)
	if screen.See("Jump to latest"); list.Place() != held {
		t.Errorf("restored %v, want %v", list.Place(), held)
	}
}

func TestALeadShowsItsRowsWithoutScrollingPastTheOneToKeep(t *testing.T) {
	screen, list := open(t, 200, false)
	for lead, first := range map[show.Lead]int{{Top: 50, Keep: 52, Through: 53}: 50, {Top: 50, Keep: 70, Through: 150}: 70, {Top: 50, Keep: 90, Through: 71}: 62} {
		list.Lead = lead
		if list.show(200, numbered); list.Place().Row != first {
			t.Errorf("%+v starts at %+v, want row %d", lead, list.Place(), first)
		}
	}
	screen.Canvas().Focus(list)
	screen.Press(fyne.KeyEnd)
	list.show(200, numbered)
	screen.See("row 199.")
}

func TestJumpingByKeyboardKeepsTheFocus(t *testing.T) {
	screen, list := open(t, 100, true)
	screen.Press(fyne.KeyHome)
	screen.Canvas().FocusNext()
	screen.Press(fyne.KeySpace)
	if screen.See("row 99."); screen.Canvas().Focused() != list {
		t.Errorf("the focus is on %T", screen.Canvas().Focused())
	}
}

func TestRowsStayPutWhenOthersComeAndGo(t *testing.T) {
	for name, change := range map[string]struct{ above, below int }{
		"added above": {5000, 0}, "removed above": {-900, 0}, "added below": {0, 70}, "both": {-40, 300},
	} {
		t.Run(name, func(t *testing.T) {
			screen, list := open(t, 2000, false)
			list.SetPlace(scroll.Place{Row: 1000, Offset: 7})
			before := screen.Find("row 1003.").At
			list.show(2000+change.above+change.below, func(i int) line { return numbered(max(0, i-change.above)) })
			if after := screen.Find("row 1003.").At; after != before {
				t.Errorf("moved from %v to %v", before, after)
			}
		})
	}
}

func TestShrinking(t *testing.T) {
	screen, list := open(t, 2000, false)
	list.SetPlace(scroll.Place{Row: 1500})
	list.show(2, numbered)
	screen.See("row 0.row 1.")
	if list.show(0, nil); screen.String() != "" || !list.Disabled() {
		t.Errorf("an empty list reads %q or takes the keyboard", screen)
	}
}

func TestDraggingTheBar(t *testing.T) {
	screen, list := open(t, 200_000, false)
	var bar *kit.Bar
	screen.Walk(func(o fyne.CanvasObject, _ fyne.Position) {
		if d, ok := o.(*kit.Bar); ok {
			bar = d
		}
	})
	drag := func(y, by float32) {
		bar.Dragged(&fyne.DragEvent{Position: fyne.NewPos(5, y), Dragged: fyne.NewDelta(0, by)})
	}
	drag(150, 136)
	if row := list.Place().Row; row < 99_900 || row > 100_000 {
		t.Errorf("halfway is row %d", row)
	}
	drag(900, 750)
	bar.DragEnd()
	screen.See("row 199999.")
	test.TapCanvas(screen.Canvas(), fyne.NewPos(295, 2))
	screen.See("row 0.")
}

func TestKeyboardReachesEveryRowAndShowsWhere(t *testing.T) {
	screen, list := open(t, 60, false)
	var want []string
	for i := range 60 {
		screen.Press(fyne.KeyDown, fyne.KeyReturn)
		want = append(want, numbered(i).name)
		rings := 0
		screen.Walk(func(o fyne.CanvasObject, at fyne.Position) {
			if r, ok := o.(*canvas.Rectangle); ok && r.StrokeWidth == 2 && at.Y >= 0 && at.Y+r.Size().Height <= viewHeight {
				rings++
			}
		})
		if rings != 1 {
			t.Fatalf("%d whole rings on screen at row %d", rings, i)
		}
	}
	// What has scrolled out of sight cannot be pressed.
	screen.Press(fyne.KeyHome, fyne.KeyReturn)
	if !slices.Equal(list.pressed, want) {
		t.Errorf("pressed %v", list.pressed)
	}
}

func TestUnusedKeysGoToTheWindow(t *testing.T) {
	screen, _ := open(t, 60, false)
	var got []fyne.KeyName
	screen.Canvas().SetOnTypedKey(func(e *fyne.KeyEvent) { got = append(got, e.Name) })
	if screen.Press(fyne.KeyDown, fyne.KeyEscape); !slices.Equal(got, []fyne.KeyName{fyne.KeyEscape}) {
		t.Errorf("the window got %v", got)
	}
}

func TestFollowsTheTheme(t *testing.T) {
	screen, _ := open(t, 60, false)
	screen.Wheel(600)
	screen.Restyle(look.Dark, 1.5)
	screen.Wheel(-600)
	if text := screen.Find("row 0."); text.TextSize != 21 || text.Color != look.Color(look.Text) {
		t.Errorf("a cached row is drawn at %v in %v", text.TextSize, text.Color)
	}
}
