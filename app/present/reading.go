package present

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/compare"
	"tickmark/tracker/document"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// ViewerTab is a tab of the viewer.
type ViewerTab int

// The tabs.
const (
	ViewChanges ViewerTab = iota
	ViewBefore
	ViewAfter
)

// Spot is where the person is in a file.
type Spot struct {
	Tab ViewerTab
	// Sheet is an index among those of the tab. Row is -1 while no cell is selected.
	Sheet, Row, Column int
	// Change counts from 1, and is the one that they last went to.
	Change int
}

// Reading is a file that is open in the viewer. It makes what a tab shows when that is first wanted.
type Reading struct {
	File tracker.FileChange
	changes
	summary string
	papers  map[ViewerTab]*paper
	sheets  map[[2]int]*sheetView
}

// NewReading returns the reading of a comparison, and where to start in it. It may take a while.
func NewReading(file tracker.FileChange, result *compare.Result) (*Reading, Spot) {
	r := &Reading{File: file, changes: newChanges(result), summary: summary(result), papers: map[ViewerTab]*paper{}, sheets: map[[2]int]*sheetView{}}
	spot := Spot{Tab: ViewAfter, Row: -1}
	if result.After == nil {
		spot.Tab = ViewBefore
	} else if len(result.Changes) > 0 {
		spot = r.AtChange(1 + max(0, slices.IndexFunc(result.Changes, func(c compare.Change) bool { return c.Op != compare.Recalculated })))
	}
	r.Line(spot)
	return r, spot
}

// NewStart returns a reading of a workbook's first rows, which is shown until the whole is ready.
func NewStart(file tracker.FileChange, start *compare.Result) (*Reading, Spot) {
	r, spot := NewReading(file, start)
	r.summary = words.T("These are the first rows. The rest is being read…")
	return r, spot
}

// AtChange returns the spot of a change.
func (r *Reading) AtChange(number int) Spot {
	change := r.Changes[number-1]
	spot := Spot{Sheet: change.Sheet, Row: -1, Column: change.Column, Change: number}
	switch change.Unit {
	case compare.Rows, compare.Cells, compare.Columns:
		spot.Row = change.At
	case compare.Parts:
		spot.Sheet = max(0, slices.Index(r.sheetNames(ViewChanges), r.Parts[change.At].Sheet))
	}
	return spot
}

// AtCell returns the spot of a cell of the later version, by their names.
func (r *Reading) AtCell(sheet, cell string) Spot {
	spot := Spot{Tab: ViewAfter, Sheet: max(0, slices.Index(r.sheetNames(ViewAfter), sheet))}
	spot.Row, spot.Column = document.CellAt(cell)
	return spot
}

// InTab returns the spot that a tab opens at, which is on the same sheet if it has that.
func (r *Reading) InTab(from Spot, tab ViewerTab) Spot {
	spot := Spot{Tab: tab, Row: -1}
	if names := r.sheetNames(from.Tab); len(names) > 0 {
		spot.Sheet = max(0, slices.Index(r.sheetNames(tab), names[from.Sheet]))
	}
	return spot
}

func (r *Reading) version(tab ViewerTab) *document.Document {
	if tab == ViewBefore {
		return r.Before
	}
	return r.After
}

func (r *Reading) sheetNames(tab ViewerTab) (names []string) {
	if tab == ViewChanges {
		for i := range r.Sheets {
			names = append(names, r.sheet(i).Name)
		}
	} else if d := r.version(tab); d != nil {
		for _, sheet := range d.Sheets {
			names = append(names, sheet.Name)
		}
	}
	return names
}

// view returns the sheet or the paper of a spot. Both are nil if there is nothing to show.
func (r *Reading) view(spot Spot) (*sheetView, *paper) {
	d, key := r.version(spot.Tab), [2]int{int(spot.Tab), spot.Sheet}
	switch {
	case d == nil || spot.Tab != ViewChanges && unshown(d) != "" || spot.Tab == ViewChanges && !r.Compared():
		return nil, nil
	case d.Kind == document.Workbook && r.sheets[key] == nil:
		r.sheets[key] = newSheetView(r.changes, spot.Tab, spot.Sheet)
	case d.Kind != document.Workbook && r.papers[spot.Tab] == nil:
		r.papers[spot.Tab] = newPaper(r.changes, spot.Tab)
	}
	return r.sheets[key], r.papers[spot.Tab]
}

// Line returns the row to scroll to for a spot, or -1.
func (r *Reading) Line(spot Spot) int {
	if _, paper := r.view(spot); paper != nil && r.pair(spot) >= 0 {
		return paper.lineOf(r.pair(spot))
	}
	return spot.Row
}

// pair returns the index of the pair of blocks whose change a spot is at, or -1.
func (r *Reading) pair(spot Spot) int {
	if spot.Change == 0 || r.Changes[spot.Change-1].Unit != compare.Blocks {
		return -1
	}
	return r.Changes[spot.Change-1].At
}

