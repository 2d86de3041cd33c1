// Package feed is the scrolling column from which conversations, receipts, logs and previews are composed.
package feed

import (
	"net/url"

	"tickmark/widgets/markdown"
	"tickmark/widgets/scroll"
	"tickmark/widgets/scroll/textlayout"
	"tickmark/widgets/show"
)

// margin is the space on either side of the rows. A feed is meant to fill its pane from edge to edge.
const margin = 18

// Feed shows rows. Set, Follow, Place and the rest come from its list. A callback may call Set.
type Feed struct {
	scroll.List[show.Row]
	// OnTap reports a File, or an Activity that has details.
	OnTap func(row show.Row)
	// OnCheck reports the state that the person wants for the check box of a File, a Folder or a Group.
	OnCheck func(row show.Row, checked bool)
	// OnAction reports the action of a File or a Group, or one of a row of Actions.
	OnAction func(row show.Row, verb show.Verb)
	// OnCopy is given the whole of the text to put on the clipboard.
	OnCopy func(text string)
	// OnLink is given an http or https address.
	OnLink func(address *url.URL)
}

// New returns an empty feed.
func New() *Feed {
	f := &Feed{}
	f.Setup(f, show.Row.ID, f.newCell)
	f.Left, f.Right = margin, margin
	return f
}

// cell draws any kind of row, and turns what is done to it into the feed's callbacks.
type cell struct {
	textlayout.View
	feed     *Feed
	row      show.Row
	drawing  *textlayout.Drawing
	width    float32
	markdown markdown.Layout
}

func (f *Feed) newCell() scroll.Cell[show.Row] {
	c := &cell{feed: f}
	c.markdown.OnCopy, c.markdown.OnLink = c.copy, c.link
	c.ExtendBaseWidget(c)
	return c
}

func (c *cell) Fill(row show.Row, width float32) float32 {
	c.row, c.drawing, c.width = row, c.Blank(), width
	switch r := row.(type) {
	case show.TitleRow:
		return c.drawTitle(r)
	case show.TextRow:
		return c.drawText(r)
	case show.HeadingRow:
		return c.drawHeading(r)
	case show.PersonRow:
		return c.drawPerson(r)
	case show.ClaudeRow:
		return c.drawClaude(r)
	case show.ActivityRow:
		return c.drawActivity(r)
	case show.CodeRow:
		return c.drawCode(r)
	case show.FileRow:
		return c.drawFile(r)
	case show.FolderRow:
		return c.drawFolder(r)
	case show.GroupRow:
		return c.drawGroup(r)
	case show.StripRow:
		return c.drawStrip(r)
	case show.DiffRow:
		return c.drawDiff(r)
	case show.PicturesRow:
		return c.drawPictures(r)
	case show.ActionsRow:
		return c.drawActions(r)
	}
	return 0
}

func (c *cell) tap() {
	if c.feed.OnTap != nil {
		c.feed.OnTap(c.row)
	}
}

func (c *cell) check(checked bool) {
	if c.feed.OnCheck != nil {
		c.feed.OnCheck(c.row, checked)
	}
}

func (c *cell) act(verb show.Verb) {
	if c.feed.OnAction != nil {
		c.feed.OnAction(c.row, verb)
	}
}

func (c *cell) copy(text string) {
	if c.feed.OnCopy != nil {
		c.feed.OnCopy(text)
	}
}

func (c *cell) link(address *url.URL) {
	if c.feed.OnLink != nil {
		c.feed.OnLink(address)
	}
}
