package kit

import (
	"strings"
	"unicode/utf8"

	"tickmark/widgets/show"

	"fyne.io/fyne/v2"
)

const (
	ellipsis = "…"
	// maxLineBytes ends a line of characters that have no width. No screen shows a longer one.
	maxLineBytes = 2000
)

// Ruler measures and breaks text in one font. Shaping a string is slow in Fyne, so it breaks lines by
// adding up remembered character widths. That ignores kerning, which errs towards shorter lines.
type Ruler struct {
	font
	ascii  [utf8.RuneSelf]float32
	others map[rune]float32
}

type font struct {
	px    float32
	style fyne.TextStyle
}

var rulers = map[font]*Ruler{}

// RulerFor returns the Ruler of a font.
func RulerFor(px float32, style fyne.TextStyle) *Ruler {
	key := font{px, style}
	if rulers[key] == nil {
		rulers[key] = &Ruler{font: key, others: map[rune]float32{}}
	}
	return rulers[key]
}

// Drawable returns one line as it is drawn: hidden characters spelled out, tabs as spaces.
func Drawable(line string) string {
	return strings.ReplaceAll(show.Visible(line), "\t", "    ")
}

// Width returns the exact width of a short, drawable string, rounded up.
func (m *Ruler) Width(s string) float32 { return ceil(m.measure(s)) }

func (m *Ruler) measure(s string) float32 { return fyne.MeasureText(s, m.px, m.style).Width }

// Advance returns the width of one character as it is drawn.
func (m *Ruler) Advance(r rune) float32 {
	if r < utf8.RuneSelf {
		if m.ascii[r] == 0 {
			m.ascii[r] = m.measure(Drawable(string(r)))
		}
		return m.ascii[r]
	}
	if square(r) {
		return m.px
	}
	w, ok := m.others[r]
	if !ok {
		w = m.measure(Drawable(string(r)))
		m.others[r] = w
	}
	return w
}

// square reports whether r is Chinese or Japanese, which is one em wide.
func square(r rune) bool {
	return r >= 0x3000 && r <= 0x9fff && r != 0x3099 && r != 0x309a || r >= 0xff01 && r <= 0xff60
}

// prefix returns the length of the longest start of s that fits and holds no line end.
func (m *Ruler) prefix(s string, width float32) int {
	for i, r := range s {
		if r == '\n' || r == '\r' && strings.HasPrefix(s[i:], "\r\n") {
			return i
		}
		if width -= m.Advance(r); width < 0 || i >= maxLineBytes {
			return i
		}
	}
	return len(s)
}

// Break splits off the first line of s, after a word where it can and inside one where it must. The
// line keeps the space it was broken at, loses its line end, and has yet to be made Drawable.
func (m *Ruler) Break(s string, width float32) (line, rest string) {
	end := m.prefix(s, width)
	tail := s[end:]
	switch {
	case tail == "":
		return s, ""
	case tail[0] == '\n':
		return s[:end], tail[1:]
	case strings.HasPrefix(tail, "\r\n"):
		return s[:end], tail[2:]
	case tail[0] == ' ':
		return s[:end+1], strings.TrimPrefix(tail[1:], "\n")
	}
	after, size := utf8.DecodeRuneInString(tail)
	if end == 0 {
		return s[:size], strings.TrimPrefix(s[size:], "\n")
	}
	for i := end; i > 0; {
		before, n := utf8.DecodeLastRuneInString(s[:i])
		if MayBreak(before, after) {
			return s[:i], s[i:]
		}
		i, after = i-n, before
	}
	return s[:end], tail
}

// Wrap returns at most maxLines drawable lines of s. The last ends in an ellipsis if text is left.
func (m *Ruler) Wrap(s string, width float32, maxLines int) []string {
	var lines []string
	for s != "" {
		if len(lines) == maxLines-1 {
			return append(lines, m.Fit(s, width))
		}
		var line string
		line, s = m.Break(s, width)
		lines = append(lines, Drawable(strings.TrimRight(line, " ")))
	}
	return lines
}

var lineEnds = strings.NewReplacer("\r\n", " ", "\n", " ")

// Fit returns s as one drawable line, cut with an ellipsis if it is wider than width.
func (m *Ruler) Fit(s string, width float32) string {
	s = lineEnds.Replace(s[:min(len(s), 2*maxLineBytes)])
	// Kerning may let a line fit that adds up to a little too much.
	const slack = 1.15
	if m.prefix(s, width*slack+m.px) == len(s) {
		if whole := Drawable(s); m.measure(whole) <= width {
			return whole
		}
	}
	return Drawable(s[:m.prefix(s, width-m.Advance('…'))]) + ellipsis
}
