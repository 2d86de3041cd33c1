package feed

import (
	"cmp"
	"image/color"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// paperWidth is the most that running text is set to, as longer lines are hard to read.
const paperWidth = 760

func (c *cell) drawBlock(r show.BlockRow) float32 {
	block, style := r.Paper.Block(r.Index), textlayout.Body()
	flow := textlayout.Flow{Y: look.Scaled(4), Width: min(c.width, look.Scaled(paperWidth)), Prose: true}
	role, below := drawing.RoleText, look.Scaled(4)
	band := c.onto.Box(drawing.Rect{}, drawing.Paint{Fill: bandOf(block)})
	switch block.Kind {
	case show.BlockHeading:
		role, flow.Y, style = drawing.RoleHeading, look.Scaled(12), style.Bold()
		style.Size = look.Scaled([...]float32{24, 20, 17, 15, 14}[min(max(block.Level-1, 0), 4)])
	case show.BlockSection:
		c.onto.Box(drawing.Rect{Y: look.Scaled(14), W: c.width, H: 1}, drawing.Paint{Fill: look.Color(look.Line)})
		role, flow.Y, style = drawing.RoleHeading, look.Scaled(20), textlayout.Detail().Bold().In(look.Color(look.Ink(block.Tone)))
	case show.BlockNote:
		style = textlayout.Detail()
	case show.BlockItem:
		flow.X, flow.Y, below = c.indent(block.Level), 2, 2
	case show.BlockCode:
		role, style, below = drawing.RoleCode, textlayout.Mono(), 0
		flow = textlayout.Flow{X: look.Scaled(16), Width: c.width, Leading: look.Scaled(20), Exact: true}
		c.onto.Label(drawing.Rect{W: flow.X, H: flow.Leading}, block.Marker, style)
	}
	var height float32
	if block.Kind == show.BlockTableRow {
		height = c.drawTableRow(block, flow.Width)
	} else {
		if marker := (textlayout.Span{Text: block.Marker, Style: style}); block.Marker != "" && block.Kind != show.BlockCode {
			width := min(textlayout.Width(marker), c.width/4)
			c.onto.Text(drawing.OneLine(drawing.Rect{X: flow.X, Y: flow.Y, W: width, H: style.Leading()}), marker)
			c.onto.Join(" ")
			flow.X += max(width+6, look.Scaled(18))
		}
		flow.Width, flow.Leading = flow.Width-flow.X, cmp.Or(flow.Leading, style.Leading())
		height = flow.Y + max(c.onto.TextAs(role, flow, styled(block.Cells[0], style)...).Height(), flow.Leading) + below
	}
	if band(drawing.Rect{X: -reach, W: c.width + 2*reach, H: height}); block.Tone != show.ToneNeutral {
		edge := drawing.Rect{X: -reach - 4, W: 2, H: height}
		if r.Current {
			edge.X, edge.W = edge.X-2, 5
		}
		c.onto.Box(edge, drawing.Paint{Fill: look.Color(look.Ink(block.Tone))})
	}
	return height
}

// bandOf returns the colour behind a block that is all new or all gone.
func bandOf(block show.Block) color.Color {
	if block.Tone != show.ToneAdded && block.Tone != show.ToneRemoved || block.Kind == show.BlockSection {
		return nil
	}
	return look.Color(look.Tint(block.Tone))
}

func (c *cell) drawTableRow(block show.Block, width float32) float32 {
	var total float32
	for _, share := range block.Shares {
		total += share
	}
	width = min(width, look.Scaled(total*12+float32(len(block.Shares))*2*cellPad))
	areas, height := make([]drawing.Rect, len(block.Cells)), textlayout.Body().Leading()
	var x float32
	for i, spans := range block.Cells {
		areas[i] = drawing.Rect{X: x, W: look.Px(width*block.Shares[min(i, len(block.Shares)-1)]/total) + 1}
		if x += areas[i].W - 1; i > 0 {
			c.onto.Join("\t")
		}
		flow := textlayout.Flow{X: areas[i].X + cellPad, Y: 4, Width: areas[i].W - 2*cellPad, Prose: true}
		height = max(height, c.onto.TextAs(drawing.RoleCell, flow, styled(spans, textlayout.Body())...).Height())
	}
	for _, area := range areas {
		area.H = height + 9
		c.onto.Box(area, drawing.Paint{Stroke: look.Color(look.Line)})
	}
	return height + 8
}

func styled(spans []show.Span, base textlayout.Style) []textlayout.Span {
	all := make([]textlayout.Span, len(spans))
	for i, span := range spans {
		style := base
		style.Font.Bold, style.Font.Italic, style.Struck, style.Underlined = base.Font.Bold || span.Bold, span.Italic, span.Struck, span.Link
		if span.Link {
			style.Color = look.Color(look.Accent)
		}
		if span.Tone != show.ToneNeutral {
			// Words that are new are underlined, as colour alone would not tell them from the rest.
			style.Color, style.Tint, style.Underlined = look.Color(look.Ink(span.Tone)), look.Color(look.Tint(span.Tone)), !span.Struck
		}
		all[i] = textlayout.Span{Text: span.Text, Style: style}
	}
	return all
}
