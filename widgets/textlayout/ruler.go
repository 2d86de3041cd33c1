package textlayout

import (
	"math"
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/rivo/uniseg"
)

const (
	// maxMeasured bounds how many different characters are ever looked up in the system's fonts, which is
	// slow. Any further one counts as wide as an ideograph.
	maxMeasured = 4096
	// maxCluster bounds a letter with its marks, in bytes.
	maxCluster = 128
	tabSpaces  = "    "
)

// ruler measures text in one font. Shaping a string is slow in Fyne, so it estimates by adding up the widths of
// characters. That ignores kerning and joining, which errs towards shorter lines.
type ruler struct {
	font
	ascii  [utf8.RuneSelf]float32
	others map[string]float32
}

type font struct {
	size  float32
	style fyne.TextStyle
}

var (
	rulers   = map[font]*ruler{}
	measured int
)

func rulerFor(style Style) *ruler {
	key := font{style.Size, style.Font}
	if rulers[key] == nil {
		rulers[key] = &ruler{font: key, others: map[string]float32{}}
	}
	return rulers[key]
}

// exact measures text in a font file or, given none, in the theme's.
func (m *ruler) exact(text string, source fyne.Resource) float32 {
	size, _ := fyne.CurrentApp().Driver().RenderedTextSize(text, m.size, m.style, source)
	return size.Width
}

func (m *ruler) advance(cluster string) float32 {
	if c := cluster[0]; len(cluster) == 1 && c < utf8.RuneSelf {
		if m.ascii[c] == 0 {
			m.ascii[c] = m.exact(strings.ReplaceAll(cluster, "\t", tabSpaces), nil)
		}
		return m.ascii[c]
	}
	width, known := m.others[cluster]
	switch r, _ := utf8.DecodeRuneInString(cluster); {
	case known:
	case measured >= maxMeasured, square(r):
		return m.size
	default:
		measured, width = measured+1, m.exact(cluster, fontOf(cluster))
		m.others[strings.Clone(cluster)] = width
	}
	return width
}

// square reports whether a character is Chinese, Japanese or Korean, and one em wide.
func square(r rune) bool {
	return r >= 0x3000 && (r <= 0x9fff || r >= 0xff01 && r <= 0xff60 || unicode.In(r, unicode.Han, unicode.Hangul))
}

// fontOf returns the emoji font for a keycap or the like. Fyne would choose a font for each of its parts.
func fontOf(cluster string) fyne.Resource {
	if len(cluster) > 3 && strings.ContainsAny(cluster, "\ufe0f\u20e3") {
		return theme.DefaultEmojiFont()
	}
	return nil
}

// firstCluster returns what a reader takes for the first character of a text.
func firstCluster(text string) string {
	if len(text) == 1 || text[0] < utf8.RuneSelf && text[1] < utf8.RuneSelf {
		return text[:1]
	}
	cluster, _, _, _ := uniseg.FirstGraphemeClusterInString(text[:runeStart(text, maxCluster)], -1)
	return cluster
}

// runeStart returns the last offset up to a limit at which a text can be cut.
func runeStart(text string, limit int) int {
	if limit >= len(text) {
		return len(text)
	}
	for back := 1; back < utf8.UTFMax && limit > 0 && !utf8.RuneStart(text[limit]); back++ {
		limit--
	}
	return limit
}

// Width returns the exact width that a short text takes on one line, rounded up.
func Width(spans ...Span) float32 {
	const widest = 2000
	return float32(math.Ceil(float64(Set(Flow{Width: widest, Lines: 1}, spans...).Width())))
}

// Estimate returns about the width that spans take unwrapped, and that of their longest word. It looks only at
// their start, which is enough to tell that they are wider than any pane.
func Estimate(spans ...Span) (whole, word float32) {
	b := Read(Flow{Lines: 1}, spans...)
	for from, to := range b.words(0, len(b.Text)) {
		whole, word = whole+b.estimate(from, to), max(word, b.estimate(from, b.trimmed(from, to)))
	}
	return whole, word
}

// Fit returns a text as one line, cut with an ellipsis if it is too wide. It is for Fyne's own widgets.
func Fit(text string, style Style, width float32) string {
	b := Set(Flow{Width: width, Lines: 1}, Span{Text: text, Style: style})
	if b.Cut {
		return b.Text[:b.lines[0].to] + ellipsis
	}
	return b.Text
}
