package compare

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"

	"tickmark/tracker/document"
)

// Sheet lines up the two versions of a sheet. One that is Changed has been renamed, hidden or shown.
type Sheet struct {
	Pair
	Rows, Columns []Pair
}

func (r *Result) compareSheets() {
	r.Sheets = pairSheets(r.Before.Sheets, r.After.Sheets)
	places := map[string]*places{}
	for i := range r.Sheets {
		if s := &r.Sheets[i]; s.Before >= 0 && s.After >= 0 {
			a, b := r.Before.Sheets[s.Before], r.After.Sheets[s.After]
			s.Columns = pairColumns(a, b)
			s.Rows = pairRows(a, b, s.Columns)
			places[strings.ToLower(a.Name)] = placesOf(*s, a, b)
		}
	}
	for i, s := range r.Sheets {
		if s.Op != Same {
			r.add(Change{Unit: Sheets, Op: s.Op, Sheet: i, Count: 1})
		}
		for at, column := range s.Columns {
			if column.Op != Same {
				r.add(Change{Unit: Columns, Op: column.Op, Sheet: i, Column: at, Count: 1})
			}
		}
		r.compareCells(i, places)
	}
	// Two programs, or two days, may give a formula different results. With no other change, that is none.
	if !slices.ContainsFunc(r.Changes, func(c Change) bool { return c.Op != Recalculated }) {
		r.Changes = nil
	}
}

// pairSheets goes by their names, and then by what they hold.
func pairSheets(before, after []document.Sheet) (sheets []Sheet) {
	taken := map[int]bool{}
	for j, b := range after {
		i := slices.IndexFunc(before, func(a document.Sheet) bool { return a.Name == b.Name })
		sheets, taken[i] = append(sheets, Sheet{Pair: Pair{int32(i), int32(j), Same}}), true
	}
	valuesA, valuesB := valuesOf(before), valuesOf(after)
	for j, b := range after {
		s := &sheets[j]
		for i := 0; s.Before < 0 && i < len(before); i++ {
			if !taken[i] && (len(before) == 1 && len(after) == 1 || valuesA(i).overlap(valuesB(j)) >= 0.5 || i == j && before[i].Columns+b.Columns == 0) {
				s.Before, taken[i] = int32(i), true
			}
		}
		if s.Before < 0 {
			s.Op = Added
		} else if a := before[s.Before]; a.Name != b.Name && a.Name != "" && b.Name != "" || a.Hidden != b.Hidden {
			s.Op = Changed
		}
	}
	for i := range before {
		if !taken[i] {
			sheets = append(sheets, Sheet{Pair: Pair{int32(i), -1, Removed}})
		}
	}
	return sheets
}

// sampleRows is how many rows tell what a sheet or a column holds.
const sampleRows = 1000

// keyOf is equal for cells that hold the same. All formulas count as one, as their ranges move with the rows.
func keyOf(cell document.Cell) uint64 {
	switch {
	case cell.Formula != "":
		return 1
	case cell.Value == "":
		return 0
	}
	return maphash.String(seed, document.Exact(cell))
}

// columnsOf returns the first value of each column, and a sample of all.
func columnsOf(sheet document.Sheet) (heads []uint64, values []hashes) {
	heads, values = make([]uint64, sheet.Columns), make([]hashes, sheet.Columns)
	var cells []document.Cell
	for _, row := range sheet.Rows[:min(len(sheet.Rows), sampleRows)] {
		cells = row.Cells(cells)
		for i, cell := range cells {
			if key := keyOf(cell); key != 0 {
				heads[i], values[i] = cmp.Or(heads[i], key), append(values[i], key)
			}
		}
	}
	for _, column := range values {
		slices.Sort(column)
	}
	return heads, values
}

// valuesOf returns what gives a sample of the values of a sheet.
func valuesOf(sheets []document.Sheet) func(int) hashes {
	return remembered(func(i int) hashes {
		_, columns := columnsOf(sheets[i])
		return slices.Concat(columns...)
	})
}

