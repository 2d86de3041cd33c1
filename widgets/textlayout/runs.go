package textlayout

import (
	"strings"
	"sync"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/lang"

	"tickmark/widgets/look"
)

// Run is a piece of a line that Fyne draws rightly as one text. Fyne puts the parts of a text from left to
// right whenever their direction or font differs, so a run has only one of each.
type Run struct {
	Rect
	Text     string
	Style    Style
	From, To int

	span  int
	level uint8
	kind  runKind
}

type runKind uint8

const (
	plain runKind = iota
	// rtlWord holds only letters. The signs between such words come from another font.
	rtlWord
	// thin is bold Japanese or Chinese for which Fyne finds only a regular font.
	thin
	tab
	emoji
)

// boldIsFound reports whether Fyne looks for a bold font with ideographs, as it does for the system's language alone.
var boldIsFound = sync.OnceValue(func() bool {
	language, _, _ := strings.Cut(lang.SystemLocale().LanguageString(), "-")
	return language == "ja" || language == "zh" || language == "ko"
})

// Thin reports whether the run has to be drawn twice, a little apart, to look bold.
func (r Run) Thin() bool { return r.kind == thin }

func kindOf(cluster string, style Style) runKind {
	switch r, _ := utf8.DecodeRuneInString(cluster); {
	case r == '\t':
		return tab
	case rightToLeft(r):
		return rtlWord
	case fontOf(cluster) != nil:
		return emoji
	case style.Font.Bold && square(r) && !boldIsFound():
		return thin
	}
	return plain
}

func (r Run) font() fyne.Resource {
	if r.kind == emoji {
		return fontOf(r.Text)
	}
	return nil
}

// Runs returns the pieces of a line from left to right, each in its place.
func (b *Block) Runs(index int) []Run {
	l := &b.lines[index]
	if l.runs != nil {
		return l.runs
	}
	runs := b.split(*l)
	if b.Cut && index == len(b.lines)-1 {
		dots := Run{Text: ellipsis, From: l.to, To: l.to, span: b.spanAt(max(l.to-1, 0))}
		if l.rtl {
			dots.level = 1
		}
		runs = append(runs, dots)
	}
	reorder(runs)
	var width float32
	for i := range runs {
		run, span := &runs[i], b.spans[runs[i].span]
		run.Style, run.Rect = span.Style, Rect{width, b.Top(index), span.ruler.exact(run.Text, run.font()), b.Flow.Leading}
		width += run.W
	}
	align := b.Flow.Align
	if l.rtl && b.Flow.Prose && align == 0 {
		align = 1
	}
	for i := range runs {
		runs[i].X += b.Flow.X + look.Px(max(0, b.Flow.Width-width)*align)
	}
	l.runs = runs
	return runs
}

// split returns the runs of a line in reading order.
func (b *Block) split(l line) (runs []Run) {
	levels := levels(b.Text[l.from:l.to], l.rtl)
	for at := l.from; at < l.to; {
		cluster := firstCluster(b.Text[at:l.to])
		next := Run{From: at, To: at + len(cluster), span: b.spanAt(at)}
		if next.kind = kindOf(cluster, b.spans[next.span].Style); levels != nil {
			next.level = levels[at-l.from]
		}
		if last := len(runs) - 1; last >= 0 && next.kind < tab && next.kind == runs[last].kind && next.span == runs[last].span && next.level == runs[last].level {
			runs[last].To = next.To
		} else {
			runs = append(runs, next)
		}
		at = next.To
	}
	for i := range runs {
		switch run := &runs[i]; {
		case run.kind == tab:
			run.Text = tabSpaces
		case run.kind == plain && run.level == 1:
			// With no letter among them, Fyne would neither reverse these nor turn their brackets round.
			run.Text = reversed(b.Text[run.From:run.To])
		default:
			run.Text = b.Text[run.From:run.To]
		}
	}
	return runs
}

// Apply makes a text show the run, so much further down, and reports whether it now looks different.
func (r Run) Apply(text *canvas.Text, down float32) (changed bool) {
	// This nudges text so that Fyne rounds its size up, as it does its texture's, and draws it unstretched.
	// The position itself still rounds down.
	const sharp = 0.49
	changed = text.Text != r.Text || text.Color != r.Style.Color || text.TextSize != r.Style.Size || text.TextStyle != r.Style.Font
	text.Text, text.Color, text.TextSize, text.TextStyle, text.FontSource = r.Text, r.Style.Color, r.Style.Size, r.Style.Font, r.font()
	size := text.MinSize()
	text.Move(fyne.NewPos(look.Px(r.X)+sharp, look.Px(r.Y+down+(r.H-size.Height)/2)+sharp))
	text.Resize(size)
	return changed
}
