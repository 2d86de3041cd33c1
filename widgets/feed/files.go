package feed

import (
	"tickmark/widgets/look"
	"tickmark/widgets/scroll/textlayout"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// nameLines is enough for the longest name that a file system allows, at the width of the pane.
const nameLines = 8

// checkBox draws a row's check box, if it has one, and returns where the rest of the row begins.
func (c *cell) checkBox(state show.Check, x, y, height float32) float32 {
	if state == show.NoCheck {
		return x
	}
	side := textlayout.CheckSize()
	area := textlayout.Rect{X: x - reach, Y: y, W: side + 2*reach, H: height}
	c.drawing.Spot(area, y, textlayout.Rounded(nil, 6), func() { c.check(state != show.Checked) }, func() {
		c.drawing.Check(x, y+look.Px((height-side)/2), state == show.Checked, state == show.Mixed)
	})
	return x + side + 2*reach
}

func (c *cell) drawFile(r show.FileRow) float32 {
	line, aside := look.Scaled(27), r.Detail
	if r.Action.Label != "" {
		aside = r.Action.Label
	}
	x, end := c.checkBox(r.Check, 0, 0, line), c.width-c.rightWidth(aside)

	// The names are laid out once to learn the height of the spot that they then go into.
	height := fileNames(r, &textlayout.Drawing{}, x, end, c.width, line)
	area := textlayout.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}
	c.drawing.Spot(area, 0, textlayout.Rounded(nil, 6), c.tap, func() {
		fileNames(r, c.drawing, x, end, c.width, line)
		if r.Action.Label == "" {
			c.right(aside, textlayout.Detail(), line)
		}
	})
	if r.Action.Label != "" {
		c.drawAction(textlayout.Rect{X: end + reach, W: c.width - end, H: line}, r.Action)
	}
	return height
}

// drawAction draws a row's button as a link.
func (c *cell) drawAction(area textlayout.Rect, action show.RowAction) {
	c.drawing.Spot(area, area.Y, textlayout.Rounded(nil, 6), func() { c.act(action.Verb) }, func() {
		label := textlayout.Rect{X: area.X + reach, Y: area.Y, W: area.W - reach, H: area.H}
		c.drawing.Label(label, action.Label, textlayout.Detail().In(look.Color(look.Accent)))
	})
}

// names draws the pill, the name and the note, and returns their height. The first line stops at end. A name
// too long for it is never squeezed: it moves under the pill, where it has the whole width.
func fileNames(r show.FileRow, g *textlayout.Drawing, x, end, width, line float32) float32 {
	name := textlayout.Span{Text: oneLine(r.Name), Style: textlayout.Body()}
	name.Style.Font.Bold = r.Open
	parts := [][]textlayout.Span{{name}}
	if quiet := textlayout.Body().In(look.Color(look.Quiet)); r.OldName != "" {
		old := textlayout.Span{Text: oneLine(r.OldName), Style: quiet}
		parts = [][]textlayout.Span{{old, {Text: " → ", Style: quiet}, name}}
		if !fits(parts[0], end-x-filePillRoom(r, end-x)) {
			parts = [][]textlayout.Span{{old}, {{Text: "→\u00a0", Style: quiet}, name}}
		}
	}
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := textlayout.Flow{X: x + filePillRoom(r, end-x), Y: pad, Lines: nameLines}
	flow.Width = end - flow.X
	if r.Pill != "" {
		filePill(r, g, x, end-x, line)
		if !fits(parts[0], flow.Width) || len(parts) > 1 && !fits(parts[1], width-flow.X) {
			flow.X, flow.Y, flow.Width = x, line, width-x
		}
	}
	for _, spans := range parts {
		flow.Y += g.Text(flow, spans...).Height
		flow.Width = width - flow.X
	}
	if r.Note != "" {
		flow.Y += g.Text(flow, textlayout.Span{Text: r.Note, Style: textlayout.Detail().In(look.Color(look.Ink(r.NoteTone)))}).Height
	}
	return max(line, flow.Y+pad-1)
}

// fits measures in bold, so that opening a file does not move its name.
func fits(spans []textlayout.Span, width float32) bool {
	last := spans[len(spans)-1]
	last.Style = last.Style.Bold()
	whole, _ := textlayout.Measure(append(spans[:len(spans)-1:len(spans)-1], last)...)
	return whole <= width
}

const pillPad = 9

func filePillWidth(r show.FileRow, room float32) float32 {
	width, _ := textlayout.Measure(textlayout.Span{Text: r.Pill, Style: textlayout.Detail().Bold()})
	return min(room, look.Px(width+0.5)+2*pillPad)
}

// pillRoom is the same for all the usual pills, so that names line up.
func filePillRoom(r show.FileRow, room float32) float32 {
	if r.Pill == "" {
		return 0
	}
	return max(look.Scaled(88), filePillWidth(r, room)+8)
}

func filePill(r show.FileRow, g *textlayout.Drawing, x, room, line float32) {
	ink, tint := look.Color(look.Ink(r.PillTone)), look.Color(look.Tint(r.PillTone))
	box := textlayout.Rect{X: x, W: filePillWidth(r, room), H: look.Scaled(21)}
	box.Y = look.Px((line - box.H) / 2)
	g.Box(box, textlayout.Rounded(tint, box.H/2))
	g.Label(textlayout.Rect{X: x + pillPad, Y: box.Y, W: box.W - 2*pillPad, H: box.H}, r.Pill, textlayout.Detail().Bold().In(ink))
}

func (c *cell) drawFolder(r show.FolderRow) float32 {
	top, line := look.Scaled(8), look.Scaled(27)
	count := words.N("%d file", "%d files", r.Count)
	x, name := c.checkBox(r.Check, 0, top, line), textlayout.Span{Text: oneLine(r.Name), Style: textlayout.Body().Bold()}
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := textlayout.Flow{X: x, Y: top + pad, Width: c.width - x - c.rightWidth(count), Lines: nameLines}
	height := c.drawing.Text(flow, name).Height
	c.right(count, textlayout.Detail(), line+2*top)
	return flow.Y + height + pad
}

func (c *cell) drawActions(r show.ActionsRow) float32 {
	const gap, pad = 6, 10
	at := textlayout.Rect{Y: gap, H: look.Scaled(27)}
	for _, action := range r.Buttons {
		if action.Label == "" {
			continue
		}
		ink, tint, edge := look.Text, look.Background, look.Line
		if action.On {
			ink, tint, edge = look.Accent, look.AccentTint, look.Accent
		}
		style, paint := textlayout.Detail().Bold().In(look.Color(ink)), textlayout.Rounded(look.Color(tint), 7)
		paint.Stroke = look.Color(edge)
		width, _ := textlayout.Measure(textlayout.Span{Text: action.Label, Style: style})
		at.W = min(c.width, look.Px(width+0.5)+2*pad)
		if at.X+at.W > c.width {
			at.X, at.Y = 0, at.Y+at.H+gap
		}
		c.drawing.Spot(at, at.Y, paint, func() { c.act(action.Verb) }, func() {
			c.drawing.Label(textlayout.Rect{X: at.X + pad, Y: at.Y, W: at.W - 2*pad, H: at.H}, action.Label, style)
		})
		at.X += at.W + gap
	}
	return at.Y + at.H + gap
}
