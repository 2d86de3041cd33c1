package widgets

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/markdown"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// noticeMostHeight bounds the scrolling part, which is what keeps a huge Code cheap on any page.
const noticeMostHeight = 460

// barRoom is how far the scrolling part reaches into the margin, to keep its bar off the text.
const barRoom = 12

var noticeInset = kit.Inset{Top: 13, Right: 16, Bottom: 14, Left: 16}

// Notice is the card for approvals, endings, errors and the steps of the first run. When it is too
// tall its text scrolls, and its field and buttons stay in view. It never takes the keyboard focus
// by itself, and gives it up when its Key changes, so a key meant for one card cannot answer the next.
type Notice struct {
	kit.Base
	// Markdown draws that part of a value. Its OnLink and OnCopy are the caller's to set.
	Markdown *markdown.View

	key           string
	asks          bool
	ground        *kit.Surface
	title         *kit.Text
	text, after   *textColumn
	body          *kit.Column
	code, details *codeBlock
	detailsText   string
	fold          *kit.Button
	unfolded      bool
	scroll        *kit.Scroll
	field         *kit.Field
	actions       *actionRow
	foot          *kit.Column
}

// NewNotice returns an empty Notice.
func NewNotice() *Notice {
	n := &Notice{
		Markdown: markdown.NewView(),
		ground:   kit.NewSurface(kit.Paint{}),
		title:    kit.NewText("", kit.Style{Bold: true, Wrap: true}),
		text:     newTextColumn(4), after: newTextColumn(4),
		body: kit.NewColumn(0),
		code: newCodeBlock(), details: newCodeBlock(),
		field: kit.NewField(""), actions: newActionRow(),
	}
	n.fold = kit.NewButton(words.T("Details"), kit.QuietLink, func() { n.Batch(func() { n.unfold(!n.unfolded) }) })
	opening := kit.NewColumn(2, n.title, n.text.column, n.body)
	content := kit.NewColumn(6, opening, n.code, n.after.column, kit.NewFlow(0, n.fold), n.details)
	n.scroll = kit.NewScroll(kit.NewMargin(kit.Inset{Right: barRoom}, content))
	n.foot = kit.NewColumn(gap, n.field, n.actions.flow)
	n.Init(n, n.ground, n.scroll, n.foot)
	n.Set(show.Notice{})
	return n
}

// Set shows a value.
func (n *Notice) Set(value show.Notice) {
	if value.Markdown == "" {
		n.setWith(value, nil)
		return
	}
	n.Markdown.SetText(value.Markdown)
	n.setWith(value, n.Markdown)
}

// setWith shows a body under the text. It should be a kit.Fitter, and embed kit.Base if its height changes.
func (n *Notice) setWith(value show.Notice, body fyne.CanvasObject) {
	fresh := value.Key != n.key
	n.asks = value.Tone == show.ToneAttention
	n.actions.left.wary, n.actions.right.wary = n.asks, n.asks
	if n.key = value.Key; fresh {
		n.ReleaseFocus()
	}
	n.Batch(func() {
		n.ground.Set(kit.Paint{Fill: look.Tint(value.Tone), Radius: look.Radius + 2})
		n.title.SetText(value.Title)
		n.text.setParagraphs(value.Text)
		n.body.SetChildren(body)
		if body != nil {
			n.body.Changed()
		}
		n.code.set(value.Code)
		n.after.setParagraphs(value.After)
		n.detailsText = value.Details
		kit.ShowIf(n.fold, value.Details != "")
		n.unfold(n.unfolded && !fresh)
		n.setField(value.Field, fresh)
		n.actions.set(n.bound(value.Left), n.bound(value.Right))
	})
	if fresh {
		n.scroll.SetOffset(0)
	}
}

func (n *Notice) unfold(open bool) {
	if n.unfolded = open; open {
		n.fold.SetIcon(kit.ShapeDown, true)
		n.details.set(n.detailsText)
	} else {
		n.fold.SetIcon(kit.ShapeRight, true)
		n.details.set("")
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
		return
	}
	for _, o := range n.actions.flow.Children() {
		if b := o.(*kit.Button); !b.Disabled() {
			n.TakeFocus(b)
			return
		}
	}
}

// heightWith returns the height when the scrolling part takes no more than most.
func (n *Notice) heightWith(width, most float32) float32 {
	in := noticeInset
	width -= in.Left + in.Right
	return in.Top + min(n.scroll.HeightFor(width+barRoom), most) + n.footRoom(width) + in.Bottom
}

func (n *Notice) footRoom(width float32) float32 {
	if height := n.foot.HeightFor(width); height > 0 {
		return height + 12
	}
	return 0
}

// HeightFor implements kit.Fitter.
func (n *Notice) HeightFor(width float32) float32 {
	return n.heightWith(width, look.Scaled(noticeMostHeight))
}

// leastHeight keeps more in view of a card that asks, since its text is what the answer rests on.
func (n *Notice) leastHeight(width float32) float32 {
	if n.asks {
		return n.heightWith(width, 6*bodyLine())
	}
	return n.heightWith(width, 3*bodyLine())
}

// Arrange implements kit.Arranger.
func (n *Notice) Arrange(size fyne.Size) {
	in := noticeInset
	width, bottom := size.Width-in.Left-in.Right, size.Height-in.Bottom
	foot := n.foot.HeightFor(width)
	kit.Place(n.ground, 0, 0, size.Width, size.Height)
	kit.Place(n.scroll, in.Left, in.Top, width+barRoom, bottom-n.footRoom(width)-in.Top)
	kit.Place(n.foot, in.Left, bottom-foot, width, foot)
}
