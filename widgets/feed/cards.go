package feed

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

func (c *cell) drawGroup(r show.GroupRow) float32 {
	const gap, padX, padY = 5, 12, 9
	paint := drawing.Rounded(look.Color(look.Background), look.Radius)
	if paint.Stroke = look.Color(look.Line); r.Tone != show.ToneNeutral {
		paint = drawing.Rounded(look.Color(look.Tint(r.Tone)), look.Radius)
	}
	card := drawing.Rect{Y: gap, W: c.width}
	resize := c.onto.Box(card, paint)
	title := textlayout.Span{Text: r.Title, Style: textlayout.Body().Bold()}
	line, aside := title.Style.Leading(), c.rightWidth(r.Action.Label)
	flow := textlayout.Flow{X: c.checkBox(r.Check, r.Title, padX, gap+padY, line), Y: gap + padY, Lines: nameLines}
	flow.Width = c.width - flow.X - padX - aside
	flow.Y += c.onto.Text(flow, title).Height()
	if r.Detail != "" {
		flow.Y += c.onto.Text(flow, textlayout.Span{Text: oneLine(r.Detail), Style: textlayout.Detail()}).Height()
	}
	card.H = flow.Y + padY - gap
	if resize(card); aside > 0 {
		c.drawAction(drawing.Rect{X: c.width - aside - reach, Y: gap + padY, W: aside, H: line}, r.Action)
	}
	return card.H + 2*gap
}

func (c *cell) drawFinding(r show.FindingRow) float32 {
	const gap, pad = 6, 12
	resize := c.onto.Box(drawing.Rect{}, drawing.Rounded(look.Color(look.AttentionTint), look.Radius))
	flow := textlayout.Flow{X: pad, Y: gap + 9, Width: c.width - 2*pad}
	flow.Y += c.onto.Text(flow, textlayout.Span{Text: r.Text, Style: textlayout.Body()}).Height()
	bottom := c.drawButtons(r.Buttons[:], drawing.Rect{X: pad, Y: flow.Y + gap, W: flow.Width}, 0) + 10
	resize(drawing.Rect{Y: gap, W: c.width, H: bottom - gap})
	return bottom + gap
}