// KindCells is the kind of a grid's row. The verb of a cell is its column.
const KindCells show.Kind = "cells"

// fill gives the viewer all that is inside the file.
func (r *Reading) fill(v *show.Viewer, spot Spot, goTo func(Spot), load PictureOf) {
	if v.Summary = cmp.Or(r.summary, v.Summary); r.Before != nil && r.After != nil && !r.Identical {
		v.Tabs, v.Tab = []string{words.T("Changes"), words.T("Before"), words.T("After")}, int(spot.Tab)
		v.OnTab = func(tab int) { goTo(r.InTab(spot, ViewerTab(tab))) }
	}
	if count := len(r.Changes); count > 0 && r.After.Kind != document.Image {
		v.Steps = steps(spot.Change, count, func(number int) { goTo(r.AtChange(number)) })
		if v.Steps.Text = words.T("Change %[1]d of %[2]d", spot.Change, count); spot.Change == 0 {
			v.Steps.Text = words.N("%d change", "%d changes", count)
		}
	}
	switch sheet, paper := r.view(spot); {
	case sheet != nil:
		v.Notes = append(v.Notes, r.partNotes(spot, r.sheetNames(spot.Tab)[spot.Sheet])...)
		v.Grid, v.Sheets = sheet.grid, r.sheetChoice(spot, goTo)
		v.Cell, v.About = sheet.describe(spot.Row, spot.Column)
		v.Rows.AddRun(sheet.rows(), func(i int) show.Row {
			row := show.GridRow{Key: KindCells.At(i), Grid: sheet.grid, Index: i, Selected: -1}
			if i == spot.Row {
				row.Selected = spot.Column
			}
			return row
		})
	case paper != nil:
		v.Notes = append(v.Notes, r.partNotes(spot, "")...)
		v.Rows.AddRun(len(paper.lines), func(i int) show.Row { return paper.row(i, r.File, r.pair(spot), load) })
	case spot.Tab == ViewChanges:
		v.Rows.AddNotes("unshown", r.summary)
	default:
		v.Rows.AddNotes("unshown", unshown(r.version(spot.Tab)))
	}
}

// steps returns Previous and Next for something that counts from 1. Both go round.
func steps(at, count int, goTo func(int)) show.Offer {
	return show.Offer{Actions: []show.Action{
		{Label: words.T("Previous"), Do: func() { goTo((max(at, 1)+count-2)%count + 1) }},
		{Label: words.T("Next"), Do: func() { goTo(at%count + 1) }},
	}}
}

// partNotes names what is known only by name: the changes to such parts, or else those that a sheet has.
func (r *Reading) partNotes(spot Spot, sheet string) (notes []show.Status) {
	const most = 3
	for i, change := range r.Changes {
		here := change.Unit == compare.Sheets && change.Sheet == spot.Sheet || change.Unit == compare.Parts && cmp.Or(r.Parts[change.At].Sheet, sheet) == sheet
		if spot.Tab == ViewChanges && here && (len(notes) < most || i+1 == spot.Change) {
			notes = append(notes, show.Status{Text: r.line(change), Tone: opTones[change.Op]})
		}
	}
	var names []string
	for _, part := range r.version(spot.Tab).Parts {
		if cmp.Or(part.Sheet, sheet) == sheet && part.Kind != document.PartLink {
			names = append(names, strings.TrimSpace(part.Cell+" "+partName(part.Kind, part.Name)))
		}
	}
	if names != nil {
		notes = append(notes, show.Status{Text: words.T("Also here, but not drawn: %s", Some(names, 0))})
	}
	return notes
}

func (r *Reading) sheetChoice(spot Spot, goTo func(Spot)) show.Choice {
	names := r.sheetNames(spot.Tab)
	if len(names) == 1 && names[0] == "" {
		return show.Choice{}
	}
	counts := make([]int, len(r.Sheets))
	for _, change := range r.Changes {
		if change.Unit != compare.Parts {
			counts[change.Sheet]++
		}
	}
	for i := range names {
		switch {
		case spot.Tab != ViewChanges && r.version(spot.Tab).Sheets[i].Hidden:
			names[i] = words.T("%s hidden", names[i])
		case spot.Tab != ViewChanges || counts[i] == 0:
		case r.Sheets[i].Op == compare.Added || r.Sheets[i].Op == compare.Removed:
			names[i] = became(names[i], r.Sheets[i].Op)
		default:
			names[i] = Line(names[i], strconv.Itoa(counts[i]))
		}
	}
	return show.Choice{Options: names, Selected: spot.Sheet, OnChosen: func(i int) { goTo(Spot{Tab: spot.Tab, Sheet: i, Row: -1}) }}
}
