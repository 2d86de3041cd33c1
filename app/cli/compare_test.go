package cli_test

import (
	"bytes"
	"errors"
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"tickmark/tracker/document/documenttest"
)

func compared(t *testing.T, data, before, after string) string {
	t.Helper()
	r := run(data, data, "compare", before, after)
	if r.code != 0 {
		t.Fatalf("exit %d: %s", r.code, r.err)
	}
	return strings.TrimSpace(r.out)
}

func TestFilesThatOfficeProgramsSavedAreCompared(t *testing.T) {
	for name, want := range map[string]string{
		"long-paragraph.docx":         "Rent is due within [-30-]{+90+} days.",
		"picture-deleted.docx":        "1 picture removed\n",
		"chart-and-note-deleted.xlsx": "note “Not paid yet” removed · chart removed\n",
		"row-inserted.xlsx":           "1 row added\nSheet: row 2 added: New item | 7 | 1.5",
		"dates.xlsx":                  "A1: was 1 Aug 1947, now 1 Aug 2047\nSheet A2: was 4 Mar 2026, now 5 Mar 2026",
		"windows-1252.csv":            "A2: was Müller, now Möller\nB2: was 5 €, now 5 £",
		"shift-jis.csv":               "A2: was 山田, now 佐藤",
	} {
		before, after := filepath.Join("testdata", "compare", "before", name), filepath.Join("testdata", "compare", "after", name)
		if got := compared(t, t.TempDir(), before, after); !strings.Contains(got, want) {
			t.Errorf("%s:\n%s", name, got)
		}
		if got := compared(t, t.TempDir(), after, after); got != "Nothing in it changed." {
			t.Errorf("%s with itself:\n%s", name, got)
		}
	}
}

