package present

import (
	"cmp"
	"strconv"
	"strings"

	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/widgets/words"
)

// changes words the changes of one comparison. It belongs to one goroutine.
type changes struct {
	*compare.Result
	// formatters are those of the earlier version and the later.
	formatters [2]*document.Formatter
}

func newChanges(r *compare.Result) changes {
	return changes{r, [2]*document.Formatter{document.NewFormatter(r.Before, Date), document.NewFormatter(r.After, Date)}}
}

func (c changes) nounOf(change compare.Change) noun {
	switch {
	case change.Op == compare.Recalculated:
		return nounResult
	case change.Unit != compare.Blocks:
		return map[compare.Unit]noun{compare.Rows: nounRow, compare.Columns: nounColumn, compare.Cells: nounCell}[change.Unit]
	case c.After.Kind == document.Text:
		return nounLine
	case c.Block(change.At).Section():
		return nounSection
	}
	kinds := map[document.BlockKind]noun{document.TableRow: nounRow, document.Page: nounPage, document.Figure: nounPicture, document.Chart: nounChart}
	if found, ok := kinds[c.Block(change.At).Kind]; ok {
		return found
	}
	return nounParagraph
}

// section returns the pair that starts the slide or other section which a pair is in, or zero.
func (c changes) section(pair int) int {
	for pair > 0 && (!c.Block(pair).Section() || c.Block(pair).Kind == document.SpeakerNotes) {
		pair--
	}
	return pair
}

func sectionName(block document.Block) string {
	switch block.Kind {
	case document.Page:
		return words.T("Page %d", block.Level)
	case document.Slide:
		return words.T("Slide %d", block.Level)
	case document.SpeakerNotes:
		return words.T("Speaker notes")
	case document.Header:
		return words.T("Header")
	case document.Footer:
		return words.T("Footer")
	case document.Footnotes:
		return words.T("Footnotes")
	case document.Comments:
		return words.T("Comments")
	}
	return ""
}

// partName says what a part is, with its name if it has one.
func partName(kind document.PartKind, name string) string {
	what := map[document.PartKind]string{
		document.PartSheet: words.T("sheet"), document.PartChart: words.T("chart"), document.PartNote: words.T("note"),
		document.PartPicture: words.T("picture"), document.PartLink: words.T("link"), document.PartShape: words.T("shape"),
		document.PartPivot: words.T("pivot table"), document.PartMacros: words.T("macros"),
	}[kind]
	if what = cmp.Or(what, words.T("embedded object")); name == "" {
		return what
	}
	return words.T("%[1]s “%[2]s”", what, brief(name, 80))
}

// brief returns a text on one line, cut after so many characters.
func brief(text string, most int) string {
	runes := []rune(strings.NewReplacer("\n", " ", "\t", " | ").Replace(text[:min(len(text), 4*most+4)]))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}

// sheet returns a sheet as it is now, or else as it was.
func (c changes) sheet(index int) document.Sheet {
	if s := c.Sheets[index]; s.After >= 0 {
		return c.After.Sheets[s.After]
	}
	return c.Before.Sheets[c.Sheets[index].Before]
}

// name words a change to a whole sheet or a part.
func (c changes) name(change compare.Change) string {
	if change.Unit == compare.Parts {
		return became(partName(c.Parts[change.At].Kind, c.Parts[change.At].Name), change.Op)
	}
	now := c.sheet(change.Sheet)
	name := partName(document.PartSheet, now.Name)
	if change.Op != compare.Changed {
		return became(name, change.Op)
	}
	if was := c.Before.Sheets[c.Sheets[change.Sheet].Before]; was.Name != now.Name {
		return words.T("%[1]s renamed to “%[2]s”", partName(document.PartSheet, was.Name), now.Name)
	} else if now.Hidden {
		return words.T("%s hidden", name)
	}
	return words.T("%s no longer hidden", name)
}

// place returns the index of a row or a column as it is now, or else as it was.
func place(p compare.Pair) int {
	if p.After >= 0 {
		return int(p.After)
	}
	return int(p.Before)
}

// cells returns both versions of a row. One that is missing is nil.
func (c changes) cells(s compare.Sheet, row compare.Pair) (before, after []document.Cell) {
	if row.Before >= 0 {
		before = c.Before.Sheets[s.Before].Rows[row.Before].Cells(nil)
	}
	if row.After >= 0 {
		after = c.After.Sheets[s.After].Rows[row.After].Cells(nil)
	}
	return before, after
}

// contrast returns two versions of a cell, in as much detail as it takes to tell them apart.
func (c changes) contrast(a, b document.Cell) (was, now string) {
	if was, now = c.formatters[0].Show(a), c.formatters[1].Show(b); was == now {
		was, now = c.formatters[0].Unrounded(a), c.formatters[1].Unrounded(b)
	}
	if was == now && document.Exact(a) != document.Exact(b) {
		was, now = document.Exact(a), document.Exact(b)
	}
	return was, now
}

