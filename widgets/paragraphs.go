package widgets

import (
	"tickmark/widgets/kit"
	"tickmark/widgets/show"
)

// textColumn is a column of texts that changes in length.
type textColumn struct {
	column *kit.Column
	texts  pool[*kit.Text]
}

func newTextColumn(gap float32) *textColumn { return &textColumn{column: kit.NewColumn(gap)} }

func (c *textColumn) set(count int, set func(i int, t *kit.Text)) {
	c.column.SetChildren(c.texts.fill(count, func() *kit.Text { return kit.NewText("", kit.Style{}) }, set)...)
}

func (c *textColumn) setParagraphs(paragraphs []show.Paragraph) {
	c.set(len(paragraphs), func(i int, t *kit.Text) {
		if p := paragraphs[i]; p.Quiet {
			t.Set(p.Text, styleNote)
		} else {
			t.Set(p.Text, styleWrapped)
		}
	})
}

func (c *textColumn) setStatuses(lines []show.Status) {
	c.set(len(lines), func(i int, t *kit.Text) {
		style := inTone(styleNote, lines[i].Tone)
		style.MaxLines = 3
		t.Set(lines[i].Text, style)
	})
}
