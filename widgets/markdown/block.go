// Package markdown reads GitHub-flavoured markdown that nobody has vouched for.
//
// Nothing in a document is fetched or run. HTML stays as it was written, an image is a link, and a link can only
// lead to a web page or a file. Work is bounded: what is too long is read in part.
package markdown

// Document is a parsed text.
type Document struct {
	Blocks []Block
	// Partial reports that the text goes on after the last block.
	Partial bool
}

// Block is a Paragraph, Heading, List, Quote, Rule, Table or Code.
type Block interface{ block() }

// Style is a set of the ways in which a span is emphasised.
type Style uint8

// The styles combine freely.
const (
	Bold Style = 1 << iota
	Italic
	Mono
	Struck
	// Aside marks text that we added: the address that a link's label hides.
	Aside
)

// Span is a stretch of text in one style. It may hold line breaks.
type Span struct {
	Text  string
	Style Style
	// Link is empty, an http or https address with a host, or the path of a file.
	Link string
}

// Paragraph is running text.
type Paragraph struct{ Spans []Span }

// Heading has a level from 1 to 6.
type Heading struct {
	Level int
	Spans []Span
}

// List is a bulleted list, or a numbered one that counts from Start.
type List struct {
	Numbered bool
	Start    int
	Items    []Item
}

// Item is one entry of a list. A task has a box, which is ticked if it is done.
type Item struct {
	Task, Done bool
	Blocks     []Block
}

// Quote holds quoted blocks.
type Quote struct{ Blocks []Block }

// Rule is a dividing line.
type Rule struct{}

// Table holds its header as the first row. Every row has one cell for each column.
type Table struct {
	// Align is the share of a column's spare width that goes before the text: 0, 0.5 or 1.
	Align []float32
	Rows  [][][]Span
}

// Code is a block of text to be shown exactly as written.
type Code struct{ Language, Text string }

func (Paragraph) block() {}
func (Heading) block()   {}
func (List) block()      {}
func (Quote) block()     {}
func (Rule) block()      {}
func (Table) block()     {}
func (Code) block()      {}