// wasAndNow words the change to a cell.
func (c changes) wasAndNow(a, b document.Cell, op compare.Op) string {
	was, now := c.contrast(a, b)
	spaces := strings.TrimSpace(was) != was || strings.TrimSpace(now) != now
	describe := func(text string, cell, other document.Cell) string {
		switch {
		case cell.Formula != "" && cell.Kind != document.Pending && op == compare.Changed:
			return "=" + cell.Formula + " (" + text + ")"
		case text == "":
			return words.T("empty")
		case spaces || cell.Kind == document.Words && other.Kind == document.Number:
			return words.T("the text “%s”", text)
		}
		return text
	}
	if a.Formula == "" && b.Formula == "" && len(was)+len(now) > 200 {
		return markedText([][]compare.Piece{compare.MarkWords([]document.Span{{Text: was}}, []document.Span{{Text: now}})})
	}
	return words.T("was %[1]s, now %[2]s", brief(describe(was, a, b), 300), brief(describe(now, b, a), 300))
}

// line words one change, with where it is.
func (c changes) line(change compare.Change) string {
	switch change.Unit {
	case compare.Blocks:
		return c.blockLine(change)
	case compare.Sheets:
		return c.name(change)
	case compare.Parts:
		return prefixed(strings.TrimSpace(c.Parts[change.At].Sheet+" "+c.Parts[change.At].Cell), c.name(change))
	}
	s, sheet := c.Sheets[change.Sheet], c.sheet(change.Sheet).Name
	if change.Unit == compare.Columns {
		first, last := s.Columns[change.Column], s.Columns[change.Column+change.Count-1]
		what := words.T("column %s", span(document.ColumnName(place(first)), document.ColumnName(place(last))))
		return prefixed(sheet, prefixed(became(what, change.Op), c.heads(s, s.Columns[change.Column:change.Column+change.Count])))
	}
	row := s.Rows[change.At]
	before, after := c.cells(s, row)
	if change.Unit == compare.Cells {
		column := s.Columns[change.Column]
		where := strings.TrimSpace(sheet + " " + document.CellName(place(row), place(column)))
		return prefixed(where, c.wasAndNow(document.At(before, int(column.Before)), document.At(after, int(column.After)), change.Op))
	}
	var values []string
	side, cells := 1, after
	if len(after) == 0 {
		side, cells = 0, before
	}
	for _, cell := range cells {
		values = append(values, c.formatters[side].Show(cell))
	}
	what := words.T("row %s", span(strconv.Itoa(place(row)+1), strconv.Itoa(place(s.Rows[change.At+change.Count-1])+1)))
	return prefixed(sheet, prefixed(became(what, change.Op), brief(strings.Join(values, "\t"), 160)+andMore(change)))
}

// andMore goes after the first row or block of a change that has several.
func andMore(change compare.Change) string {
	if change.Count > 1 {
		return " …"
	}
	return ""
}

// heads returns the first value in each of some columns.
func (c changes) heads(s compare.Sheet, columns []compare.Pair) string {
	var heads []string
	for _, column := range columns[:min(len(columns), 5)] {
		side, sheet := 1, c.After.Sheets[s.After]
		if column.After < 0 {
			side, sheet = 0, c.Before.Sheets[s.Before]
		}
		for _, row := range sheet.Rows[:min(len(sheet.Rows), 20)] {
			if text := c.formatters[side].Show(document.At(row.Cells(nil), place(column))); text != "" {
				heads = append(heads, brief(text, 40))
				break
			}
		}
	}
	return Some(heads, 0)
}

func span(first, last string) string {
	if first == last {
		return first
	}
	return first + "–" + last
}

func prefixed(head, text string) string {
	if head == "" || text == "" {
		return head + text
	}
	return head + ": " + text
}

func (c changes) blockLine(change compare.Change) string {
	block, noun := c.Block(change.At), c.nounOf(change)
	where, text := sectionName(c.Block(c.section(change.At))), brief(block.Text(), 160)+andMore(change)
	what := became(noun.count(change.Count), change.Op)
	if change.Op == compare.Changed {
		what, text = "", markedText(c.Marked[change.At])
	}
	switch noun {
	case nounLine:
		where = words.T("line %d", place(c.Pairs[change.At])+1)
	case nounPage, nounSection:
		return prefixed(became(sectionName(block), change.Op), text)
	case nounPicture:
		what, text = became(partName(document.PartPicture, block.Text()), change.Op), ""
	case nounChart:
		what, text = became(partName(document.PartChart, block.Text()), change.Op), ""
	}
	return prefixed(where, prefixed(what, text))
}

// markedText returns changed words as [-old-]{+new+}, with the words around them. It is empty if none changed.
func markedText(cells [][]compare.Piece) string {
	const around, most = 60, 600
	var parts []compare.Piece
	for i, cell := range cells {
		if i > 0 {
			cell = append([]compare.Piece{{Text: "\t"}}, cell...)
		}
		for _, piece := range cell {
			if last := len(parts) - 1; last >= 0 && parts[last].Op == piece.Op {
				parts[last].Text += piece.Text
			} else {
				parts = append(parts, piece)
			}
		}
	}
	var text strings.Builder
	for i := 0; i < len(parts) && text.Len() < most && (len(parts) > 1 || parts[0].Op != compare.Same); i++ {
		runes := []rune(parts[i].Text)
		head, tail := around*min(i, 1), around*min(len(parts)-1-i, 1)
		switch {
		case parts[i].Op == compare.Removed:
			text.WriteString("[-" + brief(parts[i].Text, 200) + "-]")
		case parts[i].Op == compare.Added:
			text.WriteString("{+" + brief(parts[i].Text, 200) + "+}")
		case len(runes) > head+tail+1:
			text.WriteString(string(runes[:head]) + "…" + string(runes[len(runes)-tail:]))
		default:
			text.WriteString(parts[i].Text)
		}
	}
	return brief(text.String(), 2*most)
}
