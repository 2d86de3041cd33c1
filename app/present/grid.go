package present

import (
	"cmp"
	"strconv"

	"github.com/rivo/uniseg"

	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// sheetView is one sheet as a tab shows it. Outside the changes, its rows and columns are those of one version.
type sheetView struct {
	changes
	pairs compare.Sheet
	// alone is the sheet, and side its version, if only one is shown.
	alone *document.Sheet
	side  int
	// changed holds the changed cells, by their row and column here.
	changed map[[2]int]compare.Op
	grid    *show.Grid
}

var opTones = map[compare.Op]show.Tone{
	compare.Added: show.ToneAdded, compare.Removed: show.ToneRemoved, compare.Changed: show.ToneAttention,
	compare.Moved: show.ToneAccent, compare.Recalculated: show.ToneAccent,
}

// newSheetView takes an index among the sheets of its tab.
func newSheetView(c changes, tab ViewerTab, index int) *sheetView {
	v := &sheetView{changes: c, side: 1, changed: map[[2]int]compare.Op{}}
	var changedRows []int
	switch {
	case tab == ViewBefore:
		v.alone, v.side = &c.Before.Sheets[index], 0
	case tab == ViewAfter:
		v.alone = &c.After.Sheets[index]
	case c.Sheets[index].Op == compare.Removed:
		v.alone, v.side = new(c.sheet(index)), 0
	case c.Sheets[index].Op == compare.Added:
		v.alone = new(c.sheet(index))
	default:
		v.pairs = c.Sheets[index]
		for _, change := range c.Changes {
			if change.Unit == compare.Cells && change.Sheet == index {
				v.changed[[2]int{change.At, change.Column}] = change.Op
				changedRows = append(changedRows, change.At)
			}
		}
	}
	v.grid = &show.Grid{Line: v.line, Rows: v.rows()}
	v.measure(changedRows[:min(len(changedRows), 200)])
	return v
}

func (v *sheetView) rows() int {
	if v.alone != nil {
		return len(v.alone.Rows)
	}
	return len(v.pairs.Rows)
}

// at returns the pair of a row or a column. Of a single version it makes one with no change.
func (v *sheetView) at(pairs []compare.Pair, i int) compare.Pair {
	switch {
	case v.alone == nil:
		return pairs[i]
	case v.side == 0:
		return compare.Pair{Before: int32(i), After: -1}
	}
	return compare.Pair{Before: -1, After: int32(i)}
}

func (v *sheetView) row(index int) (before, after []document.Cell) {
	if v.alone == nil {
		return v.cells(v.pairs, v.pairs.Rows[index])
	}
	cells := v.alone.Rows[index].Cells(nil)
	return cells, cells
}

// measure makes the columns, each as wide as what it holds near the top, in rows spread over the sheet,
// and in the rows of its first changes.
func (v *sheetView) measure(changedRows []int) {
	count := len(v.pairs.Columns)
	if v.alone != nil {
		count = v.alone.Columns
	}
	for i := range count {
		column := v.at(v.pairs.Columns, i)
		v.grid.Columns = append(v.grid.Columns, show.GridColumn{Name: signs[column.Op] + document.ColumnName(place(column)), Tone: opTones[column.Op]})
	}
	var sample []int
	for i := range min(v.rows(), 60) {
		sample = append(sample, i)
	}
	for i := range min(v.rows(), 40) {
		sample = append(sample, v.rows()-1-i*(v.rows()/40))
	}
	for _, row := range append(sample, changedRows...) {
		cells := v.line(row).Cells
		for i, cell := range cells {
			// A title runs on into the empty cells beside it.
			if length := uniseg.StringWidth(brief(cell.Text, 60) + brief(cell.Old, 60)); cell.Right || i+1 < len(cells) && cells[i+1].Text != "" || i+1 == count {
				v.grid.Columns[i].Length = max(v.grid.Columns[i].Length, length+min(len(cell.Old), 1))
			}
		}
	}
}

var signs = map[compare.Op]string{compare.Added: "+ ", compare.Removed: "− ", compare.Moved: "↕ "}

func (v *sheetView) line(index int) show.GridLine {
	row := v.at(v.pairs.Rows, index)
	line := show.GridLine{Name: signs[row.Op] + strconv.Itoa(place(row)+1)}
	if row.Op != compare.Changed {
		line.Tone = opTones[row.Op]
	}
	before, after := v.row(index)
	for i := range v.grid.Columns {
		column := v.at(v.pairs.Columns, i)
		a, b := document.At(before, int(column.Before)), document.At(after, int(column.After))
		side, shown, d := 1, b, v.After
		if row.After < 0 || column.After < 0 {
			side, shown, d = 0, a, v.Before
		}
		style := d.Styles[shown.Style]
		cell := show.GridCell{
			Text: v.formatters[side].Show(shown), Bold: style.Bold, Fill: style.Fill, Tone: cmp.Or(line.Tone, opTones[column.Op]), Struck: v.alone == nil && side == 0,
			Right: shown.Kind == document.Number || d.Plain && document.IsFigure(shown.Value), Quiet: shown.Kind == document.Pending, Failed: shown.Kind == document.Failure,
		}
		if op, ok := v.changed[[2]int{index, i}]; ok {
			if cell.Old, cell.Text = v.contrast(a, b); cell.Old == cell.Text {
				cell.Old = ""
			}
			cell.Tone = opTones[op]
		}
		line.Cells = append(line.Cells, cell)
	}
	return line
}

// describe returns the name of a cell, and all that there is to say of it.
func (v *sheetView) describe(rowIndex, columnIndex int) (name, text string) {
	if rowIndex < 0 || rowIndex >= v.rows() || columnIndex >= len(v.grid.Columns) {
		return "", words.T("Click a cell to see its formula.")
	}
	row, column := v.at(v.pairs.Rows, rowIndex), v.at(v.pairs.Columns, columnIndex)
	before, after := v.row(rowIndex)
	a, b := document.At(before, int(column.Before)), document.At(after, int(column.After))
	side, cell, d := 1, b, v.After
	if name = document.CellName(place(row), place(column)); row.After < 0 || column.After < 0 {
		side, cell, d = 0, a, v.Before
	}
	var parts []string
	op, changed := v.changed[[2]int{rowIndex, columnIndex}]
	if cell.Formula != "" && op != compare.Changed {
		parts = append(parts, "="+cell.Formula)
	} else if !changed {
		parts = append(parts, v.formatters[side].Unrounded(cell))
	}
	if changed {
		parts = append(parts, v.wasAndNow(a, b, op))
	}
	if cell.Computed {
		parts = append(parts, words.T("worked out by Tickmark"))
	} else if cell.Kind == document.Pending {
		parts = append(parts, words.T("the result shows once the file is opened"))
	}
	sheet := v.alone
	if sheet == nil {
		sheet = &d.Sheets[[]int32{v.pairs.Before, v.pairs.After}[side]]
	}
	for _, part := range d.Parts {
		if part.Cell == name && part.Sheet == sheet.Name {
			parts = append(parts, partName(part.Kind, "")+": "+part.Name)
		}
	}
	return name, Line(parts...)
}
