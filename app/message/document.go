package message

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"tickmark/tracker/document"
)

// Why Claude is not shown a file.
var (
	ErrElsewhere = errors.New("this tool reads only the working folder and the person's attachments")
	ErrDenied    = errors.New("the person's rules keep it from you")
	errNoKind    = errors.New("it is not a workbook (.xlsx), a Word or PowerPoint file, a PDF, a picture or a text")
)

// CannotShow tells Claude why.
func CannotShow(cause error) string { return "The file cannot be shown: " + cause.Error() + "." }

// pageSize is in characters. It keeps a page of any script under the size at which Claude Code cuts a tool's answer.
const pageSize = 16_000

// DocumentPage returns one page of a document as text, and the picture that goes with it, if any.
func DocumentPage(d *document.Document, page int) (text string, picture *document.Picture, err error) {
	pages := max(d.Len(), 1)
	switch {
	case d.Trouble != 0:
		return "", nil, d.Trouble
	case d.Kind == document.Unknown:
		return "", nil, errNoKind
	case d.Kind == document.Image && page == 1:
		picture = &d.Blocks[0].Picture
		text = fmt.Sprintf("A picture of %d by %d pixels.", picture.Width, picture.Height)
	case d.Kind == document.Pages && page <= d.Len():
		picture, text = &d.Blocks[page-1].Picture, d.Blocks[page-1].Text()
	case d.Kind != document.Image && d.Kind != document.Pages:
		text, pages = pageOf(linesOf(d), page)
	}
	if page > pages {
		return "", nil, fmt.Errorf("its last page is %d", pages)
	}
	return fmt.Sprintf("Page %d of %d.\n%s", page, pages, text), picture, nil
}

// pageOf cuts between lines where it can.
func pageOf(lines iter.Seq[string], wanted int) (text string, pages int) {
	var page strings.Builder
	used := 0
	pages = 1
	for line := range lines {
		for piece := range slices.Chunk([]rune(line+"\n"), pageSize) {
			if used += len(piece); used > pageSize {
				pages, used = pages+1, len(piece)
			}
			if pages == wanted {
				page.WriteString(string(piece))
			}
		}
	}
	return page.String(), pages
}

var sectionNames = map[document.BlockKind]string{
	document.SpeakerNotes: "Speaker notes", document.Header: "Header", document.Footer: "Footer", document.Footnotes: "Footnotes", document.Comments: "Comments",
}

func linesOf(d *document.Document) iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, sheet := range d.Sheets {
			yield(fmt.Sprintf("Sheet %q: %d rows, %d columns, hidden: %t", sheet.Name, len(sheet.Rows), sheet.Columns, sheet.Hidden))
		}
		for _, part := range d.Parts {
			yield(strings.Join(strings.Fields(fmt.Sprintf("Has a %s: %s %s %s", part.Kind, part.Sheet, part.Cell, part.Name)), " "))
		}
		formatter := document.NewFormatter(d, func(at time.Time) string { return at.Format(time.DateOnly) })
		for _, sheet := range d.Sheets {
			yield(fmt.Sprintf("\n## Sheet %q", sheet.Name))
			for i, row := range sheet.Rows {
				if row != "" {
					yield(rowLine(formatter, i, row))
				}
			}
		}
		for i := range d.Len() {
			yield(blockLine(d.Block(i)))
		}
	}
}

// rowLine gives each number in full, as a format may round it.
func rowLine(formatter *document.Formatter, index int, row document.Row) string {
	var cells []string
	for column, cell := range row.Cells(nil) {
		text := formatter.Unrounded(cell)
		if cell.Kind == document.Pending {
			text += " (no result is stored)"
		} else if cell.Formula != "" {
			text += " (=" + cell.Formula + ")"
		}
		if text != "" {
			cells = append(cells, document.CellName(index, column)+": "+strings.ReplaceAll(text, "\n", `\n`))
		}
	}
	return strings.Join(cells, " | ")
}

func blockLine(block document.Block) string {
	switch text := block.Text(); block.Kind {
	case document.Paragraph, document.Code:
		return text
	case document.Heading:
		return strings.Repeat("#", block.Level) + " " + strings.TrimSpace(block.Marker+" "+text)
	case document.Item:
		return strings.Repeat("  ", min(max(block.Level-1, 0), 9)) + block.Marker + " " + text
	case document.TableRow:
		return "| " + strings.NewReplacer("\t", " | ", "\n", " ").Replace(text) + " |"
	case document.Figure:
		return "[Picture: " + text + "]"
	case document.Chart:
		return "[Chart: " + text + "]"
	case document.Slide:
		return fmt.Sprintf("\n--- Slide %d ---", block.Level)
	}
	return "\n--- " + sectionNames[block.Kind] + " ---"
}
