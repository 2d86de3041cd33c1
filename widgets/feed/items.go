package feed

import (
	"fyne.io/fyne/v2"

	"tickmark/widgets/drawing"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/show"
	"tickmark/widgets/textlayout"
)

// TaskHeight returns the height of a row of a checklist.
func TaskHeight(tight bool) float32 {
	if tight {
		return look.Scaled(38)
	}
	return look.Scaled(52)
}

// choice adds the spot of a row that can be selected, on a fill if it is.
func (c *cell) choice(area drawing.Rect, name string, selected bool, fill fyne.ThemeColorName) {
	spot, feed, row := c.item(area, name), c.feed, c.row
	if spot.On, spot.Paint = selected, drawing.Rounded(nil, look.Radius); selected {
		spot.Paint.Fill = look.Color(fill)
	}
	if feed.OnReach != nil {
		spot.Reach = func() { feed.OnReach(row) }
	}
	if feed.OnMenu != nil {
		spot.Menu = func() []show.Action { return feed.OnMenu(row) }
	}
	c.onto.Spot(spot)
}

func (c *cell) drawTask(r show.TaskRow) float32 {
	const gap = 10
	area, icon := drawing.Rect{W: c.width, H: TaskHeight(r.Tight)}, kit.IconSize()
	title, detail := textlayout.Span{Text: r.Title, Style: textlayout.Body()}, textlayout.Span{Text: r.Detail, Style: textlayout.Detail()}
	switch r.Mark {
	case show.MarkAdd:
		title.Style.Color = look.Color(look.Accent)
	case show.MarkInProgress:
		title.Style.Font.Bold = true
	case show.MarkDropped, show.MarkUndone:
		title.Style.Color = look.Color(look.Quiet)
	}
	c.choice(area, r.Title, r.Selected, look.AccentTint)
	c.drawMark(r.Mark, gap+icon/2, area.H/2)
	line := drawing.Rect{X: 2*gap + icon, W: c.width - 3*gap - icon, H: title.Style.Leading()}
	if r.Pill != "" {
		width := min(pillWidth(r.Pill), line.W/2)
		c.pill(r.Pill, r.PillTone, c.width-gap-width, area.H/2, width)
		line.W -= width + gap
	}
	if line.Y = look.Px((area.H - line.H) / 2); r.Detail != "" {
		line.Y = look.Px((area.H - line.H - detail.Style.Leading() + 1) / 2)
	}
	if c.onto.Text(drawing.OneLine(line), title); r.Detail != "" {
		line.Y, line.H = line.Y+line.H-1, detail.Style.Leading()
		c.onto.Text(drawing.OneLine(line), detail)
	}
	return area.H
}

// jobInset is the room at each side of the text in the sidebar, and in the viewer's list of files.
const jobInset = 8

// drawJob draws a job or, if its key has no name, the title of a group.
func (c *cell) drawJob(r show.JobRow) float32 {
	body, small := textlayout.Body(), textlayout.Detail()
	line := drawing.Rect{X: jobInset, W: c.width - 2*jobInset, H: small.Leading()}
	if r.Key.Name == "" {
		line.Y = look.Scaled(36) - line.H - 5
		c.onto.Label(line, r.Title, small.Bold())
		return look.Scaled(36)
	}
	area := drawing.Rect{W: c.width, H: look.Scaled(51)}
	if r.Excerpt.Match != "" {
		area.H += line.H
	}
	c.choice(area, r.Title, r.Selected, look.Background)
	line.Y, line.H = look.Scaled(7), body.Leading()
	c.onto.Label(line, r.Title, body)
	line.Y, line.H = line.Y+line.H, small.Leading()
	c.onto.Label(line, r.Detail, small.In(look.Color(look.Ink(r.Tone))))
	if found := r.Excerpt; found.Match != "" {
		line.Y += line.H
		match := textlayout.Span{Text: found.Match, Style: small.Bold().In(look.Color(look.Text))}
		c.onto.Caption(drawing.OneLine(line), textlayout.Span{Text: found.Before, Style: small}, match, textlayout.Span{Text: found.After, Style: small})
	}
	return area.H + 3
}

func (c *cell) drawShelved(r show.ShelvedRow) float32 {
	area := drawing.Rect{W: c.width, H: look.Scaled(36)}
	c.choice(area, r.Name, r.Selected, look.AccentTint)
	name := drawing.Rect{X: jobInset, W: c.width - 2*jobInset, H: area.H}
	if r.Pill != "" {
		width := min(pillWidth(r.Pill), name.W/2)
		c.pill(r.Pill, r.Tone, name.X, area.H/2, width)
		name.X, name.W = name.X+width+8, name.W-width-8
	}
	c.onto.Label(name, oneLine(r.Name), textlayout.Body())
	return area.H + 4
}
