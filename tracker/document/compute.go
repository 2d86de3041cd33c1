package document

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/xuri/excelize/v2"
)

// computeTime is how long the formulas of one workbook may take. The rest stay Pending.
const computeTime = 4 * time.Second

// abandoned is set once a computation has been left to run on, since excelize cannot be interrupted.
var abandoned atomic.Bool

// Spent reports whether this process is still busy with an earlier file, and so should end.
func Spent() bool { return abandoned.Load() }

type pendingCell struct {
	sheet, row, column int
	Cell
}

// compute fills in the results that a script left out.
func (d *Document) compute(data []byte) {
	var pending []pendingCell
	var cells []Cell
	for s, sheet := range d.Sheets {
		for r, row := range sheet.Rows {
			cells = row.Cells(cells)
			for c, cell := range cells {
				if cell.Kind == Pending {
					pending = append(pending, pendingCell{s, r, c, cell})
				}
			}
		}
	}
	if pending == nil {
		return
	}
	results, deadline := make(chan Cell, len(pending)), time.After(computeTime)
	go d.calculate(data, slices.Clone(pending), results)
	for i := 0; i < len(pending); i++ {
		select {
		case result, ok := <-results:
			if ok {
				pending[i].Cell = result
			}
		case <-deadline:
			abandoned.Store(true)
			i = len(pending)
		}
	}
	d.distrust(pending)
	d.store(pending)
}

func (d *Document) calculate(data []byte, pending []pendingCell, results chan<- Cell) {
	defer close(results)
	_ = guarded(func() error { // What is not reached stays pending.
		// With the two limits equal, excelize writes no temporary files.
		book, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: maxUnpacked, UnzipXMLSizeLimit: maxUnpacked})
		for i := 0; err == nil && i < len(pending) && !abandoned.Load(); i++ {
			p := pending[i]
			value, failure := book.CalcCellValue(d.Sheets[p.sheet].Name, CellName(p.row, p.column), excelize.Options{RawCellValue: true})
			results <- computed(p.Cell, value, failure)
		}
		return err
	})
}

// computed gives a cell its result. Excelize also reports errors for formulas that it does not support, so only
// those errors are kept which a spreadsheet program would show too.
func computed(cell Cell, value string, failure error) Cell {
	switch {
	case strings.Contains(cell.Formula, "#REF!") && !strings.Contains(strings.ToUpper(cell.Formula), "IF"):
		cell.Kind, value = Failure, "#REF!"
	case value == "#DIV/0!" || failure != nil && failure.Error() == "#DIV/0!":
		cell.Kind, value = Failure, "#DIV/0!"
	case value == "#N/A" && failure != nil && strings.Contains(failure.Error(), "no result found"):
		cell.Kind = Failure
	case failure != nil || strings.HasPrefix(value, "#") || volatile.MatchString(cell.Formula):
		return cell
	case value == "TRUE" || value == "FALSE":
		cell.Kind = Truth
	case plainNumber.MatchString(value) && !givesText.MatchString(cell.Formula):
		cell.Kind = Number
	default:
		cell.Kind = Words
	}
	cell.Value, cell.Computed = value, true
	return cell
}

var (
	// plainNumber matches a number as excelize writes one, which a text such as "007" is not.
	plainNumber = regexp.MustCompile(`^-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$`)
	volatile    = regexp.MustCompile(`(?i)\b(RAND\w*|NOW)\(`)
	givesText   = regexp.MustCompile(`(?i)^(TEXT|LEFT|RIGHT|MID|CONCAT\w*)\(|&`)
	// indirect matches a formula's shape if it reaches cells by other means than naming them.
	indirect = regexp.MustCompile(`INDIRECT\(|OFFSET\(|\[|(^|[^\pL\pN_."␠])[\pL_][\pL\pN_.]*($|[^\pL\pN_.("␠])`)
	// truths takes out of a shape the two words that indirect would take for the names of ranges.
	truths = strings.NewReplacer("TRUE", "", "FALSE", "")
)

// missingResults holds, for each column of a sheet, the first and last row whose formula has no result.
// The names of the sheets are in lower case.
type missingResults map[string]map[int][2]int

func (m missingResults) add(sheet string, row, column int) {
	if m[sheet] == nil {
		m[sheet] = map[int][2]int{}
	}
	rows, known := m[sheet][column]
	if !known {
		rows[0] = row
	}
	m[sheet][column] = [2]int{min(rows[0], row), max(rows[1], row)}
}

// within reports whether a range may hold one.
func (m missingResults) within(r Reference) bool {
	for column, rows := range m[r.Sheet] {
		if (r.Columns[0] < 0 || column >= r.Columns[0] && column <= r.Columns[1]) && (r.Rows[0] < 0 || rows[1] >= r.Rows[0] && rows[0] <= r.Rows[1]) {
			return true
		}
	}
	return false
}

// distrust takes back each result that may rest on one that is missing. Excelize would count that as nothing.
func (d *Document) distrust(pending []pendingCell) {
	missing := missingResults{}
	miss := func(p *pendingCell) {
		p.Cell = Cell{Kind: Pending, Formula: p.Formula, Style: p.Style}
		missing.add(strings.ToLower(d.Sheets[p.sheet].Name), p.row, p.column)
	}
	for i := range pending {
		if !pending[i].Computed {
			miss(&pending[i])
		}
	}
	if len(missing) == 0 {
		return
	}
	type result struct {
		*pendingCell
		references []Reference
	}
	var trusted []result
	for i, p := range pending {
		if !p.Computed {
			continue
		}
		shape, references := Shape(p.Formula)
		for j, r := range references {
			references[j].Sheet = strings.ToLower(cmp.Or(r.Sheet, d.Sheets[p.sheet].Name))
		}
		if indirect.MatchString(truths.Replace(shape)) {
			miss(&pending[i])
		} else {
			trusted = append(trusted, result{&pending[i], references})
		}
	}
	// The passes go down and up in turn, so that one of them follows a whole column of running totals.
	for before := 0; before != len(trusted); slices.Reverse(trusted) {
		before = len(trusted)
		trusted = slices.DeleteFunc(trusted, func(r result) bool {
			if slices.ContainsFunc(r.references, missing.within) {
				miss(r.pendingCell)
			}
			return !r.Computed
		})
	}
}

// store packs the rows of some cells again. They are in order.
func (d *Document) store(changed []pendingCell) {
	var cells []Cell
	var writer rowWriter
	for len(changed) > 0 {
		sheet, row := changed[0].sheet, changed[0].row
		cells = d.Sheets[sheet].Rows[row].Cells(cells)
		for ; len(changed) > 0 && changed[0].sheet == sheet && changed[0].row == row; changed = changed[1:] {
			cells[changed[0].column] = changed[0].Cell
		}
		for column, cell := range cells {
			writer.add(column, cell)
		}
		d.Sheets[sheet].put(row, &writer)
	}
}
