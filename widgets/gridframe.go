package widgets

import (
	"math"

	"fyne.io/fyne/v2"

	"tickmark/widgets/feed"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// mostSheetButtons is how many sheets get a button each. More are in a drop-down.
const mostSheetButtons = 5

// gridFrame is what stands around the rows of a grid: the line about the selected cell, the names of the columns,
// the sheets, and the means to scroll sideways.
type gridFrame struct {
	grid *show.Grid
	// from is the first column in view, and wheel how far the wheel has turned towards the next.
	from  int
	wheel float32

	body        *feed.Feed
	redraw      func()
	top         *kit.Column
	about, head *fixedFeed
	foot        *kit.Flow
	buttons     buttonPool
	sheets      *kit.Choice
	left, right *kit.Button
}

// fixedFeed is a feed that is as tall as its rows, up to a few lines.
type fixedFeed struct {
	kit.Base
	feed *feed.Feed
}

func newFixedFeed() *fixedFeed {
	f := &fixedFeed{feed: feed.New()}
	f.feed.Left, f.feed.Right = 0, 0
	f.Init(f, f.feed)
	return f
}

func (f *fixedFeed) set(row show.Row) { f.feed.Set(1, func(int) show.Row { return row }) }
func (f *fixedFeed) HeightFor(width float32) float32 {
	return f.feed.HeightUpTo(width, look.Scaled(72))
}
func (f *fixedFeed) Arrange(size fyne.Size) { kit.Place(f.feed, 0, 0, size.Width, size.Height) }

func newGridFrame(body *feed.Feed, redraw func()) *gridFrame {
	g := &gridFrame{body: body, redraw: redraw, about: newFixedFeed(), head: newFixedFeed(), foot: kit.NewFlow(6), sheets: kit.NewChoice(kit.Light)}
	g.top = kit.NewColumn(6, g.about, g.head)
	g.left, g.right = kit.NewButton("", kit.Light, func() { g.pan(-1) }), kit.NewButton("", kit.Light, func() { g.pan(1) })
	g.left.SetIcon(kit.ShapeBack, false)
	g.right.SetIcon(kit.ShapeForward, false)
	body.OnPan = func(pixels float32) {
		const perColumn = 25
		g.wheel += pixels
		columns := int(g.wheel / perColumn)
		g.wheel -= float32(columns) * perColumn
		g.pan(columns)
	}
	return g
}

func (g *gridFrame) set(value show.Viewer) {
	if value.Grid != g.grid {
		g.grid, g.from = value.Grid, 0
	}
	kit.ShowIf(g.top, g.grid != nil)
	if kit.ShowIf(g.foot, g.grid != nil); g.grid == nil {
		return
	}
	g.about.set(show.CellRow{Name: value.Cell, Text: value.About})
	g.setHead()
	var actions []show.Action
	for i, name := range value.Sheets.Options {
		actions = append(actions, show.Action{Label: name, Primary: i == value.Sheets.Selected, Do: func() { value.Sheets.OnChosen(i) }})
	}
	sheets := []fyne.CanvasObject{g.sheets}
	if setChoice(g.sheets, value.Sheets); len(actions) <= mostSheetButtons {
		sheets = g.buttons.show(actions, kit.Light)
	}
	g.foot.Set(sheets, []fyne.CanvasObject{g.left, g.right})
}

func (g *gridFrame) setHead() {
	g.head.set(show.GridRow{Grid: g.grid, Index: -1, From: g.from, Selected: -1})
}

// last returns the last column in view when from is the first.
func (g *gridFrame) last(from int) int {
	return feed.LastColumn(g.grid, from, g.body.Size().Width-g.body.Left-g.body.Right)
}

// endsBefore reports whether a view that starts at from ends before a column. One past the last counts as the last.
func (g *gridFrame) endsBefore(from, column int) bool {
	return g.grid != nil && len(g.grid.Columns) > 0 && g.last(from) < min(column, len(g.grid.Columns)-1)
}

// hasMore reports whether there are columns to the right of a view that starts at from.
func (g *gridFrame) hasMore(from int) bool { return g.endsBefore(from, math.MaxInt) }

func (g *gridFrame) pan(columns int) {
	from := g.from
	for ; columns > 0 && g.hasMore(from); columns-- {
		from++
	}
	g.startAt(max(0, from+min(columns, 0)))
}

func (g *gridFrame) show(column int) {
	from := min(g.from, max(column, 0))
	for g.endsBefore(from, column) {
		from++
	}
	g.startAt(from)
}

func (g *gridFrame) startAt(from int) {
	if from != g.from {
		g.from = from
		g.setHead()
		g.redraw()
		g.offerPanning()
	}
}

func (g *gridFrame) offerPanning() {
	g.left.SetDisabled(g.from == 0)
	g.right.SetDisabled(!g.hasMore(g.from))
}
