// Package compare works out what changed between two versions of a document.
package compare

import (
	"bytes"
	"sync"

	"tickmark/tracker/document"
)

// Op says what became of something.
type Op uint8

// The ops. Recalculated is a cell whose formula is the same, and whose result is not.
const (
	Same Op = iota
	Added
	Removed
	Changed
	Moved
	Recalculated
)

// Pair is a line, a block, a row or a column, by its index in each version. That is -1 where it is missing.
type Pair struct {
	Before, After int32
	Op            Op
}

// Unit says what a Change is to.
type Unit uint8

// The units. A line of a text counts as a block.
const (
	Blocks Unit = iota
	Rows
	Columns
	Cells
	Sheets
	Parts
)

// Change is one thing to go and look at.
type Change struct {
	Unit Unit
	Op   Op
	// Sheet is an index into the result's Sheets. At is one into its Pairs or Parts, or the sheet's Rows, and
	// Column one into the sheet's Columns.
	Sheet, At, Column int
	// Count is that of the neighbours from At, or from Column, of which the same is true.
	Count int
}

// Result is what changed.
type Result struct {
	// Before is nil for a file that is new, and After for one that has gone. Nothing more is then filled in, nor
	// if they cannot be Compared.
	Before, After *document.Document
	// Pairs lines up the blocks, and Marked holds each one that is Changed with both of its texts, by cell.
	Pairs  []Pair
	Marked map[int][][]Piece
	Sheets []Sheet
	Parts  []document.Part
	// Changes is in the order of reading.
	Changes []Change
	// Identical is set for the same bytes, and Restyled if something that is the same looks different.
	Identical, Restyled bool
}

// Compared reports whether there are two versions, both of which could be read, and as the same kind.
func (r *Result) Compared() bool {
	a, b := r.Before, r.After
	return a != nil && b != nil && a.Trouble == 0 && b.Trouble == 0 && a.Kind == b.Kind && a.Kind != document.Unknown
}

// Files compares two versions, either of which may be nil.
func Files(before, after *document.File) *Result {
	r := &Result{Identical: before != nil && after != nil && bytes.Equal(before.Data, after.Data)}
	read := func(file *document.File) (d *document.Document) {
		if file != nil {
			if d = document.Read(*file); before != nil && after != nil && !r.Identical {
				d.HashPages(*file)
			}
		}
		return d
	}
	var reading sync.WaitGroup
	reading.Go(func() { r.Before = read(before) })
	r.After = read(after)
	if reading.Wait(); !r.Compared() {
		return r
	}
	if r.After.Kind == document.Workbook {
		r.compareSheets()
	} else {
		r.compareBlocks()
	}
	r.compareParts()
	return r
}

// add appends a change, or extends the last one if this is the same change to its neighbour.
func (r *Result) add(next Change) {
	if last := len(r.Changes) - 1; last >= 0 && next.Op != Changed {
		c := &r.Changes[last]
		following := Change{c.Unit, c.Op, c.Sheet, c.At + c.Count, c.Column, 1}
		if c.Unit == Columns {
			following.At, following.Column = c.At, c.Column+c.Count
		}
		if next == following && (c.Unit == Rows || c.Unit == Columns || c.Unit == Blocks && r.alike(c.At, next.At)) {
			c.Count++
			return
		}
	}
	r.Changes = append(r.Changes, next)
}
