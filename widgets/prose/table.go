package prose

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/markdown"
	"tickmark/widgets/textlayout"
)

const cellGap, cellPad = 12, 5

// table draws a grid if its columns can be given room for their words, and a record for each row if not.
func (t *typesetter) table(table markdown.Table, in column) {
	widths := t.columnWidths(table, in)
	if widths == nil {
		t.records(table, in)
		return
	}
	for i, row := range table.Rows {
		if !t.room() {
			return
		}
		t.y += cellPad
		cell, height := in, in.style.Leading()
		cell.style.Font.Bold = i == 0
		for c, spans := range row {
			cell.width = widths[c]
			t.joinCell(c)
			height = max(height, t.text(drawing.RoleCell, spans, cell, table.Align[c]))
			cell.x += widths[c] + cellGap
		}
		t.y += height + cellPad
		t.rule(in)
	}
}

func (t *typesetter) joinCell(column int) {
	if column > 0 {
		t.onto.Join("\t")
	}
}

// columnWidths gives each column its longest word, and shares the rest out by how much more each could use.
func (t *typesetter) columnWidths(table markdown.Table, in column) []float32 {
	least, most := make([]float32, len(table.Align)), make([]float32, len(table.Align))
	for i, row := range table.Rows {
		style := in.style
		style.Font.Bold = i == 0
		for c, spans := range row {
			whole, word := textlayout.Estimate(t.styled(spans, style)...)
			readable := min(whole, max(word, look.Scaled(56)), look.Scaled(120))
			least[c], most[c] = max(least[c], readable+1), max(most[c], whole+1)
		}
	}
	spare, wanted := in.width-cellGap*float32(len(least)-1), float32(0)
	for c := range least {
		spare, wanted = spare-least[c], wanted+most[c]-least[c]
	}
	if spare < 0 {
		return nil
	}
	for c := range least {
		least[c] += (most[c]-least[c])*min(1, spare/max(wanted, 1)) + max(0, spare-wanted)/float32(len(least))
	}
	return least
}

func (t *typesetter) records(table markdown.Table, in column) {
	label, value := in, in
	label.width, label.style.Color = look.Px(in.width*0.36), look.Color(look.Quiet)
	value.x, value.width = in.x+label.width+cellGap, in.width-label.width-cellGap
	header, rows := table.Rows[0], table.Rows[1:]
	if len(rows) == 0 {
		rows = [][][]markdown.Span{make([][]markdown.Span, len(header))}
	}
	// It says what the grid would, and the headings beside the values are only captions.
	for c, spans := range header {
		t.joinCell(c)
		t.onto.Say(drawing.RoleCell, t.flow(in, 0), t.styled(spans, in.style)...)
	}
	t.rule(in)
	for _, row := range rows {
		t.y += cellPad
		for c, spans := range row {
			if !t.room() {
				return
			}
			height := t.onto.Caption(t.flow(label, 0), t.styled(header[c], label.style)...)
			if len(table.Rows) > 1 {
				t.joinCell(c)
				height = max(height, t.text(drawing.RoleCell, spans, value, 0))
			}
			t.y += height
		}
		t.y += cellPad
		t.rule(in)
	}
}
