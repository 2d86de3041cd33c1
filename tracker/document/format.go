package document

import (
	"cmp"
	"errors"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/unicode/norm"
)

// Formatter shows the cells of one workbook by their number formats. It belongs to one goroutine.
type Formatter struct {
	document *Document
	// date words a day so that it cannot be misread, which "03-04-26" can.
	date func(time.Time) string
	// scratch is a workbook of one cell, through which excelize formats a number, and styles the ids of ours there.
	scratch *excelize.File
	styles  map[int]int
}

// NewFormatter returns the Formatter of a document.
func NewFormatter(d *Document, date func(time.Time) string) *Formatter {
	return &Formatter{document: d, date: date, styles: map[int]int{}}
}

var (
	// literals are the parts of a format that are shown as they are, or say nothing of the value.
	literals = regexp.MustCompile(`"[^"]*"|\\.|[_*].|\[[^\]]*\]`)
	hasDay   = regexp.MustCompile(`(?i)(^|[^d])dd?($|[^d])`)
	hasYear  = regexp.MustCompile(`(?i)y|g+e`)
	hasTime  = regexp.MustCompile(`(?i)h`)
)

// dated reports whether a style shows a number as a day, or as part of one that could be misread.
func (s Style) dated() (day, timed bool) {
	if id := s.Builtin; s.Format == "" {
		return id >= 14 && id <= 17 || id == 22 || id >= 27 && id <= 31 || id == 36 || id >= 50 && id <= 58, id == 22
	}
	bare := literals.ReplaceAllString(s.Format, "")
	inFull := strings.Contains(strings.ToLower(bare), "yyyy") && !hasDay.MatchString(bare)
	return (hasDay.MatchString(bare) || hasYear.MatchString(bare)) && !inFull && !strings.Contains(strings.ToLower(bare), "general"), hasTime.MatchString(bare)
}

// countFrom1900 moves the dates of a workbook whose days count from 1904, so that equal days are equal numbers.
func (d *Document) countFrom1900() {
	const daysBetween = 1462
	var w rowWriter
	for s := range d.Sheets {
		for i, row := range d.Sheets[s].Rows {
			for column, cell := range row.Cells(nil) {
				style := d.Styles[cell.Style]
				day, _ := style.dated()
				if number, err := strconv.ParseFloat(cell.Value, 64); err == nil && cell.Kind == Number && (day || strings.Contains(style.Format, "yyyy")) {
					cell.Value = strconv.FormatFloat(number+daysBetween, 'f', -1, 64)
				}
				w.add(column, cell)
			}
			d.Sheets[s].put(i, &w)
		}
	}
}

func dayZero(date1904 bool) time.Time {
	if date1904 {
		return time.Date(1904, 1, 1, 0, 0, 0, 0, time.UTC)
	}
	return time.Date(1899, 12, 30, 0, 0, 0, 0, time.UTC)
}

// Show returns a cell as it is shown. A formula with no result stands for itself.
func (f *Formatter) Show(cell Cell) string {
	number, err := strconv.ParseFloat(cell.Value, 64)
	if cell.Kind == Pending {
		return "=" + cell.Formula
	} else if cell.Kind != Number || err != nil {
		return cell.Value
	}
	const lastDay = 2958465
	style := f.document.Styles[cell.Style]
	if day, timed := style.dated(); day && number >= 0 && number <= lastDay {
		seconds := int64(math.Round(number * 86400))
		// Excel counts a 29 February 1900 that never was.
		if number < 60 {
			seconds += 86400
		}
		at := time.Unix(dayZero(false).Unix()+seconds, 0).UTC()
		if !timed {
			return f.date(at)
		}
		return f.date(at) + " " + strings.TrimSuffix(at.Format(time.TimeOnly), ":00")
	}
	if style.Format == "" && style.Builtin == 0 {
		return Exact(cell)
	}
	return cmp.Or(f.format(number, cell.Style), Exact(cell))
}

// Unrounded is Show for a date, and otherwise Exact.
func (f *Formatter) Unrounded(cell Cell) string {
	style := f.document.Styles[cell.Style]
	if day, timed := style.dated(); cell.Kind != Number || day || timed || style.Builtin >= 18 && style.Builtin <= 21 {
		return f.Show(cell)
	}
	return Exact(cell)
}

func (f *Formatter) format(number float64, index int) (text string) {
	if f.scratch == nil {
		f.scratch = excelize.NewFile()
	}
	_ = guarded(func() (err error) { // A format that fails leaves the number as it is.
		id, known := f.styles[index]
		if style := f.document.Styles[index]; !known {
			wanted := &excelize.Style{NumFmt: style.Builtin}
			if style.Format != "" {
				wanted.CustomNumFmt = &style.Format
			}
			id, err = f.scratch.NewStyle(wanted)
			f.styles[index] = id
		}
		if err = errors.Join(err, f.scratch.SetCellFloat("Sheet1", "A1", number, -1, 64), f.scratch.SetCellStyle("Sheet1", "A1", "A1", id)); err == nil {
			text, err = f.scratch.GetCellValue("Sheet1", "A1")
		}
		return err
	})
	return strings.TrimSpace(text)
}

// Exact returns a cell's value with no format. A number has Excel's fifteen digits, beyond which programs differ.
func Exact(cell Cell) string {
	padded := strings.Contains(cell.Value, ".") && strings.HasSuffix(cell.Value, "0")
	if cell.Kind != Number {
		return norm.NFC.String(cell.Value)
	} else if len(cell.Value) < 16 && !strings.ContainsAny(cell.Value, "eE") && !padded {
		return cell.Value
	}
	number, err := strconv.ParseFloat(cell.Value, 64)
	if err != nil {
		return cell.Value
	}
	rounded := strconv.FormatFloat(number, 'G', 15, 64)
	if size := math.Abs(number); size < 1e-9 && size > 0 || size >= 1e21 {
		return rounded
	}
	number, _ = strconv.ParseFloat(rounded, 64)
	return strconv.FormatFloat(number, 'f', -1, 64)
}
