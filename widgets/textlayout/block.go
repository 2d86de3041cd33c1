// Package textlayout sets untrusted text in lines. All of the window's text goes through it, but for what is typed.
//
// Setting a Block only finds where its lines end, by adding up remembered widths. A line is put in visual
// order and measured exactly when it is first drawn or pointed at. Everything is for the UI thread only.
package textlayout

import (
	"sort"
	"strings"

	"tickmark/widgets/show"
)

const (
	// MaxBytes and maxLines bound one block. Claude's longest replies are a quarter of that.
	MaxBytes = 2 << 20
	maxLines = 50_000
	// maxLineBytes ends a line of characters that have no width. Each run of a line is one texture.
	maxLineBytes = 2000
)

// Span is text in one style. With Do it is a link.
type Span struct {
	Text  string
	Style Style
	Do    func()
}

// Flow says where text goes.
type Flow struct {
	X, Y, Width float32
	// Leading is the height of a line. By default it suits the first span.
	Leading float32
	// Align is the share of a line's spare width that goes before it.
	Align float32
	// Lines, if it is not zero, cuts the text with an ellipsis after so many lines.
	Lines int
	// Exact keeps every space, breaks lines at the edge and starts them at the left, as code needs.
	Exact bool
	// Prose puts a paragraph that reads from right to left against the right edge.
	Prose bool
}

// Rect is an area.
type Rect struct{ X, Y, W, H float32 }

// Holds reports whether a point lies in the area.
func (r Rect) Holds(x, y float32) bool { return x >= r.X && x < r.X+r.W && y >= r.Y && y < r.Y+r.H }

// Block is text that has been set. Offsets count the bytes of its Text.
type Block struct {
	// Text is that of the spans as it reads, with hidden characters spelled out. It does not depend on the width.
	Text string
	Flow Flow
	// Cut reports that some of the text is left out.
	Cut bool

	spans []placedSpan
	lines []line
}

type placedSpan struct {
	Span
	end   int
	ruler *ruler
}

type line struct {
	from, to int
	// rtl is the direction of its paragraph.
	rtl  bool
	runs []Run
}

// Read returns a block that has its text and no lines, for when it will not be seen.
func Read(flow Flow, spans ...Span) *Block {
	b, left := &Block{Flow: flow, spans: make([]placedSpan, 0, len(spans))}, MaxBytes
	if flow.Lines > 0 {
		left = flow.Lines * maxLineBytes
	}
	var text strings.Builder
	for _, span := range spans {
		if b.Cut = len(span.Text) > left; b.Cut {
			span.Text = span.Text[:runeStart(span.Text, left)]
		}
		left -= len(span.Text)
		if span.Text = Readable(span.Text); flow.Lines == 1 {
			span.Text = strings.ReplaceAll(span.Text, "\n", " ")
		}
		text.WriteString(span.Text)
		if b.spans = append(b.spans, placedSpan{span, text.Len(), rulerFor(span.Style)}); b.Cut {
			break
		}
	}
	if b.Text = text.String(); flow.Leading == 0 && len(spans) > 0 {
		b.Flow.Leading = spans[0].Style.Leading()
	}
	return b
}

// Readable returns a text with plain line ends, and its hidden characters spelled out.
func Readable(text string) string {
	return show.Visible(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n"))
}

// Set breaks text into lines. Its work grows with the text, up to the lines that it may show.
func Set(flow Flow, spans ...Span) *Block {
	b := Read(flow, spans...)
	if len(spans) > 0 {
		b.wrap()
	}
	return b
}

// Lines returns the number of lines.
func (b *Block) Lines() int { return len(b.lines) }

// Height returns the height of all the lines.
func (b *Block) Height() float32 { return float32(len(b.lines)) * b.Flow.Leading }

// Top returns where a line begins.
func (b *Block) Top(line int) float32 { return b.Flow.Y + float32(line)*b.Flow.Leading }

// Width returns the exact width of the first line.
func (b *Block) Width() (width float32) {
	if len(b.lines) > 0 {
		for _, run := range b.Runs(0) {
			width += run.W
		}
	}
	return width
}

// Links calls each with the extent of every span that is a link.
func (b *Block) Links(each func(from, to int, do func())) {
	for _, span := range b.spans {
		if span.Do != nil && span.Text != "" {
			each(span.end-len(span.Text), span.end, span.Do)
		}
	}
}

func (b *Block) spanAt(offset int) int {
	return min(sort.Search(len(b.spans), func(i int) bool { return b.spans[i].end > offset }), len(b.spans)-1)
}
