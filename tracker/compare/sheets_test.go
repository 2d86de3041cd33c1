package compare

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"tickmark/tracker/document"
	"tickmark/tracker/document/documenttest"
)

// line is a row or a column of a made-up sheet. Its origin is its index before the edits, or -1.
type line struct{ origin, id int }

// edited returns some lines with a few taken out and put in. No two edits are neighbours, as a line that
// takes the place of another is as truly a change to its cells.
func edited(random *rand.Rand, count int, name string) (before, after []line, edits []string) {
	for i, quiet := 0, 2; i < count; i, quiet = i+1, quiet-1 {
		before = append(before, line{i, i})
		switch dice := random.IntN(count); {
		case quiet <= 0 && dice < 2:
			edits, quiet = append(edits, fmt.Sprint(name, " removed ", i)), 3
			continue
		case quiet <= 0 && dice < 4:
			edits, quiet = append(edits, fmt.Sprint(name, " added ", len(after))), 3
			after = append(after, line{-1, 1000 + i})
		}
		after = append(after, line{i, i})
	}
	return before, after, edits
}

// named lists the changes in the words of edited.
func named(r *Result) (edits []string) {
	sheet := r.Sheets[0]
	for _, change := range r.Changes {
		for n := range change.Count {
			name := "row"
			var p Pair
			switch change.Unit {
			case Cells:
				edits = append(edits, fmt.Sprint("cell ", sheet.Rows[change.At].After, sheet.Columns[change.Column].After))
				continue
			case Columns:
				name, p = "column", sheet.Columns[change.Column+n]
			default:
				p = sheet.Rows[change.At+n]
			}
			edits = append(edits, fmt.Sprint(name, map[Op]string{Added: " added ", Removed: " removed "}[change.Op], max(p.Before, p.After)))
		}
	}
	return edits
}

func TestEditsToRowsColumnsAndCellsAreNamedAndNothingElse(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 16))
		rowsBefore, rowsAfter, want := edited(random, 10+random.IntN(50), "row")
		columnsBefore, columnsAfter, more := edited(random, 7+random.IntN(5), "column")
		// As in a real sheet, some columns repeat a few values, and some have gaps.
		value := func(row, column line) any {
			switch own := rand.New(rand.NewPCG(seed, uint64(row.id*2000+column.id))); {
			case row.id == 0:
				return fmt.Sprint("Heading ", column.id)
			case column.id%4 == 2:
				return []any{"Travel", "Meals", nil}[own.IntN(3)]
			case column.id%2 == 1:
				return float64(own.IntN(1e6)) / 100
			default:
				return fmt.Sprint("Claim ", own.IntN(1e6))
			}
		}
		fill := func(rows, columns []line) (sheet [][]any) {
			for _, row := range rows {
				var cells []any
				for _, column := range columns {
					cells = append(cells, value(row, column))
				}
				sheet = append(sheet, cells)
			}
			return sheet
		}
		before, after := fill(rowsBefore, columnsBefore), fill(rowsAfter, columnsAfter)
		for _, y := range random.Perm(len(after))[:random.IntN(6)] {
			if x := random.IntN(len(columnsAfter)); rowsAfter[y].origin >= 0 && columnsAfter[x].origin >= 0 {
				after[y][x], want = fmt.Sprint("Corrected ", y), append(want, fmt.Sprint("cell ", y, x))
			}
		}
		got := named(Files(&document.File{Name: "a.xlsx", Data: documenttest.Workbook(t, before)}, &document.File{Name: "a.xlsx", Data: documenttest.Workbook(t, after)}))
		want = append(want, more...)
		slices.Sort(want)
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("seed %d:\n got %q\nwant %q", seed, got, want)
		}
	}
}

func TestSheetsOfOtherNamesAreEachSampledOnce(t *testing.T) {
	allocations := func(count int) float64 {
		sheets := func(year string) (all []document.Sheet) {
			for i := range count {
				name := fmt.Sprint(year, " week ", i)
				sheet := document.Read(document.File{Name: "a.csv", Data: []byte(name + "\n")}).Sheets[0]
				sheet.Name = name
				all = append(all, sheet)
			}
			return all
		}
		before, after := sheets("2026"), sheets("2027")
		return testing.AllocsPerRun(1, func() {
			if paired := pairSheets(before, after); len(paired) != 2*count {
				t.Errorf("%d sheets, want each of %d removed or added", len(paired), 2*count)
			}
		})
	}
	if few, many := allocations(10), allocations(40); many > 8*few {
		t.Errorf("%v allocations for 10 sheets, and %v for 40", few, many)
	}
}
