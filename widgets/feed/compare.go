package feed

import (
	"cmp"
	"image"
	"strings"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll/galley"
	"tickmark/widgets/words"
)

// diffWraps is how many lines one line of a comparison may take.
const diffWraps = 12

func (r DiffLine) draw(c *cell) float32 {
	const capHeight = look.Radius
	text := galley.Span{Text: strings.TrimSuffix(strings.TrimSuffix(r.Text, "\n"), "\r"), Style: galley.Mono()}
	sign, tint := "", look.Color(look.Background)
	flow := galley.Flow{X: look.Scaled(23), Leading: look.Scaled(20), Lines: diffWraps, Exact: true}
	switch r.Kind {
	case DiffAdded:
		sign, tint = "+", look.Color(look.AddedTint)
	case DiffRemoved:
		sign, tint = "−", look.Color(look.RemovedTint)
	case DiffGap:
		text, flow.Exact = galley.Span{Text: cmp.Or(text.Text, "…"), Style: galley.Detail()}, false
	case DiffHeading:
		text.Style, tint, flow.Exact = galley.Detail().Bold(), look.Color(look.Sidebar), false
	case DiffSame:
	}
	flow.Width = c.width - flow.X - 6

	// A cap is a whole rounded box, of which the line's own band then covers all but the top or the bottom.
	outline := galley.Rounded(look.Color(look.Background), look.Radius)
	outline.Stroke = look.Color(look.Line)
	if r.First {
		flow.Y = look.Scaled(8) + capHeight
		c.galley.Box(galley.Rect{Y: flow.Y - capHeight, W: c.width, H: 2 * capHeight}, outline)
	}
	lastCap := func(galley.Rect) {}
	if r.Last {
		lastCap = c.galley.Box(galley.Rect{}, outline)
	}
	edges := c.galley.Box(galley.Rect{}, galley.Paint{Fill: look.Color(look.Line)})
	band := c.galley.Box(galley.Rect{}, galley.Paint{Fill: tint})
	c.galley.Label(galley.Rect{X: look.Scaled(9), Y: flow.Y, W: flow.X, H: flow.Leading}, sign, galley.Mono())
	extent := c.galley.Text(flow, text)
	bottom := flow.Y + extent.Height
	if extent.Cut {
		note := galley.Span{Text: words.T("This line is long, so it is shown in part."), Style: galley.Detail()}
		bottom += c.galley.Text(galley.Flow{X: flow.X, Y: bottom, Width: flow.Width, Leading: flow.Leading}, note).Height
	}
	edges(galley.Rect{Y: flow.Y, W: c.width, H: bottom - flow.Y})
	band(galley.Rect{X: 1, Y: flow.Y, W: c.width - 2, H: bottom - flow.Y})
	lastCap(galley.Rect{Y: bottom - capHeight, W: c.width, H: 2 * capHeight})
	if r.Last {
		bottom += capHeight + 3
	}
	return bottom
}

func (r Pictures) draw(c *cell) float32 {
	const gap, top = 10, 8
	frame := galley.Rect{Y: top, W: look.Px((c.width - gap) / 2), H: look.Scaled(48)}
	for _, picture := range [...]image.Image{r.Before, r.After} {
		frame.H = max(frame.H, fit(picture, frame.W, min(frame.W*1.4, 320)).H)
	}
	before := c.picture(frame, r.Before, words.T("Before"))
	frame.X = c.width - frame.W
	return max(before, c.picture(frame, r.After, words.T("After"))) + 4
}

// fit returns the size of a picture that is scaled down, but never up, to lie within a width and a height.
func fit(picture image.Image, width, height float32) galley.Rect {
	if picture == nil || picture.Bounds().Empty() {
		return galley.Rect{}
	}
	w, h := float32(picture.Bounds().Dx()), float32(picture.Bounds().Dy())
	scale := min(1, width/w, height/h)
	return galley.Rect{W: max(1, look.Px(w*scale)), H: max(1, look.Px(h*scale))}
}

// picture draws one side and returns where its caption ends.
func (c *cell) picture(frame galley.Rect, picture image.Image, caption string) float32 {
	c.galley.Box(frame, galley.Rounded(look.Color(look.Sidebar), 4))
	flow := galley.Flow{X: frame.X, Y: frame.Y, Width: frame.W, Leading: frame.H, Lines: 1, Align: 0.5}
	if at := fit(picture, frame.W, frame.H); at.W > 0 {
		at.X, at.Y = frame.X+look.Px((frame.W-at.W)/2), frame.Y+look.Px((frame.H-at.H)/2)
		c.galley.Image(at, picture)
	} else {
		c.galley.Text(flow, galley.Span{Text: words.T("No picture"), Style: galley.Detail()})
	}
	flow = galley.Flow{X: frame.X, Y: frame.Y + frame.H + 4, Width: frame.W, Lines: 3}
	return flow.Y + c.galley.Text(flow, galley.Span{Text: caption, Style: galley.Detail()}).Height
}
