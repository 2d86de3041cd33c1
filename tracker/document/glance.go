package document

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Glance is the little that a card says of a file.
type Glance struct {
	Kind    Kind
	Trouble ReadError
	// Parts counts its sheets, pages or slides, and Length its rows, words or lines.
	Parts, Length int
	Width, Height int
	// Picture is nil where there is nothing to show.
	Picture *image.RGBA
}

// GlanceAt reads a file for its card.
func GlanceAt(file File) Glance {
	const side = 480
	d := Read(file)
	g := Glance{Kind: d.Kind, Trouble: d.Trouble, Parts: len(d.Sheets), Length: len(d.Lines)}
	for _, sheet := range d.Sheets {
		g.Length += sheet.Filled()
	}
	for _, block := range d.Blocks {
		if block.Kind == Slide || block.Kind == Page {
			g.Parts++
		} else if block.Kind != Figure {
			g.Length += countWords(block.Text())
		}
	}
	switch {
	case d.Trouble != 0 || d.Kind == Unknown:
	case d.Kind == Image || d.Kind == Pages && g.Parts > 0:
		first := d.Blocks[0].Picture
		g.Picture, _ = Draw(file, first, side) // The card does without.
		g.Width, g.Height = first.Width, first.Height
	default:
		g.Picture = d.sketch()
	}
	return g
}

func countWords(text string) (count int) {
	for state := -1; text != ""; {
		var word string
		if word, text, state = uniseg.FirstWordInString(text, state); IsWord(word) {
			count++
		}
	}
	return count
}

// sketch draws the start of a document too small to read: a bar for each piece of text, as long as that is.
func (d *Document) sketch() *image.RGBA {
	const width, height, margin, line = 340, 240, 18, 20
	paper := image.NewRGBA(image.Rect(0, 0, width, height))
	bar := func(x, y, w, h int, argb uint32) {
		ink := image.NewUniform(color.NRGBA{uint8(argb >> 16), uint8(argb >> 8), uint8(argb), 0xff})
		draw.Draw(paper, image.Rect(x, y, x+w, y+h), ink, image.Point{}, draw.Src)
	}
	bar(0, 0, width, height, 0xffffff)
	const faint, grey, dark = 0xeeeeea, 0xb9bcb9, 0x404644
	cells := func(y, count int, each func(i int) (text string, fill, ink uint32)) {
		pitch := (width - 2*margin) / max(count, 1)
		for i := range count {
			text, fill, ink := each(i)
			bar(margin+i*pitch, y, pitch-3, line-3, cmp.Or(fill, faint))
			bar(margin+i*pitch+5, y+6, min(pitch-13, 4*len(text)), 5, ink)
		}
	}
	y := margin
	for i := 0; d.Kind == Workbook && i < len(d.Sheets[0].Rows) && y < height; i, y = i+1, y+line {
		row := d.Sheets[0].Rows[i].Cells(nil)
		cells(y, min(d.Sheets[0].Columns, 6), func(column int) (string, uint32, uint32) {
			cell := At(row, column)
			return cmp.Or(cell.Value, cell.Formula), d.Styles[cell.Style].Fill, grey
		})
	}
	for i := 0; i < d.Len() && y < height; i++ {
		switch block, room := d.Block(i), width-2*margin; block.Kind {
		case TableRow:
			cells(y, min(len(block.Cells), 6), func(column int) (string, uint32, uint32) {
				return Block{Cells: block.Cells[column : column+1]}.Text(), 0, grey
			})
			y += line
		case Heading:
			bar(margin, y, min(room, 7*len(block.Text())), 12, dark)
			y += line + 4
		case Figure, Chart:
			bar(margin, y, room/2, 3*line-6, faint)
			y += 3 * line
		default:
			for length := 4 * len(block.Text()); length > 0 && y < height; length, y = length-room, y+line-4 {
				bar(margin, y, min(room, length), 6, grey)
			}
		}
	}
	return paper
}

// IsWord reports whether a piece of a text is more than spaces and marks.
func IsWord(piece string) bool {
	return strings.ContainsFunc(piece, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}
