package app

import (
	"fmt"
	"reflect"
	"slices"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/widgets/feed"
	"tickmark/widgets/words"
)

// comparison is the file that is opened in a list, and what changed in it.
type comparison struct {
	file tracker.FileChange
	// after is one more than the file's line in its list, so that the zero value opens nothing.
	after  int
	result *compare.Result
	err    error
}

func (c *comparison) line() int { return c.after - 1 }

func (c *comparison) start(l *fileList, line int) {
	a, file := l.page.app, l.files[l.lines[line]]
	*c = comparison{file: file, after: line + 1}
	if l.page.shown.job == nil || file.Dir() {
		return
	}
	fetch(a, func() (compare.Result, error) { return a.sup.Compare(file) }, func(result compare.Result, err error) {
		if reflect.DeepEqual(c.file, file) {
			c.result, c.err = &result, err
		}
	})
}

// follow keeps the same file open in a list that has changed.
func (c *comparison) follow(l *fileList) {
	if c.after == 0 {
		return
	}
	switch line := slices.IndexFunc(l.lines, func(i int) bool { return i >= 0 && l.files[i].Path == c.file.Path }); {
	case line < 0:
		*c = comparison{}
	case reflect.DeepEqual(l.files[l.lines[line]], c.file):
		c.after = line + 1
	default:
		c.start(l, line)
	}
}

func (c *comparison) counts() string {
	if c.result == nil || c.result.Added+c.result.Removed == 0 {
		return ""
	}
	return fmt.Sprintf("+%d −%d", c.result.Added, c.result.Removed)
}

var diffKinds = map[compare.Op]feed.DiffKind{
	compare.Same: feed.DiffSame, compare.Added: feed.DiffAdded, compare.Removed: feed.DiffRemoved,
	compare.Gap: feed.DiffGap, compare.Heading: feed.DiffHeading,
}

func (c *comparison) add(r *rows) {
	file, result := c.file, c.result
	switch {
	case file.Dir():
		r.addNotes("comparison", words.T("This is a folder."))
	case result == nil:
		r.addNotes("comparison", words.T("Comparing…"))
	case c.err != nil:
		title, text, _ := phrase.Problem(c.err)
		r.addNotes("comparison", words.Sentences(words.T("%s.", title), text), sizes(file))
	case result.Kind == compare.Image:
		r.add(feed.Pictures{Key: "pictures", Before: result.Before, After: result.After})
	case result.TooLarge:
		r.addNotes("comparison", words.T("This file is too large to compare."), sizes(file))
	case result.FormatOnly:
		r.addNotes("comparison", words.T("The words and values are the same. Only the formatting changed."))
	case file.Before != nil && file.After != nil && file.Before.Content == file.After.Content:
		r.addNotes("comparison", words.T("Its content is the same."))
	case len(result.Lines) == 0:
		r.addNotes("comparison", sizes(file))
	default:
		lines := result.Lines
		r.addRun(len(lines), func(i int) feed.Row {
			return feed.DiffLine{Key: indexKey("line", i), Text: lines[i].Text, Kind: diffKinds[lines[i].Op], First: i == 0, Last: i == len(lines)-1}
		})
	}
}

func sizes(file tracker.FileChange) string {
	var before, after string
	if file.Before != nil {
		before = words.T("Before: %s", phrase.Size(file.Before.Size))
	}
	if file.After != nil {
		after = words.T("After: %s", phrase.Size(file.After.Size))
	}
	return phrase.Line(before, after)
}