func TestEachKindIsComparedInItsOwnTerms(t *testing.T) {
	documenttest.ReadsPDF(t)
	book := func(rows ...[]any) []byte { return documenttest.Workbook(t, rows) }
	prices := [][]any{{"Item", "Price"}, {"Bread", 0.3}, {"Buns", 2}, {"Sum", "=SUM(B2:B3)"}}
	with := func(more func(*excelize.File) error) []byte { return documenttest.Workbook(t, prices, more) }
	photo := func(width int) []byte {
		var file bytes.Buffer
		_ = jpeg.Encode(&file, image.NewGray(image.Rect(0, 0, width, 8)), nil)
		return file.Bytes()
	}
	dated := func(from1904 bool, day int) func(*excelize.File) error {
		return func(f *excelize.File) error {
			style, err := f.NewStyle(&excelize.Style{NumFmt: 14})
			return errors.Join(err, f.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &from1904}), f.SetCellValue("Sheet1", "C2", day), f.SetCellStyle("Sheet1", "C2", "C2", style))
		}
	}
	deck := func(targets ...string) []byte {
		return documenttest.Zip(t, "_rels/.rels", documenttest.Links("officeDocument ppt/presentation.xml"),
			"ppt/presentation.xml", "<presentation/>", "ppt/_rels/presentation.xml.rels", documenttest.Links(targets...))
	}
	locked, err := excelize.Encrypt(book(prices...), &excelize.Options{Password: "flour"})
	if err != nil {
		t.Fatal(err)
	}
	data := t.TempDir()
	for _, c := range []struct {
		name          string
		before, after []byte
		want          string
	}{
		{"last digits.xlsx", book(prices...), book(prices[0], []any{"Bread", 0.30000000000000004}, prices[2], prices[3]), "The words and values are the same."},
		{"result.xlsx", book(prices...), book(prices[0], prices[1], []any{"Buns", 3}, prices[3]), "Sheet1 B3: was 2, now 3\nSheet1 B4: was 2.3, now 3.3"},
		{"range grows.xlsx", book(prices...), book(prices[0], prices[1], []any{"Rye", 0}, prices[2], []any{"Sum", "=SUM(B2:B4)"}), "1 row added\n"},
		{"number as text.xlsx", book(prices[2]), book([]any{"Buns", "2"}), "was 2, now the text “2”"},
		{"renamed.xlsx", book(prices...), with(func(f *excelize.File) error { return f.SetSheetName("Sheet1", "May") }), "sheet “Sheet1” renamed to “May”"},
		{"bold.xlsx", book(prices...), with(func(f *excelize.File) error {
			bold, _ := f.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
			return f.SetCellStyle("Sheet1", "A1", "B1", bold)
		}), "Only the formatting changed."},
		{"locked.xlsx", book(prices...), locked, "After: This file is locked with a password."},
		{"cut short.xlsx", book(prices...), book(prices...)[:900], "After: This file is damaged"},
		{"emptied.docx", documenttest.Word(t), nil, "After: This file is empty."},
		{"semicolons.csv", []byte("Item;Price\nBread;1,50\n"), []byte("Item;Price\r\nBread;1,80\r\n"), "B2: was 1,50, now 1,80"},
		{"emoji.csv", []byte("Leve,García\n"), []byte("Leve 👩‍🎨 ✅,Garci\u0301a\n"), "1 cell changed\n"},
		{"padded.csv", []byte("a,b\n"), []byte("a\x00,b\n"), "A1: was a, now a␀"},
		{"reversed.csv", []byte("a,b,c,d\n1,2,3,4\n"), []byte("d,c,b,a\n4,3,2,1\n"), "3 columns moved\n"},
		{"program.bin", []byte("\x7fELF\x02\x01"), []byte("\x7fELF\x01\x01"), "Tickmark cannot show this kind of file."},
		{"from 1904.xlsx", with(dated(false, 46085)), with(dated(true, 44623)), "The words and values are the same."},
		{"talk.pptx", documenttest.Slides(t, "Welcome", "Sales rose by 3%"), documenttest.Slides(t, "Welcome", "Sales rose by 8%"), "1 slide changed\nSlide 2: Sales rose by [-3-]{+8+}%"},
		{"lease.pdf", documenttest.PDF("The lease", "Due in 30 days"), documenttest.PDF("The lease", "Due in 90 days"), "1 page changed\nPage 2 changed: Due in [-30-]{+90+} days"},
		{"notes.md", []byte("# Plan\n\nBake *rye* on Monday.\n"), []byte("# Plan\n\nBake *rye* on Friday.\n"), "Bake rye on [-Monday-]{+Friday+}."},
		{"other column.md", []byte("| Yes | No |\n|-|-|\n| X | |\n"), []byte("| Yes | No |\n|-|-|\n| | X |\n"), "[-X-]"},
		{"bold in a link.md", []byte("[Our new menu](https://example.test)\n"), []byte("[Our **new** menu](https://example.test)\n"), "Only the formatting changed."},
		{"macros.pptm", deck("vbaProject vbaProject.bin"), deck(), "macros removed"},
		{"utf-16.txt", []byte("café\n"), []byte("\xff\xfec\x00a\x00f\x00\xe9\x00\r\x00\n\x00"), "Only the line ends or the encoding changed."},
		{"escape.txt", []byte("one two\n"), []byte("one two \x1b[2J\n"), "line 1: one two"},
		{"really a jpeg.HEIC", photo(8), photo(16), "1 picture changed"},
	} {
		before, after := filepath.Join(t.TempDir(), c.name), filepath.Join(t.TempDir(), c.name)
		if os.WriteFile(before, c.before, 0o600) != nil || os.WriteFile(after, c.after, 0o600) != nil {
			t.Fatal("cannot write", c.name)
		}
		if got := compared(t, data, before, after); !strings.Contains(got, c.want) || strings.Contains(got, "\x1b") {
			t.Errorf("%s:\n%s\nwant %s", c.name, got, c.want)
		}
	}
}
