package textlayout

import (
	"strings"
	"unicode"

	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

const (
	// maxLineGlyphs ends a line of characters that have no width. Each line is one texture.
	maxLineGlyphs = 512
	maxMeasured   = 2048
	tabWidth      = 4
)

// glyph is one character of a span.
type glyph struct {
	r       rune
	advance float32
	span    int
}

// measured holds the letters beyond Latin-1 whose width has been asked for. It is for the UI thread only.
var measured = map[rune]bool{}

// advance bounds how many different characters are ever looked up in the system's fonts, which is slow.
// Any further one counts as wide as an ideograph.
func advance(ruler *kit.Ruler, r rune) float32 {
	if r > unicode.MaxLatin1 && !measured[r] {
		if len(measured) >= maxMeasured || unicode.In(r, unicode.Han, unicode.Hangul) {
			return ruler.Advance('一')
		}
		measured[r] = true
	}
	return ruler.Advance(r)
}

// glyphs flattens the first limit bytes of spans, with hidden characters made visible and tabs turned into
// spaces. It reports whether it left anything out.
func glyphs(spans []Span, limit int) (all []glyph, cut bool) {
	column := 0
	for i, span := range spans {
		text, ruler := span.Text, span.Style.ruler()
		if cut = len(text) > limit; cut {
			text = text[:limit]
		}
		limit -= len(text)
		for _, r := range show.Visible(strings.ReplaceAll(text, "\r\n", "\n")) {
			switch r {
			case '\n':
				all, column = append(all, glyph{r, 0, i}), 0
			case '\t':
				for range tabWidth - column%tabWidth {
					all, column = append(all, glyph{' ', ruler.Advance(' '), i}), column+1
				}
			default:
				all, column = append(all, glyph{r, advance(ruler, r), i}), column+1
			}
		}
		if cut {
			break
		}
	}
	return all, cut
}

// breakLine splits off as much as fits a width, and never nothing. Exact text is broken at the edge and keeps
// its spaces; other text is broken between words where it can be.
func breakLine(text []glyph, room float32, exact bool) (line, rest []glyph) {
	var used float32
	end, chance := 0, 0
	for ; end < len(text); end++ {
		g := text[end]
		if g.r == '\n' {
			return text[:end], text[end+1:]
		}
		if !exact && end > 0 && mayBreak(text[end-1].r, g.r) {
			chance = end
		}
		used += g.advance
		if end > 0 && (used > room+0.01 && !kit.Attached(g.r) && (exact || g.r != ' ') || end >= maxLineGlyphs) {
			break
		}
	}
	if end < len(text) && chance > 0 {
		end = chance
	}
	line = text[:end]
	for !exact && end < len(text) && len(line) > 0 && line[len(line)-1].r == ' ' {
		line = line[:len(line)-1]
	}
	return line, text[end:]
}

// mayBreak also lets prose break inside a path or a hyphenated word, which would garble a command.
func mayBreak(before, after rune) bool {
	return kit.MayBreak(before, after) || (before == '-' || before == '/') && unicode.IsLetter(after)
}

func total(line []glyph) (sum float32) {
	for _, g := range line {
		sum += g.advance
	}
	return sum
}

// Measure returns the width that spans take unwrapped, and that of their longest word. It looks only at their
// start, which is enough to tell that they are wider than any pane.
func Measure(spans ...Span) (whole, word float32) {
	text, _ := glyphs(spans, maxLineGlyphs)
	var run float32
	for i, g := range text {
		if i > 0 && mayBreak(text[i-1].r, g.r) {
			run = 0
		}
		if g.r != ' ' {
			run += g.advance
		}
		word = max(word, run)
	}
	return total(text), word
}
