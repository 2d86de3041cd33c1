package compare

import (
	"fmt"
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"

	"tickmark/tracker/document"
)

// Piece is some words of a changed block: Same, Added or Removed.
type Piece struct {
	document.Span
	Op Op
}

func (r *Result) compareBlocks() {
	a, b := keysOf(r.Before), keysOf(r.After)
	wordsA, wordsB := wordsOf(r.Before), wordsOf(r.After)
	r.Pairs, r.Marked = pair(a, b, func(i, j int) float32 {
		x, y := r.Before.Block(i), r.After.Block(j)
		switch likeness := wordsA(i).overlap(wordsB(j)); {
		case family(x.Kind) != family(y.Kind):
			return 0
		case x.Section() || x.Kind == document.Page || x.Kind == document.Figure || x.Kind == document.Chart:
			return 0.1 + likeness
		case likeness >= 0.3 || max(len(wordsA(i)), len(wordsB(j))) <= 2:
			return 0.01 + likeness
		}
		return 0
	}, func(key string) bool { return r.After.Kind != document.Text && strings.TrimSpace(key) != "" }), map[int][][]Piece{}
	for i, p := range r.Pairs {
		switch block := r.Block(i); {
		case p.Op == Changed && block.Section():
			r.Pairs[i].Op = Same
			continue
		case p.Op == Same:
			r.Restyled = r.Restyled || r.After.Kind != document.Text && !looksSame(r.Before.Block(int(p.Before)), block)
			continue
		case p.Op == Changed:
			r.Marked[i] = mark(r.Before.Block(int(p.Before)), block)
		}
		r.add(Change{Unit: Blocks, Op: p.Op, At: i, Count: 1})
	}
}

// Block returns the block of a pair, as it is now or else as it was.
func (r *Result) Block(pair int) document.Block {
	if p := r.Pairs[pair]; p.After >= 0 {
		return r.After.Block(int(p.After))
	}
	return r.Before.Block(int(r.Pairs[pair].Before))
}

// alike reports whether two pairs can be spoken of together.
func (r *Result) alike(one, other int) bool {
	kind := family(r.Block(one).Kind)
	return kind == family(r.Block(other).Kind) && (kind == document.Paragraph || kind == document.TableRow)
}

// family is the same for the kinds of block that differ only in their formatting.
func family(kind document.BlockKind) document.BlockKind {
	if kind <= document.Code {
		return document.Paragraph
	}
	return kind
}

func keysOf(d *document.Document) []string {
	if d.Kind == document.Text {
		return d.Lines
	}
	keys := make([]string, len(d.Blocks))
	for i, block := range slices.Backward(d.Blocks) {
		switch keys[i] = strings.TrimSpace(block.Text()) + block.Picture.Hash; {
		case block.Kind == document.Figure:
			keys[i] = block.Picture.Hash
		case block.Kind == document.TableRow:
			// Its leading tabs are empty cells, which say what column the rest is in.
			keys[i] = strings.TrimRightFunc(strings.TrimLeft(block.Text(), " \n"), unicode.IsSpace)
		case block.Section() && i+1 < len(keys) && !d.Blocks[i+1].Section():
			// A slide is known by how it starts, as its number changes with those before it.
			keys[i] = keys[i+1]
		}
		if kind := family(block.Kind); kind != document.Paragraph {
			keys[i] = fmt.Sprint("\x00", kind, keys[i])
		}
	}
	return keys
}

// wordsOf returns what gives the words of a block.
func wordsOf(d *document.Document) func(int) hashes {
	return remembered(func(i int) (words hashes) {
		for _, word := range split(d.Block(i).Text()) {
			if document.IsWord(word) {
				words = append(words, maphash.String(seed, word))
			}
		}
		return words
	})
}

func split(text string) (words []string) {
	for state := -1; text != ""; {
		var word string
		word, text, state = uniseg.FirstWordInString(text, state)
		words = append(words, word)
	}
	return words
}

func looksSame(a, b document.Block) bool {
	if a.Section() || a.Kind == document.Page {
		return true
	}
	return a.Kind == b.Kind && a.Level == b.Level && slices.EqualFunc(a.Cells, b.Cells, slices.Equal)
}

// mark merges two versions of a block, cell by cell.
func mark(before, after document.Block) [][]Piece {
	cells := make([][]Piece, max(len(before.Cells), len(after.Cells)))
	for i := range cells {
		var a, b []document.Span
		if i < len(before.Cells) {
			a = before.Cells[i]
		}
		if i < len(after.Cells) {
			b = after.Cells[i]
		}
		cells[i] = MarkWords(a, b)
	}
	return cells
}

// MarkWords merges two versions of a text.
func MarkWords(a, b []document.Span) (pieces []Piece) {
	x, y := &wordReader{spans: a}, &wordReader{spans: b}
	x.words, y.words = split(document.Block{Cells: [][]document.Span{a}}.Text()), split(document.Block{Cells: [][]document.Span{b}}.Text())
	changes := edits(x.words, y.words)
	for i := 0; i < len(changes); i++ {
		e := changes[i]
		// Changed words with only a space between them read better as one change.
		for ; i+1 < len(changes) && changes[i+1].Start == e.End+1 && x.words[e.End] == " "; i++ {
			e.End, e.ReplEnd = changes[i+1].End, changes[i+1].ReplEnd
		}
		x.take(nil, e.Start, Same)
		pieces = y.take(x.take(y.take(pieces, e.ReplStart, Same), e.End, Removed), e.ReplEnd, Added)
	}
	return y.take(pieces, len(y.words), Same)
}

// wordReader hands out a text's spans, cut at its words.
type wordReader struct {
	spans []document.Span
	words []string
	// word is the next one, and used how much of the first span has gone.
	word, used int
}

func (w *wordReader) take(pieces []Piece, until int, op Op) []Piece {
	length := 0
	for ; w.word < until; w.word++ {
		length += len(w.words[w.word])
	}
	for length > 0 {
		span := w.spans[0]
		span.Text = span.Text[w.used:min(w.used+length, len(span.Text))]
		if w.used, length = w.used+len(span.Text), length-len(span.Text); w.used == len(w.spans[0].Text) {
			w.spans, w.used = w.spans[1:], 0
		}
		pieces = append(pieces, Piece{span, op})
	}
	return pieces
}
