package show

import (
	"math"
	"sort"
)

// Rows is a feed's content, as runs whose rows are only made when they come into view.
type Rows struct {
	count int
	runs  []run
}

type run struct {
	start int
	row   func(i int) Row
}

// Len returns the number of rows.
func (r *Rows) Len() int { return r.count }

// At returns a row.
func (r *Rows) At(i int) Row {
	run := r.runs[sort.Search(len(r.runs), func(n int) bool { return r.runs[n].start > i })-1]
	return run.row(i - run.start)
}

// Add adds rows that are already made.
func (r *Rows) Add(fixed ...Row) { r.AddRun(len(fixed), func(i int) Row { return fixed[i] }) }

// AddRun adds rows that are made on demand.
func (r *Rows) AddRun(count int, row func(i int) Row) {
	if count > 0 {
		r.runs = append(r.runs, run{r.count, row})
		r.count += count
	}
}

// AddAround adds a run, with what inside adds placed after its row at. A negative at places nothing.
func (r *Rows) AddAround(count, at int, row func(i int) Row, inside func()) {
	r.AddRun(at+1, row)
	if at >= 0 {
		inside()
	}
	r.AddRun(count-at-1, func(i int) Row { return row(at + 1 + i) })
}

// AddNotes adds small print, less what is empty.
func (r *Rows) AddNotes(kind Kind, notes ...string) {
	for i, note := range notes {
		if note != "" {
			r.Add(TextRow{Key: kind.At(i), Text: note, Quiet: true})
		}
	}
}

// Lead is what a list keeps in view until the person scrolls. It scrolls at least to the row Top, and on as
// far as it takes to show the row Through, but never past the row Keep. The zero value leads nowhere.
type Lead struct {
	Top, Keep, Through int
	// Live is set while rows may still come, so that it is worth offering a way back.
	Live bool
}

// ToEnd keeps the last row in view.
var ToEnd = Lead{Top: math.MaxInt, Live: true}
