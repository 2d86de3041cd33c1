package feed

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

func (c *cell) drawResults(r show.ResultsRow) float32 {
	const gap, pad = 9, 10
	body, small := textlayout.Body(), textlayout.Detail()
	columns := max(1, min(3, int((c.width+gap)/(look.Scaled(170)+gap))))
	card := drawing.Rect{W: look.Px((c.width+gap)/float32(columns)) - gap, H: 2*7 + body.Leading() + small.Leading()}
	for i, result := range r.Cards {
		if result.Name == "" {
			break
		}
		card.X, card.Y = float32(i%columns)*(card.W+gap), gap+float32(i/columns)*(card.H+gap)
		spot := c.button(card, show.RowAction{Verb: show.Verb(i), Label: result.Name})
		spot.Paint = drawing.Outlined(look.Background, look.Radius)
		c.onto.Spot(spot)
		line := drawing.Rect{X: card.X + pad, Y: card.Y + 7, W: card.W - 2*pad, H: body.Leading()}
		c.onto.Label(line, oneLine(result.Name), body)
		line.Y, line.H = line.Y+line.H, small.Leading()
		c.onto.Label(line, result.Detail, small)
	}
	return card.Y + card.H + 2
}
