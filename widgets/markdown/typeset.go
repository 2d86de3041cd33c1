package markdown

import (
	"net/url"
	"strconv"

	"tickmark/widgets/look"
	"tickmark/widgets/scroll/textlayout"
)

// typesetter puts blocks on a drawing, one under another.
type typesetter struct {
	layout  *Layout
	drawing *textlayout.Drawing
	y       float32
	cut     bool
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

func gapBefore(block Block) float32 {
	if _, ok := block.(Heading); ok {
		return look.Scaled(14)
	}
	return look.Scaled(8)
}

// room reports whether there is space for more, and notes the cut if there is not.
func (t *typesetter) room() bool {
	t.cut = t.cut || t.drawing.Full()
	return !t.cut
}

func (t *typesetter) blocks(blocks []Block, in column) {
	for i, block := range blocks {
		if !t.room() {
			return
		}
		if _, sublist := block.(List); i > 0 && sublist {
			t.y += look.Scaled(3)
		} else if i > 0 {
			t.y += gapBefore(block)
		}
		t.block(block, in)
	}
}

func (t *typesetter) block(block Block, in column) {
	switch b := block.(type) {
	case Paragraph:
		t.y += t.text(b.Spans, in, 0)
	case Heading:
		in.style = in.style.Bold()
		in.style.Size += look.Scaled(float32(max(0, 6-2*b.Level)))
		t.y += t.text(b.Spans, in, 0)
	case List:
		t.list(b, in)
	case Quote:
		top := t.y
		in.style.Color = look.Color(look.Quiet)
		t.blocks(b.Blocks, in.indented(look.Scaled(13)))
		t.drawing.Box(textlayout.Rect{X: in.x, Y: top, W: 3, H: t.y - top}, textlayout.Paint{Fill: look.Color(look.Line)})
	case Rule:
		t.y += 4
		t.rule(in)
		t.y += 4
	case Table:
		t.table(b, in)
	case Code:
		t.y += t.drawing.Code(textlayout.Rect{X: in.x, Y: t.y, W: in.width}, b.Language, b.Text, t.layout.OnCopy)
	}
}

func (t *typesetter) rule(in column) {
	t.drawing.Box(textlayout.Rect{X: in.x, Y: t.y, W: in.width, H: 1}, textlayout.Paint{Fill: look.Color(look.Line)})
	t.y++
}

func (t *typesetter) list(list List, in column) {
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
		inner, marker := in, textlayout.Rect{X: in.x, Y: t.y, W: indent, H: leading}
		if list.Numbered {
			t.drawing.Label(marker, strconv.Itoa(list.Start+i)+".", in.style)
			inner = in.indented(indent)
		} else if !item.Task {
			t.drawing.Label(marker, [...]string{"–", "•"}[in.lists%2], in.style)
			inner = in.indented(indent)
		}
		if item.Task {
			t.drawing.Check(inner.x, t.y+look.Px((leading-textlayout.CheckSize())/2), item.Done, false)
			inner = inner.indented(textlayout.CheckSize() + 7)
		}
		t.blocks(item.Blocks, inner)
		t.y = max(t.y, marker.Y+leading)
	}
}

// text sets spans at the present height and returns how much they took.
func (t *typesetter) text(spans []Span, in column, align float32) float32 {
	flow := textlayout.Flow{X: in.x, Y: t.y, Width: in.width, Leading: in.style.Leading(), Align: align}
	extent := t.drawing.Text(flow, t.styled(spans, in.style)...)
	t.cut = t.cut || extent.Cut
	return extent.Height
}

func (t *typesetter) styled(spans []Span, base textlayout.Style) []textlayout.Span {
	styled := make([]textlayout.Span, len(spans))
	for i, span := range spans {
		style := base
		style.Font.Bold = base.Font.Bold || span.Style&Bold != 0
		style.Font.Italic = span.Style&Italic != 0
		style.Struck = span.Style&Struck != 0
		if span.Style&Mono != 0 {
			style.Font, style.Size, style.Tint = textlayout.Mono().Font, look.Px(base.Size*0.9), look.Color(look.Sidebar)
		}
		if span.Style&Aside != 0 {
			style.Color = look.Color(look.Quiet)
		}
		if span.Link != "" {
			style.Color, style.Underlined = look.Color(look.Accent), true
			styled[i].Do = t.layout.follow(span.Link)
		}
		styled[i].Text, styled[i].Style = span.Text, style
	}
	return styled
}

func (l *Layout) follow(link string) func() {
	return func() {
		if address, err := url.Parse(link); err == nil {
			l.OnLink(address)
		}
	}
}
