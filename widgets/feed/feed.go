// Package feed is the scrolling column from which the thread, the sidebar, cards, receipts, logs and previews are composed.
package feed

import (
	"tickmark/widgets/drawing"
	"tickmark/widgets/prose"
	"tickmark/widgets/scroll"
	"tickmark/widgets/show"
)

// margin is the space on either side of the rows. A feed is meant to fill its pane from edge to edge.
const margin = 18

// Feed shows rows. Set, Lead, Place and the rest come from its list. A callback may call Set.
type Feed struct {
	scroll.List[show.Row]
	// OnTap reports a Task, a Job, a Shelved, a File or a Fold row, or an Activity that has details. OnReach reports one
	// of the first three when an arrow key has come to it, and OnMenu asks for its menu.
	OnTap, OnReach func(row show.Row)
	OnMenu         func(row show.Row) []show.Action
	// OnCheck reports the state that the person wants for the check box of a File, a Folder or a Group.
	OnCheck func(row show.Row, checked bool)
	// OnAction reports a button or a card of a row.
	OnAction func(row show.Row, verb show.Verb)
	// OnLink is given the Link of a span of markdown.
	OnLink func(address string)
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
	feed  *Feed
	row   show.Row
	onto  *drawing.Drawing
	width float32
	prose prose.Layout
}

func (f *Feed) newCell() scroll.Painter[show.Row] {
	c := &cell{feed: f}
	c.prose.OnLink = c.link
	return c.paint
}

func (c *cell) paint(onto *drawing.Drawing, row show.Row, width float32) float32 {
	c.row, c.onto, c.width = row, onto, width
	switch r := row.(type) {
	case show.TaskRow:
		return c.drawTask(r)
	case show.JobRow:
		return c.drawJob(r)
	case show.ResultsRow:
		return c.drawResults(r)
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
	case show.FoldRow:
		return c.drawFold(r)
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
	case show.FindingRow:
		return c.drawFinding(r)
	case show.ShelvedRow:
		return c.drawShelved(r)
	case show.BlockRow:
		return c.drawBlock(r)
	case show.GridRow:
		return c.drawGrid(r)
	case show.CellRow:
		return c.drawCell(r)
	case show.PhotosRow:
		return c.drawPhotos(r)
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

func (c *cell) link(address string) {
	if c.feed.OnLink != nil {
		c.feed.OnLink(address)
	}
}

// item returns the spot of a row that is tapped as a whole.
func (c *cell) item(area drawing.Rect, name string) drawing.Spot {
	return drawing.Spot{Rect: area, Line: area.Y, Role: drawing.RoleItem, Name: name, Paint: drawing.Rounded(nil, 6), Do: c.tap}
}

// button returns the spot of a button with no box.
func (c *cell) button(area drawing.Rect, action show.RowAction) drawing.Spot {
	return drawing.Spot{
		Rect: area, Line: area.Y, Role: drawing.RoleButton, Name: action.Label, On: action.On, Paint: drawing.Rounded(nil, 6), Do: func() { c.act(action.Verb) },
	}
}
