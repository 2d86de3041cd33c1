package document

import "strings"

// BlockKind says what a Block is.
type BlockKind uint8

// The kinds of block. Those from Slide on start a section, and their Level is its number, if it has one.
const (
	Paragraph BlockKind = iota
	Heading
	Item
	Code
	TableRow
	Figure
	Chart
	// Page is a page of a PDF: its words, and a Picture of it.
	Page
	Slide
	SpeakerNotes
	Header
	Footer
	Footnotes
	Comments
)

// Block is a paragraph, or something else that takes up lines of its own.
type Block struct {
	Kind BlockKind
	// Level is that of a heading or an item, from 1, or the number of a page. Marker is an item's bullet or number.
	Level  int
	Marker string
	// Cells holds its text: one cell, unless it is a row of a table.
	Cells   [][]Span
	Picture Picture
}

// Span is text in one style.
type Span struct {
	Text               string
	Bold, Italic, Link bool
}

// Picture names an image or a page that Draw can draw.
type Picture struct {
	// Part is its place in an Office file, and Page its number in a PDF. With neither, it is the file itself.
	Part string
	Page int
	// Width and Height are in pixels on a page, and Hash changes when it does.
	Width, Height int
	Hash          string
	// Rough asks for the small copy that a camera puts in a photo's first RoughWithin bytes. It may be out of date.
	Rough bool
}

// Section reports whether the block only marks the start of a section.
func (b Block) Section() bool { return b.Kind >= Slide }

// Text returns all of its words, with tabs between cells.
func (b Block) Text() string {
	var text strings.Builder
	for i, cell := range b.Cells {
		if i > 0 {
			text.WriteByte('\t')
		}
		for _, span := range cell {
			text.WriteString(span.Text)
		}
	}
	return text.String()
}

func blockOf(kind BlockKind, text string) Block {
	return Block{Kind: kind, Cells: [][]Span{{{Text: text}}}}
}

// Len returns the number of blocks, or of lines.
func (d *Document) Len() int {
	if d == nil {
		return 0
	}
	return len(d.Blocks) + len(d.Lines)
}

// Block returns a block, or a line as one.
func (d *Document) Block(i int) Block {
	if d.Kind == Text {
		return blockOf(Code, d.Lines[i])
	}
	return d.Blocks[i]
}

// spans gathers text, joining neighbours that look the same.
type spans []Span

func (s *spans) add(span Span) {
	switch last := len(*s) - 1; {
	case span.Text == "":
	case last >= 0 && len((*s)[last].Text) < 4096 && (Span{span.Text, (*s)[last].Bold, (*s)[last].Italic, (*s)[last].Link}) == span:
		(*s)[last].Text += span.Text
	default:
		*s = append(*s, span)
	}
}
