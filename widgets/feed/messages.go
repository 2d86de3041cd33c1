package feed

import (
	"math"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
	"tickmark/widgets/words"
)

// maxAttachments is how many names a message lists before it counts the rest.
const maxAttachments = 50

func (c *cell) drawPerson(r show.PersonRow) float32 {
	const padX, padY = 12, 8
	bubble := drawing.Rect{Y: look.Scaled(8), W: c.width}
	resize := c.onto.Box(bubble, drawing.Rounded(look.Color(look.Sidebar), look.Radius))
	aside, text := c.rightWidth(r.Action.Label), textlayout.Span{Text: r.Text, Style: textlayout.Body()}
	flow := textlayout.Flow{X: padX, Y: bubble.Y + padY, Width: c.width - 2*padX - aside, Prose: true}
	cut := false
	if r.Text != "" {
		block := c.onto.Text(flow, text)
		if flow.Y, cut = flow.Y+block.Height(), block.Cut; cut {
			flow.Y += c.onto.Partial(flow.X, flow.Y, flow.Width)
		}
	}
	flow.Lines = 2
	for _, line := range attachmentLines(r.Attachments) {
		flow.Y += 2
		flow.Y += c.onto.Text(flow, textlayout.Span{Text: line, Style: textlayout.Detail()}).Height()
	}
	if r.Status != "" {
		flow.Y += c.onto.Caption(flow, textlayout.Span{Text: r.Status, Style: textlayout.Detail().In(look.Color(look.Attention))})
	}
	if aside > 0 {
		c.drawAction(drawing.Rect{X: c.width - aside - reach, Y: bubble.Y + padY, W: aside, H: text.Style.Leading()}, r.Action)
	}
	bubble.H = flow.Y + padY - bubble.Y
	if resize(bubble); r.Bare && !cut || r.Text == "" {
		return bubble.Y + bubble.H + look.Scaled(8)
	}
	button := c.onto.CopyButton(c.width+reach, bubble.Y+bubble.H+2, func() string { return r.Text })
	return button.Y + button.H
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

func (c *cell) drawClaude(r show.ClaudeRow) float32 {
	bottom, partial := c.prose.Draw(c.onto, r.Markdown, look.Scaled(6), c.width)
	if r.Bare && !partial {
		return bottom + look.Scaled(4)
	}
	button := c.onto.CopyButton(c.width+reach, bottom, func() string {
		if partial {
			return r.Markdown
		}
		return c.onto.Copy(0, math.MaxInt32)
	})
	return button.Y + button.H
}
