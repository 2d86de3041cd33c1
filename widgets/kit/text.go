package kit

import (
	"cmp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"

	"tickmark/widgets/look"
	"tickmark/widgets/textlayout"
)

// lineCap bounds a wrapped Text that sets no limit. Longer text belongs in a list.
const lineCap = 400

// Style says how a Text is drawn. The zero value is one line of ordinary text.
type Style struct {
	Size     look.Size
	Color    fyne.ThemeColorName // Empty means look.Text.
	Bold     bool
	Wrap     bool
	MaxLines int // With Wrap, the most lines shown.
}

// Span returns a text in this style, at the present text size and theme.
func (s Style) Span(text string) textlayout.Span {
	return textlayout.Span{Text: text, Style: textlayout.Style{Size: s.Size.Px(), Font: fyne.TextStyle{Bold: s.Bold}, Color: look.Color(cmp.Or(s.Color, look.Text))}}
}

// Text is a label: plain text that cannot be selected, as one line or wrapped, with an ellipsis where it is
// cut. Given more height than it needs, it is centred.
type Text struct {
	Base
	text  string
	style Style

	// The caches hold while the look is the same.
	under   look.State
	natural float32
	block   *textlayout.Block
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
		t.style.Color, t.block = name, nil
		t.Rearrange()
	}
}

// Set replaces the text and its style.
func (t *Text) Set(text string, style Style) {
	if text != t.text || style != t.style {
		t.text, t.style, t.under = text, style, look.State{}
		t.Changed()
	}
}

func (t *Text) checkCaches() {
	if now := look.Now(); now != t.under {
		t.under, t.natural, t.block = now, -1, nil
	}
}

// Width returns the width that the text takes on one line.
func (t *Text) Width() float32 {
	if t.checkCaches(); t.natural < 0 {
		t.natural = textlayout.Width(t.style.Span(t.text))
	}
	return t.natural
}

func (t *Text) setAt(width float32) *textlayout.Block {
	flow := textlayout.Flow{Width: ceil(max(width, 0)), Lines: 1}
	if t.checkCaches(); t.block == nil || t.block.Flow.Width != flow.Width {
		if t.style.Wrap {
			flow.Lines = cmp.Or(t.style.MaxLines, lineCap)
		}
		t.block = textlayout.Set(flow, t.style.Span(t.text))
	}
	return t.block
}

// HeightFor implements Fitter. Empty text has no height.
func (t *Text) HeightFor(width float32) float32 {
	if t.style.Wrap && t.text != "" {
		return t.setAt(width).Height()
	}
	return float32(min(len(t.text), 1)) * t.style.Size.LineHeight()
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
	block, had, count := t.setAt(size.Width), len(t.children), 0
	for line := range block.Lines() {
		for _, run := range block.Runs(line) {
			if count == len(t.children) {
				t.children = append(t.children, &canvas.Text{})
			}
			if text := t.children[count].(*canvas.Text); run.Apply(text, max(0, size.Height-block.Height())/2) {
				text.Refresh()
			}
			count++
		}
	}
	if t.children = t.children[:count]; count != had {
		canvas.Refresh(t)
	}
}
