package feed

import (
	"tickmark/widgets/look"
	"tickmark/widgets/scroll/galley"
	"tickmark/widgets/words"
)

// nameLines is enough for the longest name that a file system allows, at the width of the pane.
const nameLines = 8

// checkBox draws a row's check box, if it has one, and returns where the rest of the row begins.
func (c *cell) checkBox(state Check, y, height float32) float32 {
	if state == NoCheck {
		return 0
	}
	side := galley.CheckSize()
	area := galley.Rect{X: -reach, Y: y, W: side + 2*reach, H: height}
	c.galley.Spot(area, y, galley.Rounded(nil, 6), func() { c.check(state != Checked) }, func() {
		c.galley.Check(0, y+look.Px((height-side)/2), state == Checked, state == Mixed)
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
	height := r.names(&galley.Galley{}, x, end, c.width, line)
	area := galley.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}
	c.galley.Spot(area, 0, galley.Rounded(nil, 6), c.tap, func() {
		r.names(c.galley, x, end, c.width, line)
		if r.Action.Label == "" {
			c.right(aside, galley.Detail(), line)
		}
	})
	if r.Action.Label != "" {
		area = galley.Rect{X: end + reach, W: c.width - end, H: line}
		c.galley.Spot(area, 0, galley.Rounded(nil, 6), func() { c.act(r.Action.ID) }, func() {
			c.right(aside, galley.Detail().In(look.Color(look.Accent)), line)
		})
	}
	return height
}

// names draws the pill, the name and the note, and returns their height. The first line stops at end. A name
// too long for it is never squeezed: it moves under the pill, where it has the whole width.
func (r File) names(g *galley.Galley, x, end, width, line float32) float32 {
	name := galley.Span{Text: oneLine(r.Name), Style: galley.Body()}
	name.Style.Font.Bold = r.Open
	parts := [][]galley.Span{{name}}
	if quiet := galley.Body().In(look.Color(look.Quiet)); r.OldName != "" {
		old := galley.Span{Text: oneLine(r.OldName), Style: quiet}
		parts = [][]galley.Span{{old, {Text: " → ", Style: quiet}, name}}
		if !fits(parts[0], end-x-r.pillRoom(end-x)) {
			parts = [][]galley.Span{{old}, {{Text: "→\u00a0", Style: quiet}, name}}
		}
	}
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := galley.Flow{X: x + r.pillRoom(end-x), Y: pad, Lines: nameLines}
	flow.Width = end - flow.X
	if r.Pill != "" {
		r.pill(g, x, end-x, line)
		if !fits(parts[0], flow.Width) || len(parts) > 1 && !fits(parts[1], width-flow.X) {
			flow.X, flow.Y, flow.Width = x, line, width-x
		}
	}
	for _, spans := range parts {
		flow.Y += g.Text(flow, spans...).Height
		flow.Width = width - flow.X
	}
	if r.Note != "" {
		flow.Y += g.Text(flow, galley.Span{Text: r.Note, Style: galley.Detail().In(look.Color(r.NoteTone.Ink()))}).Height
	}
	return max(line, flow.Y+pad-1)
}

// fits measures in bold, so that opening a file does not move its name.
func fits(spans []galley.Span, width float32) bool {
	last := spans[len(spans)-1]
	last.Style = last.Style.Bold()
	whole, _ := galley.Measure(append(spans[:len(spans)-1:len(spans)-1], last)...)
	return whole <= width
}

const pillPad = 9

func (r File) pillWidth(room float32) float32 {
	width, _ := galley.Measure(galley.Span{Text: r.Pill, Style: galley.Detail().Bold()})
	return min(room, look.Px(width+0.5)+2*pillPad)
}

// pillRoom is the same for all the usual pills, so that names line up.
func (r File) pillRoom(room float32) float32 {
	if r.Pill == "" {
		return 0
	}
	return max(look.Scaled(88), r.pillWidth(room)+8)
}

func (r File) pill(g *galley.Galley, x, room, line float32) {
	ink, tint := look.Color(r.PillTone.Ink()), look.Color(r.PillTone.Tint())
	box := galley.Rect{X: x, W: r.pillWidth(room), H: look.Scaled(21)}
	box.Y = look.Px((line - box.H) / 2)
	g.Box(box, galley.Rounded(tint, box.H/2))
	g.Label(galley.Rect{X: x + pillPad, Y: box.Y, W: box.W - 2*pillPad, H: box.H}, r.Pill, galley.Detail().Bold().In(ink))
}

func (r Folder) draw(c *cell) float32 {
	top, line := look.Scaled(8), look.Scaled(27)
	count := words.N("%d file", "%d files", r.Count)
	x, name := c.checkBox(r.Check, top, line), galley.Span{Text: oneLine(r.Name), Style: galley.Body().Bold()}
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := galley.Flow{X: x, Y: top + pad, Width: c.width - x - c.rightWidth(count), Lines: nameLines}
	height := c.galley.Text(flow, name).Height
	c.right(count, galley.Detail(), line+2*top)
	return flow.Y + height + pad
}

func (r Actions) draw(c *cell) float32 {
	const gap, pad = 6, 10
	style, paint := galley.Detail().Bold().In(look.Color(look.Text)), galley.Rounded(look.Color(look.Background), 7)
	paint.Stroke = look.Color(look.Line)
	at := galley.Rect{Y: gap, H: look.Scaled(27)}
	for _, action := range r.Buttons {
		if action.Label == "" {
			continue
		}
		width, _ := galley.Measure(galley.Span{Text: action.Label, Style: style})
		at.W = min(c.width, look.Px(width+0.5)+2*pad)
		if at.X+at.W > c.width {
			at.X, at.Y = 0, at.Y+at.H+gap
		}
		c.galley.Spot(at, at.Y, paint, func() { c.act(action.ID) }, func() {
			c.galley.Label(galley.Rect{X: at.X + pad, Y: at.Y, W: at.W - 2*pad, H: at.H}, action.Label, style)
		})
		at.X += at.W + gap
	}
	return at.Y + at.H + gap
}
