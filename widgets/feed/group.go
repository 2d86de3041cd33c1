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

func (c *cell) drawStrip(r show.StripRow) float32 {
	const gap = 8
	frame := drawing.Rect{Y: gap / 2, W: look.Scaled(58), H: look.Scaled(42)}
	frame.W = min(frame.W, look.Px((c.width-c.rightWidth(r.More))/float32(len(r.Pictures)))-gap)
	for _, picture := range r.Pictures[:min(r.Count, len(r.Pictures))] {
		c.onto.Box(frame, drawing.Rounded(look.Color(look.Sidebar), 4))
		if at := fit(picture, frame.W, frame.H); at.W > 0 {
			at.X, at.Y = frame.X+look.Px((frame.W-at.W)/2), frame.Y+look.Px((frame.H-at.H)/2)
			c.onto.Image(at, picture, "")
		}
		frame.X += frame.W + gap
	}
	frame.W = c.width - frame.X
	c.onto.Label(frame, r.More, textlayout.Detail())
	return frame.H + gap + gap/2
}
