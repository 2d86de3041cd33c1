package kit

import (
	"cmp"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/look"
)

const (
	// lineCap bounds a wrapped Text that sets no limit. Longer text belongs in a virtualised view.
	lineCap = 400
	// widthCap bounds the width that one line asks for.
	widthCap = 2000
	// maxExact is the length in bytes of the longest text that is measured whole before it is wrapped.
	maxExact = 120
	// sharp nudges text so that Fyne rounds its size up, as it does its texture's, and draws it
	// unstretched. The position itself still rounds down.
	sharp = 0.49
)

// Style says how a Text is drawn. The zero value is one line of ordinary text.
type Style struct {
	Size     look.Size
	Color    fyne.ThemeColorName // Empty means look.Text.
	Bold     bool
	Mono     bool
	Wrap     bool
	MaxLines int // With Wrap, the most lines shown.
}

// Ruler returns the Ruler of this style's font at the present text size.
func (s Style) Ruler() *Ruler {
	return RulerFor(s.Size.Px(), fyne.TextStyle{Bold: s.Bold, Monospace: s.Mono})
}

// Text shows plain text, as one line or wrapped, with an ellipsis where it is cut. Hidden characters
// are spelled out as by Visible. Given more height than it needs, it is centred.
type Text struct {
	Base
	text  string
	style Style

	// The caches hold while ruler is the style's.
	ruler     *Ruler
	natural   float32
	lines     []string
	wrappedAt float32
}

// NewText returns a Text.
func NewText(text string, style Style) *Text {
	t := &Text{text: text, style: style}
	t.Init(t)
	return t
}

// Text returns the whole text, however much of it is shown.
func (t *Text) Text() string { return t.text }

// SetText replaces the text.
func (t *Text) SetText(text string) { t.Set(text, t.style) }

// SetColor replaces the colour.
func (t *Text) SetColor(name fyne.ThemeColorName) {
	if name != t.style.Color {
		t.style.Color = name
		t.Rearrange()
	}
}

// Set replaces the text and its style.
func (t *Text) Set(text string, style Style) {
	if text != t.text || style != t.style {
		t.text, t.style, t.ruler = text, style, nil
		t.Changed()
	}
}

func (t *Text) checkCaches() {
	if ruler := t.style.Ruler(); ruler != t.ruler {
		t.ruler, t.natural, t.wrappedAt = ruler, -1, -1
	}
}

// Width returns the width that the text takes on one line.
func (t *Text) Width() float32 {
	if t.checkCaches(); t.natural < 0 {
		t.natural = t.ruler.Width(t.ruler.Fit(t.text, widthCap))
	}
	return t.natural
}

func (t *Text) linesAt(width float32) []string {
	width = ceil(max(width, 0))
	if t.checkCaches(); width != t.wrappedAt {
		most := 1
		// Wrapping ignores kerning, and would break a line that has been given exactly its Width.
		if t.style.Wrap && (len(t.text) > maxExact || strings.Contains(t.text, "\n") || t.Width() > width) {
			if most = t.style.MaxLines; most <= 0 {
				most = lineCap
			}
		}
		t.lines, t.wrappedAt = t.ruler.Wrap(t.text, width, most), width
	}
	return t.lines
}

// HeightFor implements Fitter. Empty text has no height.
func (t *Text) HeightFor(width float32) float32 {
	count := min(len(t.text), 1)
	if t.style.Wrap {
		count = len(t.linesAt(width))
	}
	return float32(count) * t.style.Size.LineHeight()
}

// MinSize asks for no width, since text can always be cut or wrapped; see Width.
func (t *Text) MinSize() fyne.Size {
	if t.Size().Width <= 0 {
		return fyne.NewSize(0, t.style.Size.LineHeight())
	}
	return t.Base.MinSize()
}

// Arrange implements Arranger.
func (t *Text) Arrange(size fyne.Size) {
	lines := t.linesAt(size.Width)
	if len(lines) != len(t.children) {
		for len(t.children) < len(lines) {
			t.children = append(t.children, &canvas.Text{})
		}
		t.children = t.children[:len(lines)]
		canvas.Refresh(t)
	}
	ink, step := look.Color(cmp.Or(t.style.Color, look.Text)), t.style.Size.LineHeight()
	y := max(0, size.Height-step*float32(len(lines))) / 2
	for i, child := range t.children {
		line := child.(*canvas.Text)
		if line.Text != lines[i] || line.Color != ink || line.TextSize != t.ruler.px || line.TextStyle != t.ruler.style {
			line.Text, line.Color, line.TextSize, line.TextStyle = lines[i], ink, t.ruler.px, t.ruler.style
			line.Refresh()
		}
		own := line.MinSize()
		line.Move(fyne.NewPos(sharp, ceil(y+(step-ceil(own.Height))/2)+sharp))
		line.Resize(own)
		y += step
	}
}
