package drawing

import (
	"cmp"

	"tickmark/widgets/textlayout"
)

// text is a block in its place.
type text struct {
	block *textlayout.Block
	// down is how far it lies below where it was set.
	down float32
	// passage is set if it is part of what the row says. That holds the joint, and then the block's text at from.
	passage bool
	joint   string
	from    int
	// whole, if set, is what a copy of all of it gives, where the block holds only one line's worth.
	whole string
	// done takes its place once its spot has been pressed.
	done *textlayout.Block
}

// Text adds a passage: text that can be selected, and is part of what the row says.
func (d *Drawing) Text(flow textlayout.Flow, spans ...textlayout.Span) *textlayout.Block {
	return d.TextAs(RoleText, flow, spans...)
}

// TextAs is Text in another role.
func (d *Drawing) TextAs(role Role, flow textlayout.Flow, spans ...textlayout.Span) *textlayout.Block {
	if d.Unseen {
		return d.Say(role, flow, spans...)
	}
	block := textlayout.Set(flow, spans...)
	block.Links(func(from, to int, do func()) {
		top, bottom := block.Top(block.LineOf(from)), block.Top(block.LineOf(to-1)+1)
		d.Spot(Spot{
			X: flow.X, Y: top, W: flow.Width, H: bottom - top, Line: top, Role: RoleLink, Name: block.Text[from:to],
			Paint: Rounded(nil, 4), Do: do, link: link{block: block, from: from, to: to},
		})
	})
	return d.passage(role, block)
}

// Say adds a passage that is not drawn. What a row says must not depend on its width, so that a selection
// keeps its place.
func (d *Drawing) Say(role Role, flow textlayout.Flow, spans ...textlayout.Span) *textlayout.Block {
	return d.passage(role, textlayout.Read(flow, spans...))
}

func (d *Drawing) passage(role Role, block *textlayout.Block) *textlayout.Block {
	m := markOf(block)
	m.role, m.passage, m.joint = role, true, d.nextJoint()
	m.from = d.length + len(m.joint)
	d.marks, d.length = append(d.marks, m), m.from+len(block.Text)
	return block
}

// CopiesAs gives the last passage the text that a copy of all of it has.
func (d *Drawing) CopiesAs(whole string) { d.marks[len(d.marks)-1].whole = whole }

func markOf(block *textlayout.Block) mark {
	flow := block.Flow
	return mark{kind: textMark, X: flow.X, Y: flow.Y, W: flow.Width, H: block.Height(), block: block}
}

// Join says what stands between the last passage and the next, in place of a line break.
func (d *Drawing) Join(joint string) { d.joint = joint }

func (d *Drawing) nextJoint() (joint string) {
	if d.said {
		joint = cmp.Or(d.joint, "\n")
	}
	d.said, d.joint = true, ""
	return joint
}

// Caption adds text that cannot be selected, and returns its height.
func (d *Drawing) Caption(flow textlayout.Flow, spans ...textlayout.Span) float32 {
	if d.Unseen {
		return 0
	}
	m := markOf(textlayout.Set(flow, spans...))
	d.marks = append(d.marks, m)
	return m.H
}

// Label adds a caption of one line, centred in the height of r and cut to its width.
func (d *Drawing) Label(r Rect, text string, style textlayout.Style) {
	if text != "" {
		d.Caption(OneLine(r), textlayout.Span{Text: text, Style: style})
	}
}

// OneLine returns the flow of one line that fills an area.
func OneLine(r Rect) textlayout.Flow {
	return textlayout.Flow{X: r.X, Y: r.Y, Width: r.W, Leading: r.H, Lines: 1}
}
