package compare

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"tickmark/tracker/document"
)

// places says where each earlier row and column of a sheet is now, or -1, and what the sheet is called.
type places struct {
	name          string
	rows, columns []int32
}

func placesOf(s Sheet, a, b document.Sheet) *places {
	now := func(pairs []Pair, count int) []int32 {
		to := make([]int32, count)
		for _, p := range pairs {
			if p.Before >= 0 {
				to[p.Before] = p.After
			}
		}
		return to
	}
	return &places{b.Name, now(s.Rows, len(a.Rows)), now(s.Columns, a.Columns)}
}

// follows reports whether an index of a range is as it was, or went along with its row or column.
func follows(now []int32, before, after int) bool {
	switch {
	case before == after:
		return true
	case before < 0 || len(now) == 0:
		return false
	case before >= len(now):
		return now[len(now)-1] < 0 || after-before == int(now[len(now)-1])+1-len(now)
	}
	return now[before] < 0 || int(now[before]) == after
}

// sameFormula allows for how programs spell one, and for the way that its ranges follow their cells.
func sameFormula(a, b, sheet string, moved map[string]*places) bool {
	if a == b || a == "" || b == "" {
		return a == b
	}
	shapeA, before := document.Shape(a)
	shapeB, after := document.Shape(b)
	return shapeA == shapeB && slices.EqualFunc(before, after, func(x, y document.Reference) bool {
		own, to := moved[strings.ToLower(sheet)], cmp.Or(moved[strings.ToLower(cmp.Or(x.Sheet, sheet))], &places{name: x.Sheet})
		return strings.EqualFold(to.name, cmp.Or(y.Sheet, own.name)) &&
			follows(to.rows, x.Rows[0], y.Rows[0]) && follows(to.rows, x.Rows[1], y.Rows[1]) &&
			follows(to.columns, x.Columns[0], y.Columns[0]) && follows(to.columns, x.Columns[1], y.Columns[1])
	})
}

// sameValue tells a number from a text that looks like it, but for a CSV, which does not.
func (r *Result) sameValue(a, b document.Cell) bool {
	if document.Exact(a) == document.Exact(b) {
		return a.Kind == b.Kind || a.Value == "" || r.Before.Plain || r.After.Plain
	}
	x, errA := strconv.ParseFloat(a.Value, 64)
	y, errB := strconv.ParseFloat(b.Value, 64)
	// Results drift in their last digits from one program to another.
	return errA == nil && errB == nil && a.Kind == document.Number && b.Kind == document.Number && math.Abs(x-y) <= math.Abs(x)*6e-15
}

func (r *Result) compareCells(index int, moved map[string]*places) {
	s := r.Sheets[index]
	var before, after []document.Cell
	for at, row := range s.Rows {
		if row.Op != Same && row.Op != Changed {
			r.add(Change{Unit: Rows, Op: row.Op, Sheet: index, At: at, Count: 1})
		}
		if row.Before < 0 || row.After < 0 {
			continue
		}
		earlier := r.Before.Sheets[s.Before]
		before, after = earlier.Rows[row.Before].Cells(before), r.After.Sheets[s.After].Rows[row.After].Cells(after)
		for i, column := range s.Columns {
			a, b, op := document.At(before, int(column.Before)), document.At(after, int(column.After)), Changed
			switch {
			case column.Before < 0 || column.After < 0:
				continue
			case !sameFormula(a.Formula, b.Formula, earlier.Name, moved):
			case r.sameValue(a, b) || a.Kind == document.Pending || b.Kind == document.Pending:
				r.Restyled = r.Restyled || !r.looksSame(a, b)
				continue
			case a.Formula != "":
				op = Recalculated
			}
			r.add(Change{Unit: Cells, Op: op, Sheet: index, At: at, Column: i, Count: 1})
		}
	}
}

func (r *Result) looksSame(a, b document.Cell) bool {
	x, y := r.Before.Styles[a.Style], r.After.Styles[b.Style]
	// One program writes out a format that another knows by number.
	return x.Bold == y.Bold && x.Fill == y.Fill && (x == y || (x.Format == "") != (y.Format == "") && x.Builtin+y.Builtin != 0)
}
