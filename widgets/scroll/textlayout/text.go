package textlayout

import (
	"slices"
	"strings"

	"tickmark/widgets/scroll"
)

// maxLines is the most lines that one call of Text lays out.
const maxLines = 2000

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
	// Exact keeps every space and breaks lines at the edge, as code needs.
	Exact bool
}

// Extent is the room that text took, and whether some of it was left out.
type Extent struct {
	Width, Height float32
	Cut           bool
}

// Text wraps spans of untrusted text. Its work is bounded by the lines that it shows.
func (d *Drawing) Text(flow Flow, spans ...Span) Extent {
	if len(spans) == 0 {
		return Extent{}
	}
	if flow.Leading == 0 {
		flow.Leading = spans[0].Style.Leading()
	}
	if flow.Lines == 0 {
		flow.Lines = maxLines
	}
	// No line holds more than a byte for each pixel and a half, whatever the script.
	rest, cut := glyphs(spans, min(capacity/4, flow.Lines*int(max(flow.Width, 64)/1.5)))
	d.weight += len(rest)
	var extent Extent
	linked := -1
	for n := 1; n == 1 || len(rest) > 0 && !extent.Cut; n++ {
		var line []glyph
		line, rest = breakLine(rest, flow.Width, flow.Exact || flow.Lines == 1)
		if extent.Cut = len(rest) > 0 && n == flow.Lines || len(rest) == 0 && cut; extent.Cut {
			line = withEllipsis(line, spans, flow.Width)
		}
		width := total(line)
		at := Rect{X: flow.X + max(0, flow.Width-width)*flow.Align, Y: flow.Y + extent.Height, H: flow.Leading}
		linked = d.line(line, spans, at, linked)
		extent.Width, extent.Height = max(extent.Width, width), extent.Height+flow.Leading
	}
	return extent
}

// Label adds one line of text, centred in the height of r and cut to its width.
func (d *Drawing) Label(r Rect, text string, style Style) {
	d.Text(Flow{X: r.X, Y: r.Y, Width: r.W, Leading: r.H, Lines: 1}, Span{Text: text, Style: style})
}

func withEllipsis(line []glyph, spans []Span, width float32) []glyph {
	dots := glyph{r: '…'}
	if len(line) > 0 {
		dots.span = line[len(line)-1].span
	}
	dots.advance = spans[dots.span].Style.ruler().Advance(dots.r)
	for len(line) > 0 && total(line)+dots.advance > width {
		line = line[:len(line)-1]
	}
	return append(slices.Clip(line), dots)
}

// line adds a mark for each span in a line. A link that wraps is still one stop, so it takes and returns the
// span that the latest stop was made for.
func (d *Drawing) line(line []glyph, spans []Span, at Rect, linked int) int {
	for first := true; len(line) > 0; first = false {
		index := line[0].span
		var text strings.Builder
		for ; len(line) > 0 && line[0].span == index; line = line[1:] {
			text.WriteRune(line[0].r)
		}
		m := mark{kind: textMark, Rect: at, text: text.String(), style: spans[index].Style, joined: !first}
		if do := spans[index].Do; do != nil {
			if index != linked {
				d.stops, linked = append(d.stops, scroll.Stop{Top: at.Y, Do: do}), index
			}
			m.link, m.stop = true, len(d.stops)
			d.stops[m.stop-1].Bottom = at.Y + at.H
		}
		d.add(m)
	}
	return linked
}
