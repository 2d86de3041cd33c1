package document

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"io/fs"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/klauspost/compress/zip"
	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"tickmark/tracker/document/documenttest"
)

// shown returns each row of the first sheet, or each block, as the viewer has it.
func shown(d *Document) (lines []string) {
	for i := range d.Len() {
		lines = append(lines, d.Block(i).Text())
	}
	formatter := NewFormatter(d, func(at time.Time) string { return at.Format(time.DateOnly) })
	for _, sheet := range d.Sheets[:min(len(d.Sheets), 1)] {
		for _, row := range sheet.Rows {
			var cells []string
			for _, cell := range row.Cells(nil) {
				cells = append(cells, formatter.Show(cell))
			}
			lines = append(lines, strings.Join(cells, "\t"))
		}
	}
	return lines
}

func reads(t *testing.T, name string, data []byte, want ...string) {
	t.Helper()
	if d := Read(File{Name: name, Data: data}); d.Trouble != 0 || !reflect.DeepEqual(shown(d), want) {
		t.Errorf("%s: got %q and trouble %d, want %q", name, shown(d), d.Trouble, want)
	}
}

func TestOnlyTheFirstRowsAreReadIfThoseAreWanted(t *testing.T) {
	rows := [][]any{{"Total", "=SUM(B2:B5000)"}}
	for n := range 5000 {
		rows = append(rows, []any{"Bread", n})
	}
	for name, c := range map[string]struct {
		data []byte
		want []string
	}{
		"long.xlsx":  {documenttest.Workbook(t, rows), []string{"Total\t=SUM(B2:B5000)", "Bread\t0", "Bread\t1"}},
		"short.xlsx": {documenttest.Workbook(t, rows[1:3]), []string{"Bread\t0", "Bread\t1"}},
		"long.csv":   {[]byte("a;b\n1;2\n3;4\n5;6\n"), []string{"a\tb", "1\t2", "3\t4"}},
	} {
		if got := shown(Read(File{Name: name, Data: c.data, FirstRows: 3})); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestAComputedTextThatLooksLikeANumberStaysAsItIs(t *testing.T) {
	reads(t, "a.xlsx", documenttest.Workbook(t, [][]any{{"007", `=IF(1>0,"007","")`, "=0-1/4"}}), "007\t007\t-0.25")
}

func TestAListBeginsWhereItIsToldTo(t *testing.T) {
	var root node
	if err := xml.Unmarshal([]byte(`<numbering>
		<abstractNum abstractNumId="1"><lvl><start val="1"/><lvlText val="%1."/></lvl></abstractNum>
		<num numId="2"><abstractNumId val="1"/><lvlOverride ilvl="0"><startOverride val="5"/></lvlOverride></num>
		<num numId="3"><abstractNumId val="1"/></num></numbering>`), &root); err != nil {
		t.Fatal(err)
	}
	lists := readNumbering(&root)
	if got := lists.next("2", 0) + lists.next("2", 0) + lists.next("3", 0); got != "5.6.1." {
		t.Errorf("the items are numbered %q", got)
	}
}

func TestFormulasAreComputedAndFormatted(t *testing.T) {
	reads(t, "a.xlsx", documenttest.Workbook(t, [][]any{
		{"Meals", 1200.5, "=B1/B4"}, {"Hotel", 300}, {"Meals", 99.5}, {"=A1&\"!\"", "=SUM(B1:B3)", `=SUMIF(A1:A3,"Meals",B1:B3)`}, {"=B1/0", 46085},
	}, func(book *excelize.File) error {
		for cell, style := range map[string]*excelize.Style{"B1": {CustomNumFmt: new(`"£"#,##0.00`)}, "C1": {NumFmt: 9}, "B5": {NumFmt: 14}} {
			id, _ := book.NewStyle(style)
			_ = book.SetCellStyle("Sheet1", cell, cell, id)
		}
		return nil
	}), "Meals\t£1,200.50\t75%", "Hotel\t300", "Meals\t99.5", "Meals!\t1600\t1300", "#DIV/0!\t2026-03-04")
}

func TestAFormulaThatCannotBeComputedIsNoError(t *testing.T) {
	d := Read(File{Name: "a.xlsx", Data: documenttest.Workbook(t, [][]any{{`=WEBSERVICE("http://example.test")`, "=_xlfn.LAMBDA(x,x)(1)", "=A1+1"}})})
	for i, cell := range d.Sheets[0].Rows[0].Cells(nil) {
		if cell.Kind != Pending {
			t.Errorf("column %d: %+v", i, cell)
		}
	}
}

func TestTextIsReadInTheEncodingThatItWasSavedIn(t *testing.T) {
	for _, c := range []struct {
		as   encoding.Encoding
		text string
	}{
		{unicode.UTF8, "Müller 山田"}, {unicode.UTF8BOM, "Müller"}, {unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "Müller 山田"},
		{charmap.Windows1252, "Müller paid 5 € for the crème brûlée"}, {japanese.ShiftJIS, "山田さんの経費を精算しました"},
		{japanese.ShiftJIS, "①山田さんの経費を精算しました"}, {charmap.Windows1251, "Расходы за декабрь оплачены"},
	} {
		saved, err := c.as.NewEncoder().Bytes([]byte("Name\r\n" + c.text + "\r\n"))
		if err != nil {
			t.Fatal(err)
		}
		reads(t, "a.txt", saved, "Name", c.text)
		reads(t, "a.csv", saved, "Name", c.text)
	}
}

func TestTablesOfTextAsPeopleSaveThem(t *testing.T) {
	for _, saved := range []string{"a,b\n007,\"x, y\"\n", "a;b\r\n007;x, y", "a\tb\r007\tx, y\r", "sep=;\na;b\n007;x, y\n"} {
		reads(t, "A.CSV", []byte(saved), "a\tb", "007\tx, y")
	}
}

func TestDocumentsGiveTheirWords(t *testing.T) {
	p := documenttest.Paragraph
	reads(t, "a.docx", documenttest.Word(t, p("Fish & chips"), "<w:tbl><w:tr><w:tc>"+p("Cod")+"</w:tc><w:tc>"+p("9")+"</w:tc></w:tr></w:tbl>",
		"<w:p><w:del><w:r><w:delText>old</w:delText></w:r></w:del><w:ins><w:r><w:t>new</w:t></w:r></w:ins></w:p>"), "Fish & chips", "Cod\t9", "new")
	reads(t, "a.md", []byte("# Menu\n\n- **Cod**\n\n| a | b |\n|---|---|\n| 1 | 2 |\n"), "Menu", "Cod", "a\tb", "1\t2")
	reads(t, "a.pptx", documenttest.Slides(t, "One", "Two"), "", "One", "", "Two")
}

func TestAPageOfAPDFIsReadAndDrawn(t *testing.T) {
	documenttest.ReadsPDF(t)
	t.Chdir(t.TempDir())
	file := File{Name: "a.pdf", Data: documenttest.PDF("One", "Two")}
	reads(t, file.Name, file.Data, "One", "Two")
	page, err := Draw(file, Picture{Page: 2}, 600)
	if err != nil || page.Rect.Size() != image.Pt(600, 400) || !bytes.Contains(page.Pix, []byte{0, 0, 0, 255}) {
		t.Errorf("no ink on a page of the right size: %v", err)
	}
	if left, _ := os.ReadDir("."); len(left) > 0 {
		t.Errorf("with no cache named, the working folder gained %v", left)
	}
}

func TestAPhotoIsUprightWhateverItsName(t *testing.T) {
	lying := image.NewGray(image.Rect(0, 0, 64, 32))
	for i := range lying.Pix {
		lying.Pix[i] = uint8(255 * (i % 64 / 32))
	}
	// Its Exif says to turn it to the right, which puts the dark half on top.
	photo := File{Name: "IMG_1.HEIC", Data: documenttest.Photo(t, lying, lying.SubImage(image.Rect(0, 0, 64, 16)))}
	for rough, want := range map[bool]image.Point{false: {32, 64}, true: {16, 64}} {
		drawn, err := Draw(photo, Picture{Rough: rough}, 64)
		if err != nil {
			t.Fatal(err)
		}
		if top := color.GrayModel.Convert(drawn.At(8, 8)).(color.Gray).Y; drawn.Rect.Size() != want || top > 50 {
			t.Errorf("%v, with %d on top", drawn.Rect, top)
		}
	}
}

// FuzzOfficeParts changes the XML inside a file, which a change to its zipped bytes hardly reaches.
func FuzzOfficeParts(f *testing.F) {
	endings := []string{".xlsx", ".docx", ".pptx"}
	var files [][]string
	for i, data := range [][]byte{
		documenttest.Workbook(f, [][]any{{"a", 1, "=B1*2"}}, documenttest.WithChart), documenttest.Word(f, documenttest.Paragraph("a")), documenttest.Slides(f, "a"),
	} {
		archive, _ := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		files = append(files, nil)
		for n, part := range archive.File {
			text, _ := fs.ReadFile(archive, part.Name)
			files[i] = append(files[i], part.Name, string(text))
			f.Add(uint8(i), uint8(n), string(text))
		}
	}
	f.Fuzz(func(t *testing.T, kind, part uint8, text string) {
		parts := slices.Clone(files[kind%3])
		parts[(2*int(part)+1)%len(parts)] = text
		if d := Read(File{Name: "a" + endings[kind%3], Data: documenttest.Zip(t, parts...)}); len(shown(d)) > 0 && d.Trouble != 0 {
			t.Errorf("trouble %d, and yet %q", d.Trouble, shown(d))
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(".xlsx", documenttest.Workbook(f, [][]any{{"a", 1, "=B1*2"}}, documenttest.WithChart))
	f.Add(".docx", documenttest.Word(f, documenttest.Paragraph("a")))
	f.Add(".pptx", documenttest.Slides(f, "a"))
	f.Add(".csv", []byte("a;\"b\n"))
	f.Add(".md", []byte("> - a\n\n| b |\n|-|\n"))
	f.Fuzz(func(t *testing.T, ending string, data []byte) {
		// What is damaged must give nothing, and what is not must be fit to show.
		if d := Read(File{Name: "a" + ending, Data: data}); len(shown(d)) > 0 && d.Trouble != 0 {
			t.Errorf("trouble %d, and yet %q", d.Trouble, shown(d))
		}
	})
}
