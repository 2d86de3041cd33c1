package compare

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t testing.TB, files map[string]string) []byte {
	t.Helper()
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	for name, content := range files {
		w, err := archive.Create(name)
		must(t, err)
		_, err = io.WriteString(w, content)
		must(t, err)
	}
	must(t, archive.Close())
	return buf.Bytes()
}

func para(text string) string { return "<w:p><w:r><w:t>" + text + "</w:t></w:r></w:p>" }

func docx(t testing.TB, body, footer string) []byte {
	t.Helper()
	const space = ` xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">`
	return zipped(t, map[string]string{
		"word/document.xml": `<?xml version="1.0" encoding="UTF-8"?><w:document` + space + "<w:body>" + body + "</w:body></w:document>",
		"word/footer1.xml":  "<w:ftr" + space + footer + "</w:ftr>",
	})
}

func TestChangedParagraphsAndTableRows(t *testing.T) {
	table := func(price string) string {
		return "<w:tbl><w:tr><w:tc>" + para("Rye") + para("loaf") + "</w:tc><w:tc>" + para(price) + "</w:tc></w:tr></w:tbl>"
	}
	tracked := `<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>Open</w:t><w:tab/></w:r>` +
		`<w:del><w:r><w:delText>daily</w:delText></w:r></w:del><w:ins><w:r><w:t>Sundays</w:t></w:r></w:ins></w:p>`
	r := compared(t, "Menu.docx",
		docx(t, para("Bread &amp; cakes")+para("Open daily")+table("4"), para("2025")),
		docx(t, para("Bread &amp; cakes")+"<w:p/>"+tracked+table("5"), para("2026")))
	expect(t, r, Document, " Bread & cakes", "-Open daily", "-Rye loaf | 4", "-2025", "+Open\tSundays", "+Rye loaf | 5", "+2026")
}

func TestAChangeOfStyleAloneIsSeen(t *testing.T) {
	bold := "<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>R</w:t></w:r><w:r><w:t>ye</w:t></w:r></w:p>"
	r := compared(t, "a.docx", docx(t, para("Rye"), ""), docx(t, bold, ""))
	if expect(t, r, Document); !r.FormatOnly {
		t.Error("it looks like no change")
	}
}

func TestDamagedDocuments(t *testing.T) {
	for _, data := range [][]byte{
		zipped(t, map[string]string{"other.xml": "<a/>"}),
		zipped(t, map[string]string{"word/document.xml": "<w:document>" + para("cut")}),
		docx(t, strings.Repeat("<a>", 1000)+strings.Repeat("</a>", 1000), ""),
	} {
		expectSizes(t, compared(t, "a.docx", nil, data), false)
	}
}

func TestTheUnpackedSizeIsLimited(t *testing.T) {
	var buf bytes.Buffer
	archive := zip.NewWriter(&buf)
	_, err := archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: MaxUnpacked + 1})
	must(t, err)
	must(t, archive.Close())
	expectSizes(t, compared(t, "a.docx", nil, buf.Bytes()), true)
	expectSizes(t, compared(t, "a.xlsx", nil, buf.Bytes()), true)
}

func BenchmarkDocument(b *testing.B) {
	for _, n := range []int{2000, 20_000} {
		var body strings.Builder
		for i := range n {
			body.WriteString(para(strings.Repeat("Some words of a paragraph. ", 8) + strconv.Itoa(i)))
		}
		x, y := docx(b, body.String(), ""), docx(b, strings.ReplaceAll(body.String(), "00<", "00!<"), "")
		b.Run(fmt.Sprintf("%d-paragraphs", n), func(b *testing.B) {
			for b.Loop() {
				compared(b, "a.docx", x, y)
			}
		})
	}
}
