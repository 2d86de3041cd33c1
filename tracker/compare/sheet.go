package compare

import (
	"bytes"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// workbook is an Excel file. The zero value has no sheets.
type workbook struct {
	file     *excelize.File
	sheets   []string
	formulas map[place]bool
}

func openWorkbook(data []byte) (workbook, error) {
	formulas, err := surveyWorkbook(data)
	if err != nil {
		return workbook{}, err
	}
	// With the two limits equal, excelize writes no temporary files and has nothing to close.
	file, err := excelize.OpenReader(bytes.NewReader(data), excelize.Options{UnzipSizeLimit: MaxUnpacked, UnzipXMLSizeLimit: MaxUnpacked})
	if err != nil {
		return workbook{}, err
	}
	sheets := file.GetSheetList()
	if len(sheets) == 0 {
		return workbook{}, errDamaged
	}
	return workbook{file, sheets, formulas}, nil
}

func workbooks(a, b []byte) (Result, error) {
	before, after, err := both(a, b, openWorkbook)
	if err != nil {
		return Result{}, err
	}
	r := Result{Kind: Sheet}
	names := slices.Clone(after.sheets)
	for _, name := range before.sheets {
		if !slices.Contains(after.sheets, name) {
			names = append(names, name)
		}
	}
	for _, name := range names {
		x, y := sheet{book: before, name: name}, sheet{book: after, name: name}
		heading := len(r.Lines)
		r.add(Heading, name)
		if err := r.addCells(&x, &y); err != nil {
			return Result{}, err
		}
		if len(r.Lines) == heading+1 && x.exists() == y.exists() {
			r.Lines = r.Lines[:heading]
		}
	}
	return r, nil
}

// sheet is one version of a sheet. Cells are compared by their stored values, since a number
// format can hide a change, and shown by their formatted ones, which are only read if needed.
type sheet struct {
	book          workbook
	name          string
	stored, shown grid
	formatted     bool
}

type grid [][]string

func (g grid) row(n int) []string {
	if n > len(g) {
		return nil
	}
	return g[n-1]
}

func (g grid) at(p place) string {
	if row := g.row(p.row); p.column <= len(row) {
		return row[p.column-1]
	}
	return ""
}

type cell struct{ value, formula string }

func (s *sheet) exists() bool { return slices.Contains(s.book.sheets, s.name) }

func (s *sheet) read(raw bool) (g grid, err error) {
	if !s.exists() {
		return nil, nil
	}
	rows, err := s.book.file.Rows(s.name)
	if err != nil {
		return nil, err
	}
	// Many cells can share one long string, so the size of the file does not bound this.
	size := 0
	for size <= MaxUnpacked && err == nil && rows.Next() {
		var row []string
		row, err = rows.Columns(excelize.Options{RawCellValue: raw})
		for _, value := range row {
			size += len(value)
		}
		g = append(g, row)
	}
	if size > MaxUnpacked {
		err = errTooLarge
	}
	return g, errors.Join(err, rows.Error(), rows.Close())
}

func (s *sheet) cell(p place) (c cell, err error) {
	c.value = s.stored.at(p)
	if s.book.formulas[p] && p.column <= len(s.stored.row(p.row)) {
		c.formula, err = s.book.file.GetCellFormula(s.name, p.name())
	}
	return c, err
}

func (s *sheet) show(p place) (text string, err error) {
	if !s.formatted {
		s.formatted = true
		s.shown, err = s.read(false)
	}
	return s.shown.at(p), err
}

func (p place) name() string {
	name, _ := excelize.CoordinatesToCellName(p.column, p.row)
	return name
}

func (r *Result) addCells(x, y *sheet) (err error) {
	if x.stored, err = x.read(true); err != nil {
		return err
	}
	if y.stored, err = y.read(true); err != nil {
		return err
	}
	for row := 1; row <= max(len(x.stored), len(y.stored)); row++ {
		for column := 1; column <= max(len(x.stored.row(row)), len(y.stored.row(row))); column++ {
			if err := r.addCell(x, y, place{column, row}); err != nil {
				return err
			}
		}
	}
	return nil
}

func (r *Result) addCell(x, y *sheet, p place) error {
	a, errA := x.cell(p)
	b, errB := y.cell(p)
	// Scripts save a formula without its last result, and that changes nothing.
	unsolved := a.formula != "" && (a.value == "" || b.value == "")
	if err := errors.Join(errA, errB); err != nil || a.formula == b.formula && (a.value == b.value || unsolved) {
		return err
	}
	shownA, errA := x.show(p)
	shownB, errB := y.show(p)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	if a.formula != b.formula || shownA != shownB {
		a.value, b.value = orStored(shownA, a), orStored(shownB, b)
	} else if sameNumber(a.value, b.value) {
		return nil
	}
	if a != (cell{}) {
		r.add(Removed, p.name()+": "+a.String())
	}
	if b != (cell{}) {
		r.add(Added, p.name()+": "+b.String())
	}
	return nil
}

// orStored falls back to the stored value of a cell whose format hides it.
func orStored(shown string, c cell) string {
	if shown == "" {
		return c.value
	}
	return shown
}

// sameNumber is true of two spellings of a number, such as 0.1 and 0.10000000000000001.
func sameNumber(a, b string) bool {
	x, errA := strconv.ParseFloat(a, 64)
	y, errB := strconv.ParseFloat(b, 64)
	return errA == nil && errB == nil && x == y
}

// String gives "12", "=B2*2" or "=B2*2 (12)", on one line.
func (c cell) String() string {
	text := c.value
	if c.formula != "" {
		if text = "=" + strings.TrimPrefix(c.formula, "="); c.value != "" {
			text += " (" + c.value + ")"
		}
	}
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r", ""), "\n", " ")
}
