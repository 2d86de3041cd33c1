package present

import (
	"fmt"

	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Comparison is what changed in a file.
type Comparison struct {
	File   tracker.FileChange
	Result compare.Result
	Err    error
}

func (c *Comparison) counts() string {
	if c == nil || c.Result.Added+c.Result.Removed == 0 {
		return ""
	}
	return fmt.Sprintf("+%d −%d", c.Result.Added, c.Result.Removed)
}

var diffKinds = map[compare.Op]show.DiffKind{
	compare.Same: show.DiffSame, compare.Added: show.DiffAdded, compare.Removed: show.DiffRemoved,
	compare.Gap: show.DiffGap, compare.Heading: show.DiffHeading,
}

func (c *Comparison) add(r *show.Rows) {
	switch file, result := c.File, c.Result; {
	case c.Err != nil:
		title, text, _ := Problem(c.Err)
		r.AddNotes("comparison", words.Sentences(words.T("%s.", title), text), sizes(file))
	case result.Kind == compare.Image:
		r.Add(show.PicturesRow{Key: show.ID{Kind: "pictures"}, Before: result.Before, After: result.After})
	case result.TooLarge:
		r.AddNotes("comparison", words.T("This file is too large to compare."), sizes(file))
	case result.FormatOnly && result.Kind != compare.Text:
		r.AddNotes("comparison", words.T("The words and values are the same. Something else changed, such as the formatting, a picture, a chart or a note."))
	case result.FormatOnly:
		r.AddNotes("comparison", words.T("The words and values are the same. Only the formatting changed."))
	case file.Before != nil && file.After != nil && file.Before.Content == file.After.Content:
		r.AddNotes("comparison", words.T("Its content is the same."))
	case len(result.Lines) == 0:
		r.AddNotes("comparison", sizes(file))
	default:
		lines := result.Lines
		r.AddRun(len(lines), func(i int) show.Row {
			return show.DiffRow{Key: show.Kind("line").At(i), Text: lines[i].Text, Kind: diffKinds[lines[i].Op], First: i == 0, Last: i == len(lines)-1}
		})
	}
}

func sizes(file tracker.FileChange) string {
	var before, after string
	if file.Before != nil {
		before = words.T("Before: %s", Size(file.Before.Size))
	}
	if file.After != nil {
		after = words.T("After: %s", Size(file.After.Size))
	}
	return Line(before, after)
}
