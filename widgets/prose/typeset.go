package prose

import (
	"strconv"

	"tickmark/widgets/drawing"
	"tickmark/widgets/look"
	"tickmark/widgets/markdown"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// typesetter puts blocks on a drawing, one under another.
type typesetter struct {
	layout *Layout
	onto   *drawing.Drawing
	y      float32
	cut    bool
}

// column is the strip of the drawing that a block may use, and what it inherits from the blocks around it.
type column struct {
	x, width float32
	style    textlayout.Style
	lists    int
}

// indented leaves room to read in, however deep the nesting goes.
func (c column) indented(by float32) column {
	by = max(0, min(by, c.width-look.Scaled(90)))
	c.x, c.width = c.x+by, c.width-by
	return c
}

func gapBefore(block markdown.Block) float32 {
	if _, ok := block.(markdown.Heading); ok {
		return look.Scaled(14)
	}
	return look.Scaled(8)
}

// room reports whether there is space for more, and notes the cut if there is not.
func (t *typesetter) room() bool {
	t.cut = t.cut || t.onto.Full()
	return !t.cut
}

func (t *typesetter) blocks(blocks []markdown.Block, in column) {
	for i, block := range blocks {
		if !t.room() {
			return
		}
		if _, sublist := block.(markdown.List); i > 0 && sublist {
			t.y += look.Scaled(3)
		} else if i > 0 {
			t.y += gapBefore(block)
			t.onto.Join("\n\n")
		}
		t.block(block, in)
	}
}

func (t *typesetter) block(block markdown.Block, in column) {
	switch b := block.(type) {
	case markdown.Paragraph:
		t.y += t.text(drawing.RoleText, b.Spans, in, 0)
	case markdown.Heading:
		in.style = in.style.Bold()
		in.style.Size += look.Scaled(float32(max(0, 6-2*b.Level)))
		t.y += t.text(drawing.RoleHeading, b.Spans, in, 0)
	case markdown.List:
		t.list(b, in)
	case markdown.Quote:
		top := t.y
		in.style.Color = look.Color(look.Quiet)
		t.blocks(b.Blocks, in.indented(look.Scaled(13)))
		t.onto.Box(drawing.Rect{X: in.x, Y: top, W: 3, H: t.y - top}, drawing.Paint{Fill: look.Color(look.Line)})
	case markdown.Rule:
		t.y += 4
		t.rule(in)
		t.y += 4
	case markdown.Table:
		t.table(b, in)
	case markdown.Code:
		t.y += t.onto.Code(drawing.Rect{X: in.x, Y: t.y, W: in.width}, b.Language, b.Text, b.Text)
	}
}

func (t *typesetter) rule(in column) {
	t.onto.Box(drawing.Rect{X: in.x, Y: t.y, W: in.width, H: 1}, drawing.Paint{Fill: look.Color(look.Line)})
	t.y++
}

func (t *typesetter) list(list markdown.List, in column) {
	leading, indent := in.style.Leading(), look.Scaled(16)
	if list.Numbered {
		indent = look.Scaled(float32(11 + 9*len(strconv.Itoa(list.Start+len(list.Items)-1))))
	}
	in.lists++
	for i, item := range list.Items {
		if !t.room() {
			return
		}
		if i > 0 {
			t.y += look.Scaled(3)
		}
		inner, top := in, t.y
		if marker := markerOf(list, i, in.lists); marker != "" {
			t.onto.Text(drawing.OneLine(drawing.Rect{X: in.x, Y: top, W: indent, H: leading}), textlayout.Span{Text: marker, Style: in.style})
			inner = in.indented(indent)
			if len(item.Blocks) > 0 {
				t.onto.Join(" ")
			}
		}
		if item.Task {
			state, name := show.Unchecked, "☐"
			if item.Done {
				state, name = show.Checked, "☑"
			}
			t.onto.Check(inner.x, top+leading/2, state, name)
			inner = inner.indented(drawing.CheckWidth() + 7)
		}
		t.blocks(item.Blocks, inner)
		t.y = max(t.y, top+leading)
	}
}

func markerOf(list markdown.List, item, depth int) string {
	switch {
	case list.Numbered:
		return strconv.Itoa(list.Start+item) + "."
	case list.Items[item].Task:
		return ""
	}
	return [...]string{"–", "•"}[depth%2]
}

func (t *typesetter) flow(in column, align float32) textlayout.Flow {
	return textlayout.Flow{X: in.x, Y: t.y, Width: in.width, Leading: in.style.Leading(), Align: align, Prose: true}
}

// text sets spans at the present height and returns how much they took.
func (t *typesetter) text(role drawing.Role, spans []markdown.Span, in column, align float32) float32 {
	block := t.onto.TextAs(role, t.flow(in, align), t.styled(spans, in.style)...)
	t.cut = t.cut || block.Cut
	return block.Height()
}

func (t *typesetter) styled(spans []markdown.Span, base textlayout.Style) []textlayout.Span {
	styled := make([]textlayout.Span, len(spans))
	for i, span := range spans {
		style := base
		style.Font.Bold = base.Font.Bold || span.Style&markdown.Bold != 0
		style.Font.Italic = span.Style&markdown.Italic != 0
		style.Struck = span.Style&markdown.Struck != 0
		if span.Style&markdown.Mono != 0 {
			style.Font, style.Size, style.Tint = textlayout.Mono().Font, look.Px(base.Size*0.9), look.Color(look.Sidebar)
		}
		if span.Style&markdown.Aside != 0 {
			style.Color = look.Color(look.Quiet)
		}
		if span.Link != "" {
			style.Color, style.Underlined = look.Color(look.Accent), true
			styled[i].Do = func() { t.layout.OnLink(span.Link) }
		}
		styled[i].Text, styled[i].Style = span.Text, style
	}
	return styled
}
