// Package prose sets markdown on a drawing. What is too long is shown in part, and says so.
package prose

import (
	"reflect"

	"tickmark/widgets/drawing"
	"tickmark/widgets/markdown"
	"tickmark/widgets/textlayout"
)

// Layout lays one text out again and again as it grows, redoing only the blocks that have changed.
type Layout struct {
	// OnLink is given the Link of a span. It may not be nil.
	OnLink func(address string)

	source string
	doc    markdown.Document
	laid   []*laidBlock
	width  float32
	style  textlayout.Style
}

type laidBlock struct {
	block   markdown.Block
	drawing drawing.Drawing
	height  float32
	cut     bool
}

// Draw puts source on a drawing from y down, and returns where it ends. If it reports that the text is shown in
// part, it has added a note that promises a Copy button, which the caller must supply.
func (l *Layout) Draw(onto *drawing.Drawing, source string, y, width float32) (bottom float32, partial bool) {
	if source != l.source {
		l.doc = markdown.Parse(source)
	}
	if style := textlayout.Body(); width != l.width || style != l.style {
		l.laid, l.width, l.style = nil, width, style
	}
	l.source, l.laid = source, l.laid[:min(len(l.laid), len(l.doc.Blocks))]
	for i, block := range l.doc.Blocks {
		if partial = partial || onto.Full(); partial {
			break
		}
		if i == len(l.laid) || !reflect.DeepEqual(l.laid[i].block, block) {
			l.laid = append(l.laid[:i], l.lay(block, onto.Unseen))
		}
		if i > 0 {
			y += gapBefore(block)
			onto.Join("\n\n")
		}
		onto.Append(&l.laid[i].drawing, y)
		y, partial = y+l.laid[i].height, l.laid[i].cut
	}
	if partial = partial || l.doc.Partial; partial {
		y += onto.Partial(0, y, width)
	}
	return y, partial
}

func (l *Layout) lay(block markdown.Block, unseen bool) *laidBlock {
	laid := &laidBlock{block: block, drawing: drawing.Drawing{Unseen: unseen}}
	t := typesetter{layout: l, onto: &laid.drawing}
	t.block(block, column{width: l.width, style: l.style})
	laid.height, laid.cut = t.y, t.cut
	return laid
}
