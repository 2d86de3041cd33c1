package apptest_test

import (
	"archive/zip"
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/xuri/excelize/v2"

	"tickmark/agent/agenttest"
	"tickmark/app/apptest"
)

// documents returns a Word file, an Excel file and a picture, which all differ with the price.
func documents(t *testing.T, price string) files {
	t.Helper()
	var word, picture bytes.Buffer
	archive := zip.NewWriter(&word)
	part, _ := archive.Create("word/document.xml")
	_, _ = part.Write([]byte(`<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:p><w:r><w:t>Bread costs ` +
		price + `</w:t></w:r></w:p></w:body></w:document>`))
	_ = archive.Close()
	_ = png.Encode(&picture, image.NewGray(image.Rect(0, 0, 8, len(price))))
	book := excelize.NewFile()
	_ = book.SetCellValue("Sheet1", "B2", price)
	sheet, err := book.WriteToBuffer()
	if err != nil {
		t.Fatal(err)
	}
	return files{"menu.docx": word.String(), "prices.xlsx": sheet.String(), "loaf.png": picture.String()}
}

func TestReceiptsShowParagraphsCellsAndPictures(t *testing.T) {
	s := apptest.NewStory(t, nil)
	s.Put(documents(t, "two euros"))
	fresh := s.NewFolder("Fresh")
	agenttest.WriteFiles(t, fresh, documents(t, "three euros"))
	s.On("Raise", do(shell("cp '"+filepath.ToSlash(fresh)+"'/* .", "Copy the new prices")))
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Raise the prices")
	s.Click("Allow for this job")
	s.See("Claude has finished")
	s.Click("menu.docx")
	s.See("Bread costs two euros", "Bread costs three euros")
	s.Click("prices.xlsx")
	s.See("B2", "two euros", "three euros")
	s.Click("loaf.png")
	s.See("Before", "After")
	s.SeeNo("Before:")
}
