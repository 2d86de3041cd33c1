package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"tickmark/widgets/look"
	"tickmark/widgets/textlayout"
)

// LongPaste is the most characters that one paste puts into a Field. Fyne's entry is slow with more.
const LongPaste = 4000

// Field is a box to type in. Tab always leaves it. In a Field of several lines Enter makes a new
// line, since it also confirms Japanese input, and Ctrl+Enter or Cmd+Enter submits.
type Field struct {
	Base
	// OnChanged is called when the person changes the text, and not by SetText.
	OnChanged func(text string)
	// OnSubmit is called for Ctrl+Enter or Cmd+Enter, and in a one-line Field for Enter.
	OnSubmit func()
	// OnLongPaste, if set, receives a paste longer than LongPaste in place of the Field.
	OnLongPaste func(text string)
	// OnEmptyPaste, if set, is called for a paste that holds no text, and may be a picture.
	OnEmptyPaste func()
	// OnFocus is called when the Field gains or loses the keyboard focus.
	OnFocus func(focused bool)

	entry              *entry
	box                *Surface
	hint               *Text
	inset              Inset
	minLines, maxLines int
	setting            bool
}

// NewField returns a one-line Field.
func NewField(placeholder string) *Field { return NewLineArea(placeholder, 1) }

// NewLineArea returns a Field that looks like a one-line one, and grows to maxLines.
func NewLineArea(placeholder string, maxLines int) *Field {
	return newField(placeholder, Inset{Top: 7, Right: 11, Bottom: 6, Left: 11}, 1, maxLines)
}

// NewArea returns a Field that grows from minLines to maxLines, and then scrolls.
func NewArea(placeholder string, minLines, maxLines int) *Field {
	return newField(placeholder, Pad(15, 15), minLines, maxLines)
}

// NewBareArea returns a growing Field with no box, for a caller that draws one around more.
func NewBareArea(maxLines int) *Field {
	f := newField("", Inset{Top: 7, Right: 6, Bottom: 6, Left: 6}, 1, maxLines)
	f.box.Hide()
	return f
}

func newField(placeholder string, inset Inset, minLines, maxLines int) *Field {
	f := &Field{
		box:   NewSurface(Outlined),
		hint:  NewText(placeholder, Style{Color: look.Quiet, Wrap: true, MaxLines: minLines}),
		inset: inset, minLines: minLines, maxLines: maxLines,
	}
	f.entry = &entry{field: f}
	f.entry.MultiLine = maxLines > 1
	if f.entry.Wrapping = fyne.TextWrap(fyne.TextTruncateClip); f.entry.MultiLine {
		f.entry.Wrapping = fyne.TextWrapWord
	}
	f.entry.ExtendBaseWidget(f.entry)
	f.entry.OnChanged = f.edited
	f.Init(f, f.box, f.hint, f.entry)
	return f
}

// Text returns what is typed.
func (f *Field) Text() string { return f.entry.Text }

// SetText replaces what is typed and puts the caret at its end.
func (f *Field) SetText(text string) {
	if text == f.entry.Text {
		return
	}
	f.setting = true
	f.entry.SetText(text)
	f.entry.Entry.TypedKey(&fyne.KeyEvent{Name: fyne.KeyPageDown})
	f.setting = false
}

// SetPlaceholder replaces the words shown while nothing is typed.
func (f *Field) SetPlaceholder(text string) { f.hint.SetText(text) }

// Focus gives the Field the keyboard focus.
func (f *Field) Focus() { f.TakeFocus(f.entry) }

// Tapped makes the margin around the text part of the Field.
func (f *Field) Tapped(*fyne.PointEvent) { f.Focus() }

func (f *Field) edited(text string) {
	ShowIf(f.hint, text == "")
	if f.maxLines > f.minLines {
		f.Changed()
	}
	if !f.setting && f.OnChanged != nil {
		f.OnChanged(text)
	}
}

// SetMinLines changes how tall an empty Field is.
func (f *Field) SetMinLines(lines int) {
	if lines != f.minLines {
		f.minLines = lines
		f.Changed()
	}
}

// HeightFor implements Fitter.
func (f *Field) HeightFor(width float32) float32 {
	flow := textlayout.Flow{Width: width - f.inset.Left - f.inset.Right, Lines: f.maxLines}
	lines := textlayout.Set(flow, Style{}.Span(f.entry.Text)).Lines()
	return float32(min(max(lines, f.minLines), f.maxLines))*look.SizeBody.LineHeight() + f.inset.Top + f.inset.Bottom
}

// Arrange implements Arranger.
func (f *Field) Arrange(size fyne.Size) {
	in, own := f.inset, theme.InnerPadding()
	width, height := size.Width-in.Left-in.Right, size.Height-in.Top-in.Bottom
	Place(f.box, 0, 0, size.Width, size.Height)
	Place(f.hint, in.Left, in.Top, width, f.hint.HeightFor(width))
	Place(f.entry, in.Left-own, in.Top-own, width+2*own, height+2*own+1)
}

// FieldPaint returns the paint of the box around a Field.
func FieldPaint(focused bool) Paint {
	paint := Outlined
	if focused {
		paint.Stroke = look.Accent
	}
	return paint
}

func (f *Field) focusChanged(focused bool) {
	f.box.Set(FieldPaint(focused))
	if f.OnFocus != nil {
		f.OnFocus(focused)
	}
}

func (f *Field) submit() {
	if f.OnSubmit != nil {
		f.OnSubmit()
	}
}
