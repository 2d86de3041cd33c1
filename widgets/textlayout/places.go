package textlayout

import (
	"sort"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"
)

// LineAt returns the line at a height, or the nearest.
func (b *Block) LineAt(y float32) int {
	return max(0, min(int((y-b.Flow.Y)/b.Flow.Leading), len(b.lines)-1))
}

// LineOf returns the line that an offset is in. One between two lines is in the second.
func (b *Block) LineOf(offset int) int {
	return max(0, sort.Search(len(b.lines), func(i int) bool { return b.lines[i].from > offset })-1)
}

// x returns where an offset lies in a run.
func (b *Block) x(run Run, offset int) float32 {
	width := run.W
	if offset <= run.From {
		width = 0
	} else if offset < run.To {
		width = min(width, b.spans[run.span].ruler.exact(b.Text[run.From:offset], nil))
	}
	if run.level == 1 {
		width = run.W - width
	}
	return run.X + width
}

// X returns where an offset lies in its line.
func (b *Block) X(offset int) float32 {
	x := b.Flow.X
	for _, run := range b.Runs(b.LineOf(offset)) {
		if offset >= run.From && offset <= run.To {
			x = b.x(run, offset)
		}
	}
	return x
}

// OffsetAt returns the place between two characters that is nearest to a point.
func (b *Block) OffsetAt(x, y float32) int {
	index := b.LineAt(y)
	runs := b.Runs(index)
	if len(runs) == 0 {
		return b.lines[index].from
	}
	run := runs[min(sort.Search(len(runs), func(i int) bool { return runs[i].X+runs[i].W > x }), len(runs)-1)]
	if run.From == run.To {
		return len(b.Text) // The ellipsis stands for all that is left out.
	}
	edges := []int{run.From}
	for at := run.From; at < run.To; edges = append(edges, at) {
		at += len(firstCluster(b.Text[at:run.To]))
	}
	return edges[sort.Search(len(edges)-1, func(i int) bool {
		return (b.x(run, edges[i])+b.x(run, edges[i+1]))/2 > x != (run.level == 1)
	})]
}

// Areas returns what a stretch of the text covers of one line.
func (b *Block) Areas(line, from, to int) (areas []Rect) {
	for _, run := range b.Runs(line) {
		if from < run.To && to > run.From {
			one, other := b.x(run, from), b.x(run, to)
			area := Rect{min(one, other), run.Y, max(one, other) - min(one, other), run.H}
			if last := len(areas) - 1; last >= 0 && area.X-areas[last].X-areas[last].W < 0.5 {
				areas[last].W = area.X + area.W - areas[last].X
			} else {
				areas = append(areas, area)
			}
		}
	}
	return areas
}

// Character returns the extent of the character of a text that holds a byte.
func Character(text string, offset int) (from, to int) {
	return around(text, offset, firstCluster)
}

// Word returns the extent of the word, or of the gap between words, that holds a byte.
func Word(text string, offset int) (from, to int) {
	return around(text, offset, func(rest string) string {
		word, _, _ := uniseg.FirstWordInString(rest, -1)
		return word
	})
}

// around finds the piece that holds a byte, going by pieces from the start of its line.
func around(text string, offset int, first func(string) string) (from, to int) {
	for to = min(offset, len(text)); to > 0; {
		r, size := utf8.DecodeLastRuneInString(text[:to])
		if unicode.IsControl(r) {
			break
		}
		to -= size
	}
	for from = to; to <= offset && to < len(text); {
		from, to = to, to+len(first(text[to:]))
	}
	return from, to
}
