package widgets

import (
	"slices"

	"tickmark/widgets/feed"
	"tickmark/widgets/kit"
	"tickmark/widgets/scroll"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Notice is the card for approvals, endings, errors and the steps of the first run. It never takes the
// keyboard focus by itself, and gives it up when its Key changes, so a key meant for one card cannot answer the next.
type Notice struct {
	card
	// Text holds all but the buttons. Its OnLink is the caller's to set.
	Text *feed.Feed

	value    show.Notice
	rows     []show.Row
	unfolded bool
	field    *kit.Field
}

// NewNotice returns an empty Notice.
func NewNotice() *Notice {
	n := &Notice{Text: feed.New(), field: kit.NewField("")}
	n.Text.Left, n.Text.Right, n.bodyHeight = cardInset.Left, cardInset.Right, n.Text.HeightUpTo
	n.Text.OnTap = func(show.Row) {
		n.unfolded = !n.unfolded
		if n.setRows(); n.unfolded {
			n.Text.ScrollTo(len(n.rows) - 1)
		}
	}
	n.initCard(n, n.Text, n.field)
	n.Set(show.Notice{})
	return n
}

// Set shows a value.
func (n *Notice) Set(value show.Notice) {
	fresh := value.Key != n.value.Key
	if n.value = value; fresh {
		n.ReleaseFocus()
		n.unfolded = false
	}
	n.Batch(func() {
		n.setTone(value.Tone)
		if n.setRows(); fresh {
			n.Text.SetPlace(scroll.Place{})
		}
		n.setField(value.Field, fresh)
		n.actions.set(n.bound(value.Left), n.bound(value.Right))
	})
}

func (n *Notice) setRows() {
	var rows []show.Row
	add := func(wanted bool, row show.Row) {
		if wanted {
			rows = append(rows, row)
		}
	}
	addText := func(paragraphs []show.Paragraph) {
		for _, p := range paragraphs {
			add(true, show.TextRow{Text: p.Text, Quiet: p.Quiet, Small: p.Quiet})
		}
	}
	v := n.value
	add(v.Title != "", show.TextRow{Text: v.Title, Strong: true})
	addText(v.Text)
	add(v.Markdown != "", show.ClaudeRow{Markdown: v.Markdown, Bare: true})
	add(v.Code != "", show.CodeRow{Text: v.Code, Literal: true})
	addText(v.After)
	add(v.Details != "", show.FoldRow{Text: words.T("Details"), Open: n.unfolded})
	add(v.Details != "" && n.unfolded, show.CodeRow{Text: v.Details, Literal: true})
	if !slices.Equal(rows, n.rows) {
		n.rows = rows
		n.Text.Set(len(rows), func(i int) show.Row { return rows[i] })
		n.Changed()
	}
}

func (n *Notice) setField(field *show.NoticeField, fresh bool) {
	kit.ShowIf(n.field, field != nil)
	if fresh || field == nil {
		n.field.SetText("")
	}
	if field != nil {
		n.field.SetPlaceholder(field.Placeholder)
		n.field.OnSubmit = func() { callWith(field.OnSubmit, n.field.Text()) }
	}
}

func (n *Notice) bound(actions []show.NoticeAction) []show.Action {
	bound := make([]show.Action, len(actions))
	for i, a := range actions {
		bound[i] = show.Action{Label: a.Label, Primary: a.Primary, Disabled: a.Disabled, Do: func() { callWith(a.Do, n.field.Text()) }}
	}
	return bound
}

// Focus moves the keyboard focus to the field, or else to the first button that can be pressed. It
// is for when the person asks to go to the card.
func (n *Notice) Focus() {
	if n.field.Visible() {
		n.field.Focus()
		n.foot.Reveal()
	} else {
		n.focusButton()
	}
}
