package feed

import (
	"image/color"
	"strconv"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

const cellPad = 8

func gridText() textlayout.Style {
	style := textlayout.Body()
	style.Size = look.Scaled(13)
	return style
}

func gutterWidth(grid *show.Grid) float32 {
	return look.Scaled(float32(32 + 8*len(strconv.Itoa(grid.Rows))))
}

func columnWidth(column show.GridColumn) float32 {
	return look.Scaled(min(max(float32(column.Length)*7.6, 44), 340) + 2*cellPad)
}

// LastColumn returns the last that is wholly in view at a width, or the first if even that is not.
func LastColumn(grid *show.Grid, from int, width float32) int {
	for width -= gutterWidth(grid) + columnWidth(grid.Columns[from]); from+1 < len(grid.Columns); from++ {
		if width -= columnWidth(grid.Columns[from+1]); width < 0 {
			break
		}
	}
	return from
}

func (c *cell) drawGrid(r show.GridRow) float32 {
	line, height := show.GridLine{}, look.Scaled(27)
	if r.Index >= 0 {
		line = r.Grid.Line(r.Index)
	}
	// Boxes overlap by a pixel, so that their lines are one pixel wide.
	box := drawing.Rect{W: gutterWidth(r.Grid), H: height + 1}
	c.gridHead(box, line.Name, line.Tone)
	areas, x := make([]drawing.Rect, len(r.Grid.Columns)), box.W-1
	for i, column := range r.Grid.Columns {
		if i >= r.From && x < c.width-1 {
			areas[i] = drawing.Rect{X: x, W: min(columnWidth(column)+1, c.width-x), H: box.H}
			if x += areas[i].W - 1; r.Index < 0 {
				c.gridHead(areas[i], column.Name, column.Tone)
			} else {
				c.onto.Box(areas[i], drawing.Paint{Fill: gridFill(line.Cells[i]), Stroke: look.Color(look.Line)})
			}
		}
	}
	for i, cell := range line.Cells {
		// A cell that is out of view is still a spot, so that the arrow keys lead to it.
		spot := c.button(drawing.Rect{X: areas[i].X, W: areas[i].W, H: height}, show.RowAction{Verb: show.Verb(i), Label: r.Grid.Columns[i].Name + line.Name, On: i == r.Selected})
		spot.Role, spot.Reach, spot.Paint = drawing.RoleItem, spot.Do, drawing.Paint{}
		c.onto.Spot(spot)
		room := areas[i]
		for next := i + 1; !cell.Right && room.W > 0 && next < len(areas) && areas[next].W > 0 && line.Cells[next].Text == "" && line.Cells[next].Old == ""; next++ {
			room.W += areas[next].W - 1
		}
		if i > 0 {
			c.onto.Join("\t")
		}
		c.gridCell(cell, room)
	}
	if r.Selected >= 0 && r.Selected < len(areas) && areas[r.Selected].W > 0 {
		for _, inset := range [...]float32{0, 1} {
			a := areas[r.Selected]
			c.onto.Box(drawing.Rect{X: a.X + inset, Y: inset, W: a.W - 2*inset, H: height - 2*inset}, drawing.Paint{Stroke: look.Color(look.Accent)})
		}
	}
	return height
}

func (c *cell) gridHead(area drawing.Rect, name string, tone show.Tone) {
	c.onto.Box(area, drawing.Outlined(look.Tint(tone), 0))
	flow := drawing.OneLine(area)
	flow.Align = 0.5
	c.onto.Caption(flow, textlayout.Span{Text: name, Style: textlayout.Detail().In(look.Color(look.Ink(tone)))})
}

func fileColor(argb uint32) color.NRGBA {
	return color.NRGBA{R: uint8(argb >> 16), G: uint8(argb >> 8), B: uint8(argb), A: 0xff}
}

func gridFill(cell show.GridCell) color.Color {
	switch {
	case cell.Tone != show.ToneNeutral:
		return look.Color(look.Tint(cell.Tone))
	case cell.Fill != 0:
		return fileColor(cell.Fill)
	}
	return nil
}

// gridCell says a cell's text, and draws it if it has any room.
func (c *cell) gridCell(cell show.GridCell, room drawing.Rect) {
	defer c.onto.CopiesAs(cell.Text)
	text := textlayout.Span{Text: cell.Text, Style: gridText()}
	text.Style.Font.Bold, text.Style.Struck = cell.Bold || cell.Old != "", cell.Struck
	switch {
	case cell.Fill != 0 && cell.Tone == show.ToneNeutral:
		if text.Style.Color = color.Black; color.GrayModel.Convert(fileColor(cell.Fill)).(color.Gray).Y < 140 {
			text.Style.Color = color.White
		}
	case cell.Struck || cell.Failed:
		text.Style.Color = look.Color(look.Removed)
	case cell.Quiet:
		text.Style.Color = look.Color(look.Quiet)
	}
	flow := drawing.OneLine(drawing.Rect{X: room.X + cellPad, W: room.W - 2*cellPad, H: room.H})
	if flow.Width <= 0 || c.onto.Unseen {
		c.onto.Say(drawing.RoleCell, flow, text)
		return
	}
	if cell.Right {
		flow.Align = 1
	}
	if old := (textlayout.Span{Text: cell.Old, Style: gridText().In(look.Color(look.Quiet))}); cell.Old != "" {
		old.Style.Struck = true
		before, now := flow, min(textlayout.Width(text), flow.Width*0.7)
		if before.Width = flow.Width - now - 6; !cell.Right {
			before.Width = min(before.Width, textlayout.Width(old))
		}
		c.onto.Caption(before, old)
		flow.X, flow.Width = flow.X+before.Width+6, flow.Width-before.Width-6
	}
	c.onto.TextAs(drawing.RoleCell, flow, text)
}

func (c *cell) drawCell(r show.CellRow) float32 {
	const pad = 10
	resize := c.onto.Box(drawing.Rect{}, drawing.Outlined(look.Background, look.Radius))
	name, text := textlayout.Span{Text: r.Name, Style: textlayout.Detail()}, textlayout.Span{Text: r.Text, Style: toned(show.ToneNeutral, r.Name == "")}
	flow := textlayout.Flow{X: pad, Y: 6}
	if r.Name != "" {
		flow.X += textlayout.Width(name) + pad
		c.onto.Caption(drawing.OneLine(drawing.Rect{X: pad, Y: flow.Y, W: flow.X, H: text.Style.Leading()}), name)
	}
	flow.Width = c.width - flow.X - pad
	height := c.onto.Text(flow, text).Height() + 2*flow.Y
	resize(drawing.Rect{W: c.width, H: height})
	return height
}
