package feed

import (
	"tickmark/widgets/look"
	"tickmark/widgets/scroll/sheet"
	"tickmark/widgets/words"
)

// nameLines is enough for the longest name that a file system allows, at the width of the pane.
const nameLines = 8

// checkBox draws a row's check box, if it has one, and returns where the rest of the row begins.
func (c *cell) checkBox(state Check, y, height float32) float32 {
	if state == NoCheck {
		return 0
	}
	side := sheet.CheckSize()
	area := sheet.Rect{X: -reach, Y: y, W: side + 2*reach, H: height}
	c.sheet.Spot(area, y, sheet.Rounded(nil, 6), func() { c.check(state != Checked) }, func() {
		c.sheet.Check(0, y+sheet.Px((height-side)/2), state == Checked, state == Mixed)
	})
	return side + 2*reach
}

func (r File) draw(c *cell) float32 {
	line, aside := look.Scaled(27), r.Detail
	if r.Action.Label != "" {
		aside = r.Action.Label
	}
	x, end := c.checkBox(r.Check, 0, line), c.width-c.rightWidth(aside)

	// The names are laid out once to learn the height of the spot that they then go into.
	height := r.names(&sheet.Sheet{}, x, end, c.width, line)
	area := sheet.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}
	c.sheet.Spot(area, 0, sheet.Rounded(nil, 6), c.tap, func() {
		r.names(c.sheet, x, end, c.width, line)
		if r.Action.Label == "" {
			c.right(aside, sheet.Detail(), line)
		}
	})
	if r.Action.Label != "" {
		area = sheet.Rect{X: end + reach, W: c.width - end, H: line}
		c.sheet.Spot(area, 0, sheet.Rounded(nil, 6), func() { c.act(r.Action.ID) }, func() {
			c.right(aside, sheet.Detail().In(look.Color(look.Accent)), line)
		})
	}
	return height
}

// names draws the pill, the name and the note, and returns their height. The first line stops at end. A name
// too long for it is never squeezed: it moves under the pill, where it has the whole width.
func (r File) names(s *sheet.Sheet, x, end, width, line float32) float32 {
	name := sheet.Span{Text: oneLine(r.Name), Style: sheet.Body()}
	name.Style.Font.Bold = r.Open
	parts := [][]sheet.Span{{name}}
	if quiet := sheet.Body().In(look.Color(look.Quiet)); r.OldName != "" {
		old := sheet.Span{Text: oneLine(r.OldName), Style: quiet}
		parts = [][]sheet.Span{{old, {Text: " → ", Style: quiet}, name}}
		if !fits(parts[0], end-x-r.pillRoom(end-x)) {
			parts = [][]sheet.Span{{old}, {{Text: "→\u00a0", Style: quiet}, name}}
		}
	}
	pad := sheet.Px((line - name.Style.Leading()) / 2)
	flow := sheet.Flow{X: x + r.pillRoom(end-x), Y: pad, Lines: nameLines}
	flow.Width = end - flow.X
	if r.Pill != "" {
		r.pill(s, x, end-x, line)
		if !fits(parts[0], flow.Width) || len(parts) > 1 && !fits(parts[1], width-flow.X) {
			flow.X, flow.Y, flow.Width = x, line, width-x
		}
	}
	for _, spans := range parts {
		flow.Y += s.Text(flow, spans...).Height
		flow.Width = width - flow.X
	}
	if r.Note != "" {
		flow.Y += s.Text(flow, sheet.Span{Text: r.Note, Style: sheet.Detail().In(look.Color(r.NoteTone.Ink()))}).Height
	}
	return max(line, flow.Y+pad-1)
}

// fits measures in bold, so that opening a file does not move its name.
func fits(spans []sheet.Span, width float32) bool {
	last := spans[len(spans)-1]
	last.Style = last.Style.Bold()
	whole, _ := sheet.Measure(append(spans[:len(spans)-1:len(spans)-1], last)...)
	return whole <= width
}

const pillPad = 9

func (r File) pillWidth(room float32) float32 {
	width, _ := sheet.Measure(sheet.Span{Text: r.Pill, Style: sheet.Detail().Bold()})
	return min(room, sheet.Px(width+0.5)+2*pillPad)
}

// pillRoom is the same for all the usual pills, so that names line up.
func (r File) pillRoom(room float32) float32 {
	if r.Pill == "" {
		return 0
	}
	return max(look.Scaled(88), r.pillWidth(room)+8)
}

func (r File) pill(s *sheet.Sheet, x, room, line float32) {
	ink, tint := look.Color(r.PillTone.Ink()), look.Color(r.PillTone.Tint())
	box := sheet.Rect{X: x, W: r.pillWidth(room), H: look.Scaled(21)}
	box.Y = sheet.Px((line - box.H) / 2)
	s.Box(box, sheet.Rounded(tint, box.H/2))
	s.Label(sheet.Rect{X: x + pillPad, Y: box.Y, W: box.W - 2*pillPad, H: box.H}, r.Pill, sheet.Detail().Bold().In(ink))
}

func (r Folder) draw(c *cell) float32 {
	top, line := look.Scaled(8), look.Scaled(27)
	count := words.N("%d file", "%d files", r.Count)
	x, name := c.checkBox(r.Check, top, line), sheet.Span{Text: oneLine(r.Name), Style: sheet.Body().Bold()}
	pad := sheet.Px((line - name.Style.Leading()) / 2)
	flow := sheet.Flow{X: x, Y: top + pad, Width: c.width - x - c.rightWidth(count), Lines: nameLines}
	height := c.sheet.Text(flow, name).Height
	c.right(count, sheet.Detail(), line+2*top)
	return flow.Y + height + pad
}

func (r Actions) draw(c *cell) float32 {
	const gap, pad = 6, 10
	style, paint := sheet.Detail().Bold().In(look.Color(look.Text)), sheet.Rounded(look.Color(look.Background), 7)
	paint.Stroke = look.Color(look.Line)
	at := sheet.Rect{Y: gap, H: look.Scaled(27)}
	for _, action := range r.Buttons {
		if action.Label == "" {
			continue
		}
		width, _ := sheet.Measure(sheet.Span{Text: action.Label, Style: style})
		at.W = min(c.width, sheet.Px(width+0.5)+2*pad)
		if at.X+at.W > c.width {
			at.X, at.Y = 0, at.Y+at.H+gap
		}
		c.sheet.Spot(at, at.Y, paint, func() { c.act(action.ID) }, func() {
			c.sheet.Label(sheet.Rect{X: at.X + pad, Y: at.Y, W: at.W - 2*pad, H: at.H}, action.Label, style)
		})
		at.X += at.W + gap
	}
	return at.Y + at.H + gap
}
