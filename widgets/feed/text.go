package feed

import (
	"strings"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/scroll/galley"
	"tickmark/widgets/words"
)

const (
	// reach is how far the highlight of a tappable row extends into the margins.
	reach = 6
	// maxAttachments is how many names a message lists before it counts the rest.
	maxAttachments = 50
)

// plain draws text across the cell, with space above and below.
func (c *cell) plain(text string, style galley.Style, above, below float32, lines int) float32 {
	flow := galley.Flow{Y: look.Scaled(above), Width: c.width, Lines: lines}
	return flow.Y + c.galley.Text(flow, galley.Span{Text: text, Style: style}).Height + look.Scaled(below)
}

func toned(tone look.Tone, quiet bool) galley.Style {
	if tone == look.ToneNeutral && !quiet {
		return galley.Body()
	}
	return galley.Body().In(look.Color(tone.Ink()))
}

func (r Title) draw(c *cell) float32 {
	style := galley.Body().Bold()
	style.Size = look.SizeHeading.Px()
	return c.plain(r.Text, style, 9, 2, 6)
}

func (r Paragraph) draw(c *cell) float32 {
	return c.plain(r.Text, toned(r.Tone, r.Quiet), 2, 3, 0)
}

func (r Heading) draw(c *cell) float32 { return c.plain(r.Text, galley.Detail().Bold(), 14, 5, 3) }

func (r PersonMessage) draw(c *cell) float32 {
	const padX, padY = 12, 8
	bubble := galley.Rect{X: look.Scaled(24), Y: look.Scaled(10)}
	bubble.W = c.width - bubble.X
	resize := c.galley.Box(bubble, galley.Rounded(look.Color(look.AccentTint), look.Radius))
	flow := galley.Flow{X: bubble.X + padX, Y: bubble.Y + padY, Width: bubble.W - 2*padX}
	if r.Text != "" {
		extent := c.galley.Text(flow, galley.Span{Text: r.Text, Style: galley.Body()})
		if flow.Y += extent.Height; extent.Cut {
			flow.Y += c.galley.Partial(flow.X, flow.Y, flow.Width)
		}
	}
	flow.Lines = 2
	for _, line := range r.Attachments.lines() {
		flow.Y += 2
		flow.Y += c.galley.Text(flow, galley.Span{Text: line, Style: galley.Detail()}).Height
	}
	bubble.H = flow.Y + padY - bubble.Y
	resize(bubble)

	foot := galley.Rect{X: flow.X, Y: bubble.Y + bubble.H + 2, W: flow.Width, H: look.Scaled(22)}
	if r.Text != "" {
		foot.W = c.galley.Copy(c.width+reach, foot.Y, func() { c.copy(r.Text) }).X - foot.X
	}
	c.galley.Label(foot, r.Status, galley.Detail().In(look.Color(look.Attention)))
	return foot.Y + foot.H
}

func (n Names) lines() []string {
	if n.joined == "" {
		return nil
	}
	names := strings.Split(n.joined, "\x00")
	var lines []string
	for _, name := range names[:min(len(names), maxAttachments)] {
		lines = append(lines, words.T("Attached: %s", oneLine(name)))
	}
	if more := len(names) - len(lines); more > 0 {
		lines = append(lines, words.N("%d more file is attached.", "%d more files are attached.", more))
	}
	return lines
}

// oneLine keeps a line break in a name from passing for another name, or from hiding the rest of this one.
func oneLine(name string) string { return strings.ReplaceAll(name, "\n", "↵") }

func (r ClaudeMessage) draw(c *cell) float32 {
	bottom, _ := c.markdown.Draw(c.galley, r.Markdown, look.Scaled(6), c.width)
	button := c.galley.Copy(c.width+reach, bottom, func() { c.copy(r.Markdown) })
	return button.Y + button.H
}

func (c *cell) indent(levels int) float32 {
	return min(c.width/3, look.Scaled(16)*float32(max(levels, 0)))
}

func (r Activity) draw(c *cell) float32 {
	x, height := c.indent(r.Indent), look.Scaled(27)
	content := func() {
		room := c.width - x - c.rightWidth(r.Time)
		text := galley.Span{Text: oneLine(r.Text), Style: toned(r.Tone, false)}
		if r.HasDetails {
			room -= look.Scaled(16)
		}
		end := x + c.galley.Text(galley.Flow{X: x, Width: room, Leading: height, Lines: 1}, text).Width
		if r.HasDetails {
			shape := kit.ShapeRight
			if r.Open {
				shape = kit.ShapeDown
			}
			c.galley.Icon(end+look.Scaled(10), height/2, shape, look.Quiet)
		}
		c.right(r.Time, galley.Detail(), height)
	}
	if r.HasDetails {
		c.galley.Spot(galley.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}, 0, galley.Rounded(nil, 6), c.tap, content)
	} else {
		content()
	}
	return height
}

// rightWidth returns the room to keep for small text at the right edge, with the gap before it.
func (c *cell) rightWidth(text string) float32 {
	if text == "" {
		return 0
	}
	width, _ := galley.Measure(galley.Span{Text: text, Style: galley.Detail()})
	return min(look.Px(width)+1, c.width*0.4) + 2*reach
}

func (c *cell) right(text string, style galley.Style, height float32) {
	width := c.rightWidth(text) - 2*reach
	flow := galley.Flow{X: c.width - width, Width: width, Leading: height, Lines: 1, Align: 1}
	c.galley.Text(flow, galley.Span{Text: text, Style: style})
}

func (r Code) draw(c *cell) float32 {
	return 2 + c.galley.Code(galley.Rect{Y: 2, W: c.width}, r.Caption, r.Text, c.copy) + 6
}
