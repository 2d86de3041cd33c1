package feed

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// drawAction draws a row's button as a link.
func (c *cell) drawAction(area drawing.Rect, action show.RowAction) {
	c.onto.Spot(c.button(area, action))
	label := drawing.Rect{X: area.X + reach, Y: area.Y, W: area.W - reach, H: area.H}
	c.onto.Label(label, action.Label, textlayout.Detail().In(look.Color(look.Accent)))
}

func (c *cell) drawActions(r show.ActionsRow) float32 {
	const gap = 6
	var lead float32
	if text := (textlayout.Span{Text: r.Text, Style: textlayout.Detail()}); r.Text != "" {
		width := min(c.width, textlayout.Width(text))
		c.onto.Caption(drawing.OneLine(drawing.Rect{Y: gap, W: width, H: look.Scaled(27)}), text)
		lead = width + 2*gap
	}
	return max(c.drawButtons(r.Buttons[:], drawing.Rect{Y: gap, W: c.width}, lead), gap+look.Scaled(27)) + gap
}

// drawButtons wraps small buttons in a strip, starting some way along it, and returns where they end.
func (c *cell) drawButtons(actions []show.RowAction, strip drawing.Rect, lead float32) (bottom float32) {
	const gap, pad = 6, 10
	at := drawing.Rect{X: strip.X + lead, Y: strip.Y, H: look.Scaled(27)}
	bottom = strip.Y
	for _, action := range actions {
		if action.Label == "" {
			continue
		}
		style, paint := textlayout.Detail().Bold().In(look.Color(look.Text)), drawing.Outlined(look.Background, 7)
		if action.On {
			style.Color, paint.Fill, paint.Stroke = look.Color(look.Accent), look.Color(look.AccentTint), look.Color(look.Accent)
		}
		if at.W = min(strip.W, textlayout.Width(textlayout.Span{Text: action.Label, Style: style})+2*pad); at.X+at.W > strip.X+strip.W {
			at.X, at.Y = strip.X, at.Y+at.H+gap
		}
		spot := c.button(at, action)
		spot.Paint = paint
		c.onto.Spot(spot)
		c.onto.Label(drawing.Rect{X: at.X + pad, Y: at.Y, W: at.W - 2*pad, H: at.H}, action.Label, style)
		at.X, bottom = at.X+at.W+gap, at.Y+at.H
	}
	return bottom
}
