package feed

import (
	"strings"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// reach is how far the highlight of a tappable row extends into the margins.
const reach = 6

// plain draws text across the cell, with space above and below.
func (c *cell) plain(role drawing.Role, text string, style textlayout.Style, above, below float32, lines int) float32 {
	flow := textlayout.Flow{Y: look.Scaled(above), Width: c.width, Lines: lines}
	return flow.Y + c.onto.TextAs(role, flow, textlayout.Span{Text: text, Style: style}).Height() + look.Scaled(below)
}

func toned(tone show.Tone, quiet bool) textlayout.Style {
	if tone == show.ToneNeutral && !quiet {
		return textlayout.Body()
	}
	return textlayout.Body().In(look.Color(look.Ink(tone)))
}

func (c *cell) drawTitle(r show.TitleRow) float32 {
	style := textlayout.Body().Bold()
	style.Size = look.SizeHeading.Px()
	return c.plain(drawing.RoleHeading, r.Text, style, 9, 2, 6)
}

func (c *cell) drawText(r show.TextRow) float32 {
	style := toned(r.Tone, r.Quiet)
	if style.Font.Bold = r.Strong; r.Small {
		style.Size = look.Detail()
	}
	return c.plain(drawing.RoleText, r.Text, style, 2, 2, 0)
}

func (c *cell) drawHeading(r show.HeadingRow) float32 {
	return c.plain(drawing.RoleHeading, r.Text, textlayout.Detail().Bold(), 14, 5, 3)
}

func (c *cell) indent(levels int) float32 {
	return min(c.width/3, look.Scaled(16)*float32(max(levels, 0)))
}

func (c *cell) drawActivity(r show.ActivityRow) float32 {
	x, height := c.indent(r.Indent), look.Scaled(27)
	room := c.width - x - c.rightWidth(r.Time)
	text := textlayout.Span{Text: oneLine(r.Text), Style: toned(r.Tone, false)}
	if r.HasDetails {
		room -= look.Scaled(16)
		c.onto.Spot(c.item(drawing.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}, r.Text))
	}
	end := x + c.onto.Text(drawing.OneLine(drawing.Rect{X: x, W: room, H: height}), text).Width()
	if r.HasDetails {
		c.drawArrow(end+look.Scaled(10), height/2, r.Open)
	}
	c.right(r.Time, height)
	return height
}

func (c *cell) drawArrow(x, y float32, open bool) {
	shape := kit.ShapeRight
	if open {
		shape = kit.ShapeDown
	}
	c.onto.Icon(x, y, shape, look.Quiet, "")
}

func (c *cell) drawFold(r show.FoldRow) float32 {
	arrow := look.Scaled(13)
	label := drawing.Rect{X: arrow, Y: 2, W: textlayout.Width(textlayout.Span{Text: r.Text, Style: textlayout.Detail()}), H: look.Scaled(21)}
	spot := c.item(drawing.Rect{X: -reach, Y: label.Y, W: arrow + label.W + 2*reach, H: label.H}, r.Text)
	spot.Role, spot.On = drawing.RoleButton, r.Open
	c.onto.Spot(spot)
	c.drawArrow(look.Scaled(4), label.Y+label.H/2, r.Open)
	c.onto.Label(label, r.Text, textlayout.Detail())
	return label.Y + label.H
}

// rightWidth returns the room to keep for small text at the right edge, with the gap before it.
func (c *cell) rightWidth(text string) float32 {
	if text == "" {
		return 0
	}
	width := textlayout.Width(textlayout.Span{Text: text, Style: textlayout.Detail()})
	return min(width, c.width*0.4) + 2*reach
}

// right draws small text at the right edge, in the middle of a height.
func (c *cell) right(text string, height float32) {
	width := c.rightWidth(text) - 2*reach
	flow := textlayout.Flow{X: c.width - width, Width: width, Leading: height, Lines: 1, Align: 1}
	c.onto.Caption(flow, textlayout.Span{Text: text, Style: textlayout.Detail()})
}

func (c *cell) drawCode(r show.CodeRow) float32 {
	shown := r.Text
	if r.Literal {
		shown = show.Visible(shown)
	}
	return 4 + c.onto.Code(drawing.Rect{Y: 4, W: c.width}, r.Caption, shown, r.Text) + 4
}

// oneLine keeps a line break in a name from passing for another name, or from hiding the rest of this one.
func oneLine(name string) string { return strings.ReplaceAll(name, "\n", "↵") }
