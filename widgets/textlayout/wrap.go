package textlayout

import (
	"cmp"
	"iter"
	"strings"

	"github.com/rivo/uniseg"
)

const ellipsis = "…"

func (b *Block) wrap() {
	if b.fitsOneLine() {
		return
	}
	most, from := cmp.Or(b.Flow.Lines, maxLines), 0
	for paragraph := range strings.SplitSeq(b.Text, "\n") {
		if b.wrapParagraph(from, from+len(paragraph), most); len(b.lines) > most {
			b.lines, b.Cut = b.lines[:most], true
			break
		}
		from += len(paragraph) + 1
	}
	if b.Cut {
		last := &b.lines[len(b.lines)-1]
		room := b.Flow.Width - b.spans[b.spanAt(last.from)].ruler.advance(ellipsis)
		last.to, _ = b.fill(last.from, last.to, room)
	}
}

// fitsOneLine measures a short text exactly. An estimate would break one that has been given just its Width.
func (b *Block) fitsOneLine() bool {
	const short, slack = 300, 1.7
	if len(b.Text) > short || b.Cut || strings.Contains(b.Text, "\n") {
		return false
	}
	estimate := b.estimate(0, len(b.Text))
	b.lines = []line{{to: len(b.Text), rtl: !b.Flow.Exact && readsRightToLeft(b.Text)}}
	if estimate <= b.Flow.Width || estimate <= b.Flow.Width*slack && b.Width() <= b.Flow.Width+0.01 {
		return true
	}
	b.lines = nil
	return false
}

// wrapParagraph adds lines, and stops once there are more than most.
func (b *Block) wrapParagraph(from, to, most int) {
	next, used, room := line{from: from, to: from, rtl: !b.Flow.Exact && readsRightToLeft(b.Text[from:to])}, float32(0), b.Flow.Width+0.01
	end := func(following int) {
		b.lines = append(b.lines, next)
		next.from, next.to, used = following, following, 0
	}
	for start, stop := range b.words(from, to) {
		ink := b.trimmed(start, stop)
		for len(b.lines) <= most {
			fits, width := b.fill(start, min(ink, next.from+maxLineBytes), room-used)
			if fits >= ink {
				next.to, used = ink, used+width+b.estimate(ink, stop)
				break
			}
			if start == next.from {
				// It is wider than a line, which takes one character whatever its width.
				start = max(fits, start+len(firstCluster(b.Text[start:ink])))
				if next.to = start; start == ink {
					used = room
					break
				}
			}
			end(start)
		}
		if len(b.lines) > most {
			return
		}
	}
	end(to)
}

// words yields the stretches between which a line may end, each with the spaces after it.
func (b *Block) words(from, to int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for rest, state := b.Text[from:to], -1; rest != ""; {
			word := rest
			if rest = ""; !b.Flow.Exact && (b.Flow.Lines != 1 || b.Flow.Width == 0) {
				word, rest, _, state = uniseg.FirstLineSegmentInString(word, state)
			}
			if from += len(word); !yield(from-len(word), from) {
				return
			}
		}
	}
}

// trimmed returns where a word ends without the spaces that may hang past the edge.
func (b *Block) trimmed(from, to int) int {
	if b.Flow.Exact {
		return to
	}
	return from + len(strings.TrimRight(b.Text[from:to], " "))
}

// fill returns how far a stretch fits some room, in whole characters, and the width of that much.
func (b *Block) fill(from, to int, room float32) (end int, width float32) {
	for span := b.spanAt(from); from < to; {
		for b.spans[span].end <= from {
			span++
		}
		cluster := firstCluster(b.Text[from:])
		advance := b.spans[span].ruler.advance(cluster)
		if width+advance > room {
			break
		}
		from, width = from+len(cluster), width+advance
	}
	return from, width
}

func (b *Block) estimate(from, to int) float32 {
	const endless = 1e9
	_, width := b.fill(from, to, endless)
	return width
}
