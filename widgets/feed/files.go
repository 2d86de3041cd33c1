package feed

import (
	"cmp"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
	"tickmark/widgets/words"
)

// nameLines is enough for the longest name that a file system allows, at the width of the pane.
const nameLines = 8

// checkBox draws a row's check box, if it has one, and returns where the rest of the row begins.
func (c *cell) checkBox(state show.Check, name string, x, y, height float32) float32 {
	if state == show.NoCheck {
		return x
	}
	area := drawing.Rect{X: x - reach, Y: y, W: drawing.CheckWidth() + 2*reach, H: height}
	c.onto.Spot(drawing.Spot{
		Rect: area, Line: y, Role: drawing.RoleCheckBox, Name: name, On: state == show.Checked, Paint: drawing.Rounded(nil, 6),
		Do: func() { c.check(state != show.Checked) },
	})
	c.onto.Check(x, y+height/2, state, "")
	return x + area.W
}

func (c *cell) drawFile(r show.FileRow) float32 {
	line := look.Scaled(27)
	x, end := c.checkBox(r.Check, r.Name, 0, 0, line), c.width-c.rightWidth(cmp.Or(r.Action.Label, r.Detail))
	area := drawing.Rect{X: x - reach, W: c.width - x + 2*reach}
	resize := c.onto.Spot(c.item(area, r.Name))
	area.H = c.fileNames(r, x, end, line)
	if resize(area); r.Action.Label == "" {
		c.right(r.Detail, line)
	} else {
		c.drawAction(drawing.Rect{X: end + reach, W: c.width - end, H: line}, r.Action)
	}
	return area.H
}

// fileNames draws the pill, the name and the note, and returns their height. The first line stops at end. A name
// too long for it is never squeezed: it moves under the pill, where it has the whole width.
func (c *cell) fileNames(r show.FileRow, x, end, line float32) float32 {
	name, quiet := textlayout.Span{Text: oneLine(r.Name), Style: textlayout.Body()}, textlayout.Body().In(look.Color(look.Quiet))
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := textlayout.Flow{X: x, Y: pad, Lines: nameLines}
	if r.Pill != "" {
		// The room is the same for all the usual pills, so that names line up.
		width := min(end-x, pillWidth(r.Pill))
		c.pill(r.Pill, r.PillTone, x, line/2, width)
		flow.X += max(look.Scaled(88), width+8)
	}
	flow.Width = end - flow.X
	old, arrow := textlayout.Span{Text: oneLine(r.OldName), Style: quiet}, textlayout.Span{Text: "→\u00a0", Style: quiet}
	first, second := textlayout.Width(name), float32(0)
	if r.OldName != "" {
		first, second = textlayout.Width(old), first+textlayout.Width(arrow)
	}
	together := first+second+name.Style.Size/2 <= flow.Width
	if r.Pill != "" && (first > flow.Width || second > c.width-flow.X) {
		flow.X, flow.Y, flow.Width = x, line, c.width-x
	}
	spans := []textlayout.Span{name}
	if r.OldName != "" {
		spans = []textlayout.Span{arrow, name}
		height := c.onto.Text(flow, old).Height()
		if c.onto.Join(" "); together {
			flow.X += first + look.Px(name.Style.Size/4)
		} else {
			flow.Y += height
		}
		flow.Width = c.width - flow.X
	}
	flow.Y += c.onto.Text(flow, spans...).Height()
	if r.Note != "" {
		flow.Width = c.width - flow.X
		flow.Y += c.onto.Text(flow, textlayout.Span{Text: r.Note, Style: textlayout.Detail().In(look.Color(look.Ink(r.NoteTone)))}).Height()
	}
	return max(line, flow.Y+pad-1)
}

const pillPad = 9

func pillWidth(text string) float32 {
	return textlayout.Width(textlayout.Span{Text: text, Style: textlayout.Detail().Bold()}) + 2*pillPad
}

// pill draws a word or two on a tint, around a height.
func (c *cell) pill(text string, tone show.Tone, x, y, width float32) {
	box := drawing.Rect{X: x, W: width, H: look.Scaled(21)}
	box.Y = look.Px(y - box.H/2)
	c.onto.Box(box, drawing.Rounded(look.Color(look.Tint(tone)), box.H/2))
	c.onto.Label(drawing.Rect{X: x + pillPad, Y: box.Y, W: width - 2*pillPad, H: box.H}, text, textlayout.Detail().Bold().In(look.Color(look.Ink(tone))))
}

func (c *cell) drawFolder(r show.FolderRow) float32 {
	top, line := look.Scaled(8), look.Scaled(27)
	count := words.N("%d file", "%d files", r.Count)
	x, name := c.checkBox(r.Check, r.Name, 0, top, line), textlayout.Span{Text: oneLine(r.Name), Style: textlayout.Body().Bold()}
	pad := look.Px((line - name.Style.Leading()) / 2)
	flow := textlayout.Flow{X: x, Y: top + pad, Width: c.width - x - c.rightWidth(count), Lines: nameLines}
	height := c.onto.Text(flow, name).Height()
	c.right(count, line+2*top)
	return flow.Y + height + pad
}
