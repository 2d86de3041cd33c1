package widgets

import (
	"slices"

	"fyne.io/fyne/v2"

	"tickmark/widgets/feed"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
)

// Viewer takes the window to show one file, beside a list of others.
type Viewer struct {
	kit.Base
	// Files and Body report what is done to their rows. Their callbacks are the caller's to set.
	Files, Body *feed.Feed

	value        show.Viewer
	ground, line *kit.Surface
	back         *kit.Button
	header       *jobHeader
	tabs         *Tabs
	steps        *offerRow
	notes        *feed.Feed
	grid         *gridFrame
}

// NewViewer returns an empty Viewer.
func NewViewer() *Viewer {
	v := &Viewer{
		Files: feed.New(), Body: feed.New(), notes: feed.New(),
		ground: kit.NewSurface(kit.Paint{Fill: look.Sidebar}), line: kit.NewSurface(kit.Paint{Fill: look.Line}),
		header: newJobHeader(), tabs: NewTabs(), steps: newOfferRow(),
	}
	v.back = kit.NewButton("", kit.SmallLink, func() { call(v.value.Back.Do) })
	v.back.SetIcon(kit.ShapeBack, true)
	v.Files.Left, v.Files.Right = gap, gap
	v.tabs.OnSelected = func(i int) { v.value.OnTab(i) }
	v.grid = newGridFrame(v.Body, v.setRows)
	v.Init(v, v.ground, v.line, v.back, v.Files, v.header, v.tabs, v.steps.flow, v.notes, v.grid.top, v.Body, v.grid.foot)
	return v
}

// Set shows a value.
func (v *Viewer) Set(value show.Viewer) {
	v.value = value
	v.Batch(func() {
		v.back.SetLabel(value.Back.Label)
		v.Files.Set(value.Files.Len(), value.Files.At)
		v.header.setTitle(value.Title, false)
		v.header.actions.set(nil, value.Actions)
		v.tabs.Set(value.Tabs, value.Tab)
		kit.ShowIf(v.tabs, value.Tabs != nil)
		v.steps.set(value.Steps)
		notes := slices.Insert(slices.Clone(value.Notes), 0, show.Status{Text: value.Summary})
		v.notes.Set(len(notes), func(i int) show.Row {
			return show.TextRow{Text: notes[i].Text, Tone: notes[i].Tone, Quiet: true, Small: true}
		})
		v.grid.set(value)
		v.setRows()
		v.Changed()
	})
}

func (v *Viewer) setRows() {
	rows, from := v.value.Rows, v.grid.from
	v.Body.Set(rows.Len(), func(i int) show.Row {
		switch row := rows.At(i).(type) {
		case show.GridRow:
			row.From = from
			return row
		case show.PicturesRow:
			if row.Whole {
				row.Room = v.Body.Size().Height
			}
			return row
		default:
			return row
		}
	})
}

// ScrollTo shows a row with what is around it and, in a grid, a column.
func (v *Viewer) ScrollTo(row, column int) {
	const around = 2
	if row >= 0 {
		v.Body.ScrollTo(min(row+around, v.value.Rows.Len()-1))
		v.Body.ScrollTo(max(row-around, 0))
		v.Body.ScrollTo(row)
	}
	v.ShowColumn(column)
}

// ShowColumn scrolls a grid sideways, as little as it takes.
func (v *Viewer) ShowColumn(column int) { v.grid.show(column) }

// CatchKey lets Escape go back to the job.
func (v *Viewer) CatchKey(key fyne.KeyName) bool {
	if key == fyne.KeyEscape {
		call(v.value.Back.Do)
	}
	return key == fyne.KeyEscape
}

// MinSize is the least size of the window, which the Viewer fills in the Shell's place.
func (v *Viewer) MinSize() fyne.Size { return leastWindow }

// Arrange implements kit.Arranger.
func (v *Viewer) Arrange(size fyne.Size) {
	side, margin, y := look.Px(min(look.Scaled(290), size.Width/4)), float32(24), float32(16)
	if size.Width < narrowWidth {
		margin, y = 14, 6
	}
	back := v.back.MinSize()
	kit.Place(v.ground, 0, 0, side, size.Height)
	kit.Place(v.line, side, 0, 1, size.Height)
	kit.Place(v.back, gap, 18, min(back.Width, side-2*gap), back.Height)
	kit.Place(v.Files, 0, 22+back.Height, side, size.Height-22-back.Height)

	x, whole := side+1+margin, size.Width-side-1
	width := whole - 2*margin
	v.notes.Left, v.notes.Right, v.Body.Left, v.Body.Right = margin, margin, margin, margin
	header := max(v.header.HeightFor(width)-detailLine(), kit.ButtonHeight())
	if v.header.stacked(width) {
		header = v.header.HeightFor(width)
	}
	kit.Place(v.header, x, y, width, header)
	y += header
	notes := v.notes.HeightUpTo(whole, size.Height/6)
	kit.Place(v.notes, side+1, y, whole, notes)
	y += notes + 4

	steps := min(v.steps.flow.Width(), width)
	bar := max(kit.HeightFor(v.tabs, width), kit.HeightFor(v.steps.flow, steps))
	kit.Place(v.tabs, x, y, width-steps-gap, bar)
	kit.Place(v.steps.flow, x+width-steps, y, steps, bar)
	y += bar + 6

	top, foot := kit.HeightFor(v.grid.top, width), withGap(kit.HeightFor(v.grid.foot, width))
	kit.Place(v.grid.top, x, y, width, top)
	kit.Place(v.Body, side+1, y+top, whole, size.Height-y-top-foot-gap)
	kit.Place(v.grid.foot, x, size.Height-foot, width, foot-gap)
	v.grid.offerPanning()
}
