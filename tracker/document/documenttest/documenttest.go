// Package documenttest makes small documents for tests.
package documenttest

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"html"
	"image"
	"image/jpeg"
	"slices"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Workbook has some rows on its Sheet1. A text that starts with "=" is a formula with no stored result, as a script writes it.
func Workbook(t testing.TB, rows [][]any, more ...func(*excelize.File) error) []byte {
	t.Helper()
	book := excelize.NewFile()
	for y, row := range rows {
		for x, value := range row {
			cell, _ := excelize.CoordinatesToCellName(x+1, y+1)
			if text, _ := value.(string); strings.HasPrefix(text, "=") {
				must(t, book.SetCellFormula("Sheet1", cell, text[1:]))
			} else if value != nil {
				must(t, book.SetCellValue("Sheet1", cell, value))
			}
		}
	}
	for _, add := range more {
		must(t, add(book))
	}
	saved, err := book.WriteToBuffer()
	must(t, err)
	return saved.Bytes()
}

// WithChart adds one to a Workbook.
func WithChart(book *excelize.File) error {
	return book.AddChart("Sheet1", "E1", &excelize.Chart{Type: excelize.Col, Series: []excelize.ChartSeries{{Values: "Sheet1!$B$1:$B$3"}}})
}

// Zip packs each name with the content that follows it.
func Zip(t testing.TB, parts ...string) []byte {
	t.Helper()
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for ; len(parts) > 0; parts = parts[2:] {
		part, err := archive.Create(parts[0])
		must(t, err)
		_, err = part.Write([]byte(parts[1]))
		must(t, err)
	}
	must(t, archive.Close())
	return packed.Bytes()
}

// Links returns a part that gives each of some targets an id, from r1. A target is a kind, a space and a path.
func Links(targets ...string) string {
	text := `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">`
	for i, target := range targets {
		kind, path, _ := strings.Cut(target, " ")
		text += fmt.Sprintf(`<Relationship Id="r%d" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/%s" Target="%s"/>`, i+1, kind, path)
	}
	return text + "</Relationships>"
}

// Paragraph is one for the body of a Word file.
func Paragraph(text string) string {
	return "<w:p><w:r><w:t>" + html.EscapeString(text) + "</w:t></w:r></w:p>"
}

// Word returns a Word file with a body.
func Word(t testing.TB, body ...string) []byte {
	return Zip(t, "_rels/.rels", Links("officeDocument word/document.xml"), "word/document.xml",
		`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>`+strings.Join(body, "")+`</w:body></w:document>`)
}

// Slides returns a PowerPoint file with a slide for each text.
func Slides(t testing.TB, texts ...string) []byte {
	const spaces = ` xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main" xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main"` +
		` xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"`
	var parts, targets []string
	var list string
	for i, text := range texts {
		name := fmt.Sprintf("slides/slide%d.xml", i+1)
		targets, list = append(targets, "slide "+name), list+fmt.Sprintf(`<p:sldId id="%d" r:id="r%d"/>`, 256+i, i+1)
		parts = append(parts, "ppt/"+name, `<p:sld`+spaces+`><p:cSld><p:spTree><p:sp><p:txBody><a:p><a:r><a:t>`+html.EscapeString(text)+
			`</a:t></a:r></a:p></p:txBody></p:sp></p:spTree></p:cSld></p:sld>`)
	}
	return Zip(t, append(parts, "_rels/.rels", Links("officeDocument ppt/presentation.xml"), "ppt/_rels/presentation.xml.rels", Links(targets...),
		"ppt/presentation.xml", `<p:presentation`+spaces+`><p:sldIdLst>`+list+`</p:sldIdLst></p:presentation>`)...)
}

// PDF returns one with a page for each text, which must be plain ASCII.
func PDF(texts ...string) []byte {
	objects, kids := []string{"<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"}, ""
	for _, text := range texts {
		drawing := "BT /F 14 Tf 20 100 Td (" + text + ") Tj ET"
		kids += fmt.Sprintf("%d 0 R ", len(objects)+1)
		objects = append(objects,
			fmt.Sprintf("<</Type/Page/Parent 2 0 R/MediaBox[0 0 300 200]/Resources<</Font<</F 3 0 R>>>>/Contents %d 0 R>>", len(objects)+2),
			fmt.Sprintf("<</Length %d>>stream\n%s\nendstream", len(drawing), drawing))
	}
	objects[1] = fmt.Sprintf("<</Type/Pages/Kids[%s]/Count %d>>", kids, len(texts))
	file, table := []byte("%PDF-1.4\n"), "0000000000 65535 f \n"
	for i, object := range objects {
		table += fmt.Sprintf("%010d 00000 n \n", len(file))
		file = fmt.Appendf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(file, "xref\n0 %d\n%strailer<</Size %[1]d/Root 1 0 R>>\nstartxref\n%[3]d\n%%%%EOF\n", len(objects)+1, table, len(file))
}

// ReadsPDF skips a test under the race detector, where the PDF reader takes a minute to compile.
func ReadsPDF(t testing.TB) {
	if racing {
		t.Skip("it runs without the race detector")
	}
}

// Photo returns a JPEG as a camera saves it: lying on its side, with a small copy in its EXIF.
func Photo(t testing.TB, full, small image.Image) []byte {
	var large, rough bytes.Buffer
	must(t, errors.Join(jpeg.Encode(&large, full, &jpeg.Options{Quality: 90}), jpeg.Encode(&rough, small, nil)))
	exif := slices.Concat([]byte("Exif\x00\x00MM\x00\x2a\x00\x00\x00\x08"+
		"\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00\x00\x00\x00\x1a"+
		"\x00\x01\x02\x01\x00\x04\x00\x00\x00\x01\x00\x00\x00\x2c\x00\x00\x00\x00"), rough.Bytes())
	return slices.Concat(binary.BigEndian.AppendUint16([]byte("\xff\xd8\xff\xe1"), uint16(len(exif)+2)), exif, large.Bytes()[2:])
}
