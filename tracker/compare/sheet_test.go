package compare

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func xlsx(t testing.TB, fill func(*excelize.File)) []byte {
	t.Helper()
	f := excelize.NewFile()
	fill(f)
	buf, err := f.WriteToBuffer()
	must(t, err)
	return buf.Bytes()
}

// withRows gives a workbook whose one sheet holds the given XML, as another program might write it.
func withRows(t testing.TB, rows string) []byte {
	t.Helper()
	all, err := parts(xlsx(t, func(*excelize.File) {}))
	must(t, err)
	files := map[string]string{}
	for _, part := range all {
		r, err := part.Open()
		must(t, err)
		content, err := io.ReadAll(r)
		must(t, err)
		files[part.Name] = string(content)
	}
	files["xl/worksheets/sheet1.xml"] = `<worksheet xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheetData>` +
		rows + "</sheetData></worksheet>"
	return zipped(t, files)
}

func TestChangedCells(t *testing.T) {
	book := func(loaves int, formula, note, extra string) []byte {
		return xlsx(t, func(f *excelize.File) {
			must(t, f.SetCellValue("Sheet1", "A4", "Rye"))
			must(t, f.SetCellValue("Sheet1", "B4", loaves))
			must(t, f.SetCellFormula("Sheet1", "C9", formula))
			for _, name := range []string{"Untouched", extra} {
				_, err := f.NewSheet(name)
				must(t, err)
			}
			must(t, f.SetCellValue("Untouched", "A1", 1))
			must(t, f.SetCellValue(extra, "A1", note))
		})
	}
	expect(t, compared(t, "a.xlsx", book(12, "B4*2", "two\nlines", "Old"), book(15, "B4*3", "", "New")), Sheet,
		"#Sheet1", "-B4: 12", "+B4: 15", "-C9: =B4*2", "+C9: =B4*3", "#New", "#Old", "-A1: two lines")
	expect(t, compared(t, "a.xlsx", nil, withRows(t, "<row><c><v>1</v></c></row>")), Sheet, "#Sheet1", "+A1: 1")
}

func TestCellsShowAsFormattedUnlessThatHidesTheChange(t *testing.T) {
	book := func(day int, amount float64) []byte {
		return xlsx(t, func(f *excelize.File) {
			for name, format := range map[string]string{"A1": "yyyy-mm-dd", "B1": "0"} {
				style, err := f.NewStyle(&excelize.Style{CustomNumFmt: &format})
				must(t, err)
				must(t, f.SetCellStyle("Sheet1", name, name, style))
			}
			must(t, f.SetSheetRow("Sheet1", "A1", &[]any{day, amount}))
		})
	}
	expect(t, compared(t, "a.xlsx", book(46023, 12.25), book(46024, 12.125)), Sheet,
		"#Sheet1", "-A1: 2026-01-01", "+A1: 2026-01-02", "-B1: 12.25", "+B1: 12.125")
}

func TestSavingThroughAScriptChangesNoCell(t *testing.T) {
	excel := withRows(t, `<row r="1"><c r="A1"><v>0.10000000000000001</v></c><c r="B1"><f t="shared" ref="B1:C1" si="0">A1*2</f><v>0.2</v></c>`+
		`<c r="C1"><f t="shared" si="0"/><v>0.4</v></c></row>`)
	script := withRows(t, `<row r="1"><c r="A1"><v>0.1</v></c><c r="B1"><f>A1*2</f><v/></c><c r="C1"><f>B1*2</f><v/></c></row>`)
	r := compared(t, "a.xlsx", excel, script)
	if expect(t, r, Sheet); !r.FormatOnly {
		t.Error("it looks like no change")
	}
	expect(t, compared(t, "a.xlsx", excel, nil), Sheet, "#Sheet1", "-A1: 0.1", "-B1: =A1*2 (0.2)", "-C1: =B1*2 (0.4)")
}

func TestASparseOrTornSheetGivesSizes(t *testing.T) {
	var far strings.Builder
	for row := 1; row < 1000; row++ {
		fmt.Fprintf(&far, `<row r="%d"><c r="XFD%[1]d"/></row>`, row)
	}
	expectSizes(t, compared(t, "a.xlsx", nil, withRows(t, far.String())), true)
	expectSizes(t, compared(t, "a.xlsx", nil, withRows(t, "<row><c><v>1</v></c><")), false)
}

func BenchmarkSheet(b *testing.B) {
	for _, rows := range []int{1000, 10_000} {
		book := func(first int) []byte {
			return xlsx(b, func(f *excelize.File) {
				for row := 1; row <= rows; row++ {
					must(b, f.SetSheetRow("Sheet1", place{1, row}.name(), &[]any{max(first, row), "Rye", 3, 4, 5, 6, 7, 8, 9}))
					must(b, f.SetCellFormula("Sheet1", place{10, row}.name(), fmt.Sprintf("A%d*2", row)))
				}
			})
		}
		x, y := book(1), book(50)
		b.Run(fmt.Sprintf("%d-cells", rows*10), func(b *testing.B) {
			for b.Loop() {
				compared(b, "a.xlsx", x, y)
			}
		})
	}
}
