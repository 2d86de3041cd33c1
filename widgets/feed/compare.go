package feed

import (
	"cmp"
	"image"
	"strings"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
	"tickmark/widgets/words"
)

// diffWraps is how many lines one line of a comparison may take.
const diffWraps = 12

func (c *cell) drawDiff(r show.DiffRow) float32 {
	const capHeight = look.Radius
	text := textlayout.Span{Text: strings.TrimSuffix(strings.TrimSuffix(r.Text, "\n"), "\r"), Style: textlayout.Mono()}
	sign, tint := "", look.Color(look.Background)
	flow := textlayout.Flow{X: look.Scaled(23), Leading: look.Scaled(20), Lines: diffWraps, Exact: true}
	switch r.Kind {
	case show.DiffAdded:
		sign, tint = "+", look.Color(look.AddedTint)
	case show.DiffRemoved:
		sign, tint = "−", look.Color(look.RemovedTint)
	case show.DiffGap:
		text, flow.Exact = textlayout.Span{Text: cmp.Or(text.Text, "…"), Style: textlayout.Detail()}, false
	case show.DiffHeading:
		text.Style, tint, flow.Exact = textlayout.Detail().Bold(), look.Color(look.Sidebar), false
	case show.DiffSame:
	}
	flow.Width = c.width - flow.X - 6

	// A cap is a whole rounded box, of which the line's own band then covers all but the top or the bottom.
	outline := drawing.Rounded(look.Color(look.Background), look.Radius)
	outline.Stroke = look.Color(look.Line)
	if r.First {
		flow.Y = look.Scaled(8) + capHeight
		c.onto.Box(drawing.Rect{Y: flow.Y - capHeight, W: c.width, H: 2 * capHeight}, outline)
	}
	lastCap := func(drawing.Rect) {}
	if r.Last {
		lastCap = c.onto.Box(drawing.Rect{}, outline)
	}
	edges := c.onto.Box(drawing.Rect{}, drawing.Paint{Fill: look.Color(look.Line)})
	band := c.onto.Box(drawing.Rect{}, drawing.Paint{Fill: tint})
	c.onto.Label(drawing.Rect{X: look.Scaled(9), Y: flow.Y, W: flow.X, H: flow.Leading}, sign, textlayout.Mono())
	block := c.onto.Text(flow, text)
	bottom := flow.Y + block.Height()
	if block.Cut {
		note := textlayout.Span{Text: words.T("This line is long, so it is shown in part."), Style: textlayout.Detail()}
		bottom += c.onto.Caption(textlayout.Flow{X: flow.X, Y: bottom, Width: flow.Width, Leading: flow.Leading}, note)
	}
	edges(drawing.Rect{Y: flow.Y, W: c.width, H: bottom - flow.Y})
	band(drawing.Rect{X: 1, Y: flow.Y, W: c.width - 2, H: bottom - flow.Y})
	lastCap(drawing.Rect{Y: bottom - capHeight, W: c.width, H: 2 * capHeight})
	if r.Last {
		bottom += capHeight + 3
	}
	return bottom
}

func (c *cell) drawPictures(r show.PicturesRow) float32 {
	const gap, top = 10, 8
	frame := drawing.Rect{Y: top, W: look.Px((c.width - gap) / 2), H: look.Scaled(48)}
	for _, picture := range [...]image.Image{r.Before, r.After} {
		frame.H = max(frame.H, fit(picture, frame.W, min(frame.W*1.4, 320)).H)
	}
	before := c.picture(frame, r.Before, words.T("Before"))
	frame.X = c.width - frame.W
	return max(before, c.picture(frame, r.After, words.T("After"))) + 4
}

// fit returns the size of a picture that is scaled down, but never up, to lie within a width and a height.
func fit(picture image.Image, width, height float32) drawing.Rect {
	if picture == nil || picture.Bounds().Empty() {
		return drawing.Rect{}
	}
	w, h := float32(picture.Bounds().Dx()), float32(picture.Bounds().Dy())
	scale := min(1, width/w, height/h)
	return drawing.Rect{W: max(1, look.Px(w*scale)), H: max(1, look.Px(h*scale))}
}

// picture draws one side and returns where its caption ends.
func (c *cell) picture(frame drawing.Rect, picture image.Image, caption string) float32 {
	c.onto.Box(frame, drawing.Rounded(look.Color(look.Sidebar), 4))
	flow := textlayout.Flow{X: frame.X, Y: frame.Y, Width: frame.W, Leading: frame.H, Lines: 1, Align: 0.5}
	if at := fit(picture, frame.W, frame.H); at.W > 0 {
		at.X, at.Y = frame.X+look.Px((frame.W-at.W)/2), frame.Y+look.Px((frame.H-at.H)/2)
		c.onto.Image(at, picture, caption)
	} else {
		c.onto.Caption(flow, textlayout.Span{Text: words.T("No picture"), Style: textlayout.Detail()})
	}
	flow = textlayout.Flow{X: frame.X, Y: frame.Y + frame.H + 4, Width: frame.W, Lines: 3}
	return flow.Y + c.onto.Text(flow, textlayout.Span{Text: caption, Style: textlayout.Detail()}).Height()
}
