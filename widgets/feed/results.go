package feed

import (
	"image"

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
	var picture float32
	if !r.Tight {
		picture = look.Scaled(74)
	}
	card.H += picture
	for i, result := range r.Cards {
		if result.Name == "" {
			break
		}
		card.X, card.Y = float32(i%columns)*(card.W+gap), gap+float32(i/columns)*(card.H+gap)
		spot := c.button(card, show.RowAction{Verb: show.Verb(i), Label: result.Name})
		spot.Paint = drawing.Outlined(look.Background, look.Radius)
		c.onto.Spot(spot)
		if picture > 0 {
			c.drawCardPicture(drawing.Rect{X: card.X + 1, Y: card.Y + 1, W: card.W - 2, H: picture}, result.Picture)
		}
		line := drawing.Rect{X: card.X + pad, Y: card.Y + picture + 7, W: card.W - 2*pad, H: body.Leading()}
		c.onto.Label(line, oneLine(result.Name), body)
		line.Y, line.H = line.Y+line.H, small.Leading()
		c.onto.Label(line, result.Detail, small)
	}
	return card.Y + card.H + 2
}

// drawCardPicture shows the top of a picture, as a sheet that sticks out of the card.
func (c *cell) drawCardPicture(frame drawing.Rect, picture image.Image) {
	c.onto.Box(frame, drawing.Rounded(look.Color(look.Sidebar), look.Radius-1))
	if picture != nil {
		const margin = 12
		area := drawing.Rect{X: frame.X + margin, Y: frame.Y + 8, W: frame.W - 2*margin, H: frame.H - 8}
		bounds := picture.Bounds()
		bounds.Max.Y = min(bounds.Max.Y, bounds.Min.Y+int(float32(bounds.Dx())*area.H/area.W)+1)
		area.H = min(area.H, look.Px(area.W*float32(bounds.Dy())/float32(bounds.Dx())))
		c.onto.Image(area, picture.(*image.RGBA).SubImage(bounds), "")
	}
}
