package compare

import (
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// contextLines is how many unchanged lines stand on each side of a change.
const contextLines = 3

func texts(a, b []byte) (Result, error) {
	before, after, err := both(a, b, splitLines)
	if err != nil {
		return Result{}, err
	}
	// Endings count only when nothing else changed, so that they do not bury a real edit.
	x, y := withoutEndings(before), withoutEndings(after)
	if !slices.Equal(x, y) {
		return hunks(Text, x, y, edits(x, y)), nil
	}
	var changes []edit
	for i := range before {
		switch last := len(changes) - 1; {
		case before[i] == after[i]:
		case last >= 0 && changes[last].End == i:
			changes[last].End, changes[last].ReplEnd = i+1, i+1
		default:
			changes = append(changes, edit{Start: i, End: i + 1, ReplStart: i, ReplEnd: i + 1})
		}
	}
	r := hunks(Text, x, y, changes)
	r.FormatOnly = len(changes) > 0
	return r, nil
}

// splitLines gives the lines with their endings. Bytes that are not UTF-8 are kept as they are, so
// that a change among them is still seen.
func splitLines(data []byte) ([]string, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := string(data)
	if err != nil || strings.Contains(text, "\x00") {
		return nil, errDamaged
	}
	n := strings.Count(text, "\n")
	if n > MaxLines {
		return nil, errTooLarge
	}
	return slices.AppendSeq(make([]string, 0, n+1), strings.Lines(text)), nil
}

func withoutEndings(lines []string) []string {
	bare := make([]string, len(lines))
	for i, line := range lines {
		bare[i] = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
	}
	return bare
}

// hunks lays out the changes from a to b with their context.
func hunks(kind Kind, a, b []string, changes []edit) Result {
	r := Result{Kind: kind}
	rows := 0
	for _, c := range changes {
		rows += c.End - c.Start + c.ReplEnd - c.ReplStart
	}
	r.Lines = slices.Grow(r.Lines, rows+min(len(a), len(changes)*(2*contextLines+1)))
	show := func(op Op, lines []string) {
		for _, line := range lines {
			r.add(op, line)
		}
	}
	shown := 0
	for i, c := range changes {
		from := max(shown, c.Start-contextLines)
		if i > 0 && from > shown {
			r.add(Gap, "")
		}
		show(Same, a[from:c.Start])
		show(Removed, a[c.Start:c.End])
		show(Added, b[c.ReplStart:c.ReplEnd])
		shown = min(c.End+contextLines, len(a))
		if i+1 < len(changes) {
			shown = min(shown, changes[i+1].Start)
		}
		show(Same, a[c.End:shown])
	}
	return r
}
