package feed

import (
	"strings"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/scroll/textlayout"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

const (
	// reach is how far the highlight of a tappable row extends into the margins.
	reach = 6
	// maxAttachments is how many names a message lists before it counts the rest.
	maxAttachments = 50
)

// plain draws text across the cell, with space above and below.
func (c *cell) plain(text string, style textlayout.Style, above, below float32, lines int) float32 {
	flow := textlayout.Flow{Y: look.Scaled(above), Width: c.width, Lines: lines}
	return flow.Y + c.drawing.Text(flow, textlayout.Span{Text: text, Style: style}).Height + look.Scaled(below)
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
	return c.plain(r.Text, style, 9, 2, 6)
}

func (c *cell) drawText(r show.TextRow) float32 {
	return c.plain(r.Text, toned(r.Tone, r.Quiet), 2, 3, 0)
}

func (c *cell) drawHeading(r show.HeadingRow) float32 {
	return c.plain(r.Text, textlayout.Detail().Bold(), 14, 5, 3)
}

func (c *cell) drawPerson(r show.PersonRow) float32 {
	const padX, padY = 12, 8
	bubble := textlayout.Rect{X: look.Scaled(24), Y: look.Scaled(10)}
	bubble.W = c.width - bubble.X
	resize := c.drawing.Box(bubble, textlayout.Rounded(look.Color(look.AccentTint), look.Radius))
	flow := textlayout.Flow{X: bubble.X + padX, Y: bubble.Y + padY, Width: bubble.W - 2*padX}
	if r.Text != "" {
		extent := c.drawing.Text(flow, textlayout.Span{Text: r.Text, Style: textlayout.Body()})
		if flow.Y += extent.Height; extent.Cut {
			flow.Y += c.drawing.Partial(flow.X, flow.Y, flow.Width)
		}
	}
	flow.Lines = 2
	for _, line := range attachmentLines(r.Attachments) {
		flow.Y += 2
		flow.Y += c.drawing.Text(flow, textlayout.Span{Text: line, Style: textlayout.Detail()}).Height
	}
	bubble.H = flow.Y + padY - bubble.Y
	resize(bubble)

	foot := textlayout.Rect{X: flow.X, Y: bubble.Y + bubble.H + 2, W: flow.Width, H: look.Scaled(22)}
	if r.Text != "" {
		foot.W = c.drawing.Copy(c.width+reach, foot.Y, func() { c.copy(r.Text) }).X - foot.X
	}
	if r.Action.Label != "" {
		width, _ := textlayout.Measure(textlayout.Span{Text: r.Action.Label, Style: textlayout.Detail()})
		area := textlayout.Rect{Y: foot.Y, W: min(foot.W, look.Px(width)+1+2*reach), H: foot.H}
		area.X, foot.W = foot.X+foot.W-area.W, foot.W-area.W
		c.drawAction(area, r.Action)
	}
	c.drawing.Label(foot, r.Status, textlayout.Detail().In(look.Color(look.Attention)))
	return foot.Y + foot.H
}

func attachmentLines(attached show.Names) []string {
	names := attached.All()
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

func (c *cell) drawClaude(r show.ClaudeRow) float32 {
	bottom, _ := c.markdown.Draw(c.drawing, r.Markdown, look.Scaled(6), c.width)
	button := c.drawing.Copy(c.width+reach, bottom, func() { c.copy(r.Markdown) })
	return button.Y + button.H
}

func (c *cell) indent(levels int) float32 {
	return min(c.width/3, look.Scaled(16)*float32(max(levels, 0)))
}

func (c *cell) drawActivity(r show.ActivityRow) float32 {
	x, height := c.indent(r.Indent), look.Scaled(27)
	content := func() {
		room := c.width - x - c.rightWidth(r.Time)
		text := textlayout.Span{Text: oneLine(r.Text), Style: toned(r.Tone, false)}
		if r.HasDetails {
			room -= look.Scaled(16)
		}
		end := x + c.drawing.Text(textlayout.Flow{X: x, Width: room, Leading: height, Lines: 1}, text).Width
		if r.HasDetails {
			shape := kit.ShapeRight
			if r.Open {
				shape = kit.ShapeDown
			}
			c.drawing.Icon(end+look.Scaled(10), height/2, shape, look.Quiet)
		}
		c.right(r.Time, textlayout.Detail(), height)
	}
	if r.HasDetails {
		c.drawing.Spot(textlayout.Rect{X: x - reach, W: c.width - x + 2*reach, H: height}, 0, textlayout.Rounded(nil, 6), c.tap, content)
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
	width, _ := textlayout.Measure(textlayout.Span{Text: text, Style: textlayout.Detail()})
	return min(look.Px(width)+1, c.width*0.4) + 2*reach
}

func (c *cell) right(text string, style textlayout.Style, height float32) {
	width := c.rightWidth(text) - 2*reach
	flow := textlayout.Flow{X: c.width - width, Width: width, Leading: height, Lines: 1, Align: 1}
	c.drawing.Text(flow, textlayout.Span{Text: text, Style: style})
}

func (c *cell) drawCode(r show.CodeRow) float32 {
	return 2 + c.drawing.Code(textlayout.Rect{Y: 2, W: c.width}, r.Caption, r.Text, c.copy) + 6
}
