package drawing

import (
	"iter"
	"math"
	"regexp"
	"strings"

	"tickmark/widgets/textlayout"
)

func (d *Drawing) passages() iter.Seq[*mark] {
	return func(yield func(*mark) bool) {
		for i := range d.marks {
			if m := &d.marks[i]; m.passage && !yield(m) {
				return
			}
		}
	}
}

// Says returns all of the row's passages, with their joints.
func (d *Drawing) Says() string {
	var text strings.Builder
	for m := range d.passages() {
		text.WriteString(m.joint)
		text.WriteString(m.block.Text)
	}
	return text.String()
}

// Copy returns a stretch of what the row says, for the clipboard.
func (d *Drawing) Copy(from, to int) string {
	within := func(text string, start int) string {
		return text[max(0, min(from-start, len(text))):max(0, min(to-start, len(text)))]
	}
	var text strings.Builder
	for m := range d.passages() {
		part, end := within(m.block.Text, m.from), m.from+len(m.block.Text)
		onlySome := from >= m.from && to <= end && part != m.block.Text
		if part == m.block.Text && m.whole != "" {
			part = textlayout.Readable(m.whole)
		}
		if m.role == RoleCell && !onlySome {
			part = Cell(part)
		}
		text.WriteString(within(m.joint, m.from-len(m.joint)))
		text.WriteString(part)
	}
	// A row that has changed under a selection may have been cut inside a character.
	return strings.ToValidUTF8(text.String(), "")
}

var (
	formula = regexp.MustCompile(`^[\s\p{Z}]*[-=+@＝＋－＠]`)
	amount  = regexp.MustCompile(`^[-+][\p{Sc}\d.,%\p{Zs}]*$`)
)

// Cell returns text so that a spreadsheet takes it for one cell, and never for a formula.
func Cell(text string) string {
	if formula.MatchString(text) && !amount.MatchString(text) {
		text = "'" + text
	}
	if strings.HasPrefix(text, `"`) || strings.ContainsAny(text, "\t\n") {
		return `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
	}
	return text
}

// OffsetAt returns the place in what the row says that is nearest to a point, and whether that is on a passage.
func (d *Drawing) OffsetAt(x, y float32) (offset int, on bool) {
	var nearest *mark
	least, top, bottom := float32(math.MaxFloat32), float32(math.MaxFloat32), float32(0)
	for m := range d.passages() {
		if m.block.Lines() == 0 {
			continue
		}
		top, bottom = min(top, m.Y), max(bottom, m.Y+m.H)
		// Being on the same line counts for more than being near.
		if distance := max(0, m.X-x, x-m.X-m.W) + 100*max(0, m.Y-y, y-m.Y-m.H+1); distance < least {
			nearest, least = m, distance
		}
	}
	switch {
	case y < top:
		return 0, false
	case y >= bottom:
		return d.length, false
	}
	return nearest.from + nearest.block.OffsetAt(x, y-nearest.down), least == 0
}

// Caret returns where an offset is drawn, as an area with no width. It is not ok if the row shows no passage.
func (d *Drawing) Caret(offset int) (caret Rect, ok bool) {
	for m := range d.passages() {
		if ok && m.from > offset {
			break
		}
		if b := m.block; b.Lines() > 0 {
			at := max(0, min(offset-m.from, len(b.Text)))
			caret, ok = Rect{X: b.X(at), Y: b.Top(b.LineOf(at)) + m.down, H: b.Flow.Leading}, true
		}
	}
	return caret, ok
}

// Paragraph returns the extent of the paragraph, cell or line of code that holds an offset.
func (d *Drawing) Paragraph(offset int) (from, to int) {
	for m := range d.passages() {
		if text := m.block.Text; m.from <= offset {
			at := min(offset-m.from, len(text))
			rest, _, _ := strings.Cut(text[at:], "\n")
			from, to = m.from+strings.LastIndexByte(text[:at], '\n')+1, m.from+at+len(rest)
		}
	}
	return from, to
}
