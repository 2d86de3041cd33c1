package feed

import (
	"cmp"
	"image"
	"strings"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll/sheet"
	"tickmark/widgets/words"
)

// diffWraps is how many lines one line of a comparison may take.
const diffWraps = 12

func (r DiffLine) draw(c *cell) float32 {
	const capHeight = look.Radius
	text := sheet.Span{Text: strings.TrimSuffix(strings.TrimSuffix(r.Text, "\n"), "\r"), Style: sheet.Mono()}
	sign, tint := "", look.Color(look.Background)
	flow := sheet.Flow{X: look.Scaled(23), Leading: look.Scaled(20), Lines: diffWraps, Exact: true}
	switch r.Kind {
	case DiffAdded:
		sign, tint = "+", look.Color(look.AddedTint)
	case DiffRemoved:
		sign, tint = "−", look.Color(look.RemovedTint)
	case DiffGap:
		text, flow.Exact = sheet.Span{Text: cmp.Or(text.Text, "…"), Style: sheet.Detail()}, false
	case DiffHeading:
		text.Style, tint, flow.Exact = sheet.Detail().Bold(), look.Color(look.Sidebar), false
	case DiffSame:
	}
	flow.Width = c.width - flow.X - 6

	// A cap is a whole rounded box, of which the line's own band then covers all but the top or the bottom.
	outline := sheet.Rounded(look.Color(look.Background), look.Radius)
	outline.Stroke = look.Color(look.Line)
	if r.First {
		flow.Y = look.Scaled(8) + capHeight
		c.sheet.Box(sheet.Rect{Y: flow.Y - capHeight, W: c.width, H: 2 * capHeight}, outline)
	}
	lastCap := func(sheet.Rect) {}
	if r.Last {
		lastCap = c.sheet.Box(sheet.Rect{}, outline)
	}
	edges := c.sheet.Box(sheet.Rect{}, sheet.Paint{Fill: look.Color(look.Line)})
	band := c.sheet.Box(sheet.Rect{}, sheet.Paint{Fill: tint})
	c.sheet.Label(sheet.Rect{X: look.Scaled(9), Y: flow.Y, W: flow.X, H: flow.Leading}, sign, sheet.Mono())
	extent := c.sheet.Text(flow, text)
	bottom := flow.Y + extent.Height
	if extent.Cut {
		note := sheet.Span{Text: words.T("This line is long, so it is shown in part."), Style: sheet.Detail()}
		bottom += c.sheet.Text(sheet.Flow{X: flow.X, Y: bottom, Width: flow.Width, Leading: flow.Leading}, note).Height
	}
	edges(sheet.Rect{Y: flow.Y, W: c.width, H: bottom - flow.Y})
	band(sheet.Rect{X: 1, Y: flow.Y, W: c.width - 2, H: bottom - flow.Y})
	lastCap(sheet.Rect{Y: bottom - capHeight, W: c.width, H: 2 * capHeight})
	if r.Last {
		bottom += capHeight + 3
	}
	return bottom
}

func (r Pictures) draw(c *cell) float32 {
	const gap, top = 10, 8
	frame := sheet.Rect{Y: top, W: sheet.Px((c.width - gap) / 2), H: look.Scaled(48)}
	for _, picture := range [...]image.Image{r.Before, r.After} {
		frame.H = max(frame.H, fit(picture, frame.W, min(frame.W*1.4, 320)).H)
	}
	before := c.picture(frame, r.Before, cmp.Or(r.BeforeCaption, words.T("Before")))
	frame.X = c.width - frame.W
	return max(before, c.picture(frame, r.After, cmp.Or(r.AfterCaption, words.T("After")))) + 4
}

// fit returns the size of a picture that is scaled down, but never up, to lie within a width and a height.
func fit(picture image.Image, width, height float32) sheet.Rect {
	if picture == nil || picture.Bounds().Empty() {
		return sheet.Rect{}
	}
	w, h := float32(picture.Bounds().Dx()), float32(picture.Bounds().Dy())
	scale := min(1, width/w, height/h)
	return sheet.Rect{W: max(1, sheet.Px(w*scale)), H: max(1, sheet.Px(h*scale))}
}

// picture draws one side and returns where its caption ends.
func (c *cell) picture(frame sheet.Rect, picture image.Image, caption string) float32 {
	c.sheet.Box(frame, sheet.Rounded(look.Color(look.Sidebar), 4))
	flow := sheet.Flow{X: frame.X, Y: frame.Y, Width: frame.W, Leading: frame.H, Lines: 1, Align: 0.5}
	if at := fit(picture, frame.W, frame.H); at.W > 0 {
		at.X, at.Y = frame.X+sheet.Px((frame.W-at.W)/2), frame.Y+sheet.Px((frame.H-at.H)/2)
		c.sheet.Image(at, picture)
	} else {
		c.sheet.Text(flow, sheet.Span{Text: words.T("No picture"), Style: sheet.Detail()})
	}
	flow = sheet.Flow{X: frame.X, Y: frame.Y + frame.H + 4, Width: frame.W, Lines: 3}
	return flow.Y + c.sheet.Text(flow, sheet.Span{Text: caption, Style: sheet.Detail()}).Height
}
