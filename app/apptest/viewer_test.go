package apptest_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"tickmark/app/apptest"
	"tickmark/tracker/document/documenttest"
)

// replacing returns a story in which Claude has put other versions in the place of some files.
func replacing(t *testing.T, before, after files) *apptest.Story {
	s, commands := apptest.NewStory(t, nil), []string{}
	for name, content := range after {
		before[".new/"+name], commands = content, append(commands, fmt.Sprintf("cp '.new/%s' '%[1]s'", name))
	}
	return doing(s, before, strings.Join(commands, "; "))
}

func doing(s *apptest.Story, before files, command string) *apptest.Story {
	s.Put(before)
	s.On("Update", do(create("Update the files", "Updating")), do(start("1")), do(shell(command, "Update them")), do(finish("1")))
	s.Open()
	s.ChooseFolder(s.Folder)
	s.Start("Update the prices")
	s.See("1 of 1 task done", "Claude has finished")
	return s
}

func picture(height int) string {
	var file bytes.Buffer
	_ = png.Encode(&file, image.NewGray(image.Rect(0, 0, 80, height)))
	return file.String()
}

func TestAWorkbookIsCheckedAndBroughtBackInTheViewer(t *testing.T) {
	book := func(price float64) string {
		return string(documenttest.Workbook(t, [][]any{{"Bread", price}, {"Buns", 2}, {"Total", "=SUM(B1:B2)"}}))
	}
	before := files{"prices.xlsx": book(1.25)}
	s := replacing(t, before, files{"prices.xlsx": book(1.75)})
	s.See("1 file opens")
	s.Click("prices.xlsx")
	s.See("1 cell changed", "1.25", "1.75", "3.75")
	s.Click("After")
	s.SeeNo("1.25")
	s.Click("3.75")
	s.See("=SUM(B1:B2)", "worked out by Tickmark")
	s.Click("Before")
	s.See("3.25")
	s.Click("Bring back the earlier one…")
	s.Click("Bring it back")
	s.See("You took this change back.")
	s.Holds(before)
	s.Press(fyne.KeyEscape)
	s.See("Ask for a change")
}

func TestALargeTableGoesOnFromItsFirstRowsToItsChanges(t *testing.T) {
	table := "Item,Price\n" + strings.Repeat("Sourdough with seeds,3.50\n", 50_000)
	s := replacing(t, files{"sales.csv": table + "Buns,1.25\n"}, files{"sales.csv": table + "Buns,1.75\n"})
	s.Click("sales.csv")
	s.See("1 cell changed", "1.25", "1.75")
	s.SeeNo("These are the first rows.")
}

func TestParagraphsPagesAndPicturesShowWhatChanged(t *testing.T) {
	documenttest.ReadsPDF(t)
	all := func(price string) files {
		return files{
			"menu.docx": string(documenttest.Word(t, documenttest.Paragraph("Bread costs "+price+" euros"))),
			"menu.pdf":  string(documenttest.PDF("Cover", "Buns cost "+price+" euros")), "loaf.png": picture(10 * len(price)),
		}
	}
	s := replacing(t, all("two"), all("three"))
	s.Click("menu.docx")
	s.See("1 paragraph changed", "Bread costs", "two", "three")
	s.Click("menu.pdf")
	s.See("1 page changed", "Page 2", "Buns cost")
	s.Click("loaf.png")
	s.See("1 picture changed", "Before", "After")
}

func TestAFindingCanBeSeenAndHandedToClaude(t *testing.T) {
	s := replacing(t, files{}, files{"sums.xlsx": string(documenttest.Workbook(t, [][]any{{"Share", "=1/0"}}))})
	s.See("1 formula shows an error", "sums.xlsx, sheet “Sheet1”, cell B1")
	s.Click("Show me")
	s.See("B1", "=1/0")
	s.Press(fyne.KeyEscape)
	s.Click("Ask Claude to fix it")
	s.Hears("cell B1, shows #DIV/0!")
}

func TestSortedPhotosAreOneCardAndADuplicateNamesItsTwin(t *testing.T) {
	photos := files{"copy.png": picture(1)}
	for n := 1; n <= 8; n++ {
		photos[fmt.Sprintf("IMG_%d.png", n)] = picture(n)
	}
	s := doing(apptest.NewStory(t, nil), photos, "mkdir May && mv IMG_* May/ && rm copy.png")
	s.Click("9 photos")
	s.See("Deleted 1 photo", "May 8 photos", "IMG_8.png")
	s.Click("May")
	s.SeeNo("IMG_8.png")
	s.Click("copy.png")
	s.See("This is an exact duplicate of May/IMG_1.png, which is kept.")
}