func pairColumns(a, b document.Sheet) []Pair {
	headsA, valuesA := columnsOf(a)
	headsB, valuesB := columnsOf(b)
	pairs := align(upTo(a.Columns), upTo(b.Columns), func(i, j int) float32 {
		score := valuesA[i].overlap(valuesB[j])
		if score < 0.2 {
			score = 0
		}
		switch {
		case headsA[i] == 0 && headsB[j] == 0:
			score += 0.1
		case headsA[i] == headsB[j]:
			score++
		case headsA[i] != 0 && slices.Contains(headsB, headsA[i]) && !slices.Contains(headsA[:i], headsA[i]):
			return 0 // Its heading is on another.
		case i == j && (a.Columns == b.Columns || headsA[i] == 0 || headsB[j] == 0):
			// With nothing else to go by, a column stays where it is.
			score += 0.01
		}
		return score
	})
	for i := range pairs {
		if pairs[i].Op == Changed {
			pairs[i].Op = Same
		}
	}
	return movedColumns(pairs, func(p, q Pair) bool {
		return headsA[p.Before] != 0 && headsA[p.Before] == headsB[q.After] && valuesA[p.Before].overlap(valuesB[q.After]) >= 0.5
	})
}

// movedColumns joins each removed column to an added one that is the same.
func movedColumns(pairs []Pair, same func(removed, added Pair) bool) []Pair {
	moved := map[Pair]bool{}
	for j, added := range pairs {
		for i := 0; pairs[j].Op == Added && i < len(pairs); i++ {
			if removed := pairs[i]; removed.Op == Removed && !moved[removed] && same(removed, added) {
				pairs[j].Before, pairs[j].Op, moved[removed] = removed.Before, Moved, true
			}
		}
	}
	return slices.DeleteFunc(pairs, func(p Pair) bool { return moved[p] })
}

// keysOfRows returns the keys of each row's cells in the columns that both versions have, and one for each whole row.
func keysOfRows(sheet document.Sheet, columns []int32) (cells func(row int) []uint64, rows []uint64) {
	var unpacked []document.Cell
	keys := func(row int, into []uint64) []uint64 {
		unpacked = sheet.Rows[row].Cells(unpacked)
		for _, column := range columns {
			into = append(into, keyOf(document.At(unpacked, int(column))))
		}
		return into
	}
	rows, one := make([]uint64, len(sheet.Rows)), []uint64(nil)
	for i := range rows {
		one = keys(i, one[:0])
		for _, key := range one {
			rows[i] = rows[i]*0x100000001b3 + key
		}
	}
	known := make([][]uint64, len(rows))
	return func(row int) []uint64 {
		if known[row] == nil {
			known[row] = keys(row, make([]uint64, 0, len(columns)))
		}
		return known[row]
	}, rows
}

func pairRows(a, b document.Sheet, columns []Pair) []Pair {
	var inA, inB []int32
	for _, column := range columns {
		if column.Before >= 0 && column.After >= 0 {
			inA, inB = append(inA, column.Before), append(inB, column.After)
		}
	}
	cellsA, rowsA := keysOfRows(a, inA)
	cellsB, rowsB := keysOfRows(b, inB)
	return pair(rowsA, rowsB, func(i, j int) float32 {
		same, filled, others := 0, 0, cellsB(j)
		for column, key := range cellsA(i) {
			if other := others[column]; key != 0 || other != 0 {
				if filled++; key == other {
					same++
				}
			}
		}
		if 3*same >= filled || filled == 1 {
			return 0.01 + float32(same)/float32(max(filled, 1))
		} else if i == j && len(a.Rows) == len(b.Rows) {
			return 0.001 // With nothing else to go by, a row stays where it is.
		}
		return 0
	}, func(key uint64) bool { return key != 0 })
}
