package present

import (
	"cmp"
	"errors"
	"slices"

	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/tracker/reader"
	"tickmark/widgets/words"
)

// Unreadable returns the sentence for a file that could not be read, if that is what an error is.
func Unreadable(err error) (sentence string, known bool) {
	switch trouble, _ := errors.AsType[document.ReadError](err); {
	case trouble == document.ErrDamaged:
		return words.T("This file is damaged, or is not what its name says."), true
	case trouble == document.ErrLocked:
		return words.T("This file is locked with a password."), true
	case trouble == document.ErrTooLarge:
		return words.T("This file is too large to show here."), true
	case errors.Is(err, reader.ErrGaveUp):
		return words.T("This file takes too much time or memory to show here."), true
	}
	return "", false
}

// unshown says why a version cannot be shown, if it cannot.
func unshown(d *document.Document) string {
	switch {
	case d == nil:
		return ""
	case d.Size == 0:
		return words.T("This file is empty.")
	case d.Trouble != 0:
		sentence, _ := Unreadable(d.Trouble)
		return sentence
	case d.Kind == document.Unknown:
		return words.T("Tickmark cannot show this kind of file.")
	}
	return ""
}

// Comparison returns what the viewer says of two versions, briefly.
func Comparison(r *compare.Result) []string {
	const most = 40
	c, lines := newChanges(r), []string{summary(r)}
	// Results only follow from the other changes, so they come last.
	changes := slices.Clone(r.Changes)
	slices.SortStableFunc(changes, func(a, b compare.Change) int { return importance(a) - importance(b) })
	for _, change := range changes[:min(len(changes), most)] {
		lines = append(lines, c.line(change))
	}
	if more := len(changes) - most; more > 0 {
		lines = append(lines, words.N("%d more change", "%d more changes", more))
	}
	return lines
}

func importance(change compare.Change) int {
	switch {
	case change.Op == compare.Recalculated:
		return 2
	case change.Unit == compare.Sheets || change.Unit == compare.Parts || change.Unit == compare.Columns:
		return 0
	}
	return 1
}

// summary returns one line about all that changed.
func summary(r *compare.Result) string {
	before, after := unshown(r.Before), unshown(r.After)
	switch {
	case r.Before == nil || r.After == nil:
		return cmp.Or(before, after)
	case r.Identical:
		return words.Sentences(words.T("Nothing in it changed."), after)
	case r.Compared() && len(r.Changes) > 0:
		return tallyChanges(r)
	case r.Compared() && r.After.Kind == document.Text:
		return words.T("The words are the same. Only the line ends or the encoding changed.")
	case r.Compared() && r.Restyled:
		return words.T("The words and values are the same. Only the formatting changed.")
	case r.Compared():
		return words.T("The words and values are the same.")
	case before == "" && after == "":
		return words.T("These are different kinds of file.")
	case before == after:
		return words.Sentences(after, sizes(int64(r.Before.Size), int64(r.After.Size)))
	}
	return Line(words.T("Before: %s", cmp.Or(before, Size(int64(r.Before.Size)))), words.T("After: %s", cmp.Or(after, Size(int64(r.After.Size)))))
}

func sizes(before, after int64) string {
	return Line(words.T("Before: %s", Size(before)), words.T("After: %s", Size(after)))
}

// tallyChanges counts the changes of each kind, and names the first few sheets and parts.
func tallyChanges(r *compare.Result) string {
	type kind struct {
		noun noun
		op   compare.Op
	}
	var order []kind
	var named []string
	c, counts, slides := changes{Result: r}, map[kind]int{}, map[int]bool{}
	for _, change := range r.Changes {
		next := kind{c.nounOf(change), change.Op}
		switch {
		case change.Unit == compare.Sheets || change.Unit == compare.Parts:
			named = append(named, c.name(change))
			continue
		case r.After.Kind == document.Slides:
			slide := c.section(change.At)
			if slides[slide] {
				continue
			}
			if slides[slide], next, change.Count = true, (kind{nounSlide, r.Pairs[slide].Op}), 1; next.op == compare.Same {
				next.op = compare.Changed
			}
		case next.noun == nounSection:
			continue
		}
		if counts[next] == 0 {
			order = append(order, next)
		}
		counts[next] += change.Count
	}
	slices.SortFunc(order, func(a, b kind) int { return cmp.Or(cmp.Compare(a.noun, b.noun), cmp.Compare(a.op, b.op)) })
	var parts []string
	for _, each := range order {
		parts = append(parts, became(each.noun.count(counts[each]), each.op))
	}
	const mostNamed = 3
	if more := len(named) - mostNamed; more > 1 {
		named = append(named[:mostNamed], words.N("%d more change", "%d more changes", more))
	}
	return Line(append(parts, named...)...)
}

// noun is what a change is counted in.
type noun int

const (
	nounRow noun = iota
	nounColumn
	nounCell
	nounResult
	nounLine
	nounParagraph
	nounPage
	nounSlide
	nounPicture
	nounChart
	nounSection
)

func (n noun) count(count int) string {
	switch n {
	case nounRow:
		return words.N("%d row", "%d rows", count)
	case nounColumn:
		return words.N("%d column", "%d columns", count)
	case nounCell:
		return words.N("%d cell", "%d cells", count)
	case nounResult:
		return words.N("%d result of a formula", "%d results of formulas", count)
	case nounLine:
		return words.N("%d line", "%d lines", count)
	case nounPage:
		return words.N("%d page", "%d pages", count)
	case nounSlide:
		return words.N("%d slide", "%d slides", count)
	case nounPicture:
		return words.N("%d picture", "%d pictures", count)
	case nounChart:
		return words.N("%d chart", "%d charts", count)
	}
	return words.N("%d paragraph", "%d paragraphs", count)
}

func became(what string, op compare.Op) string {
	switch op {
	case compare.Added:
		return words.T("%s added", what)
	case compare.Removed:
		return words.T("%s removed", what)
	case compare.Moved:
		return words.T("%s moved", what)
	}
	return words.T("%s changed", what)
}
