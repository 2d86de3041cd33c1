package widgets

import (
	"tickmark/widgets/feed"
	"tickmark/widgets/show"
)

// Thread is the middle of a job's page. Its cost does not depend on the number of rows.
type Thread struct {
	*feed.Feed
	// tight is set in a short window.
	tight bool
	rows  *show.Rows
}

func newThread() *Thread { return &Thread{Feed: feed.New(), rows: &show.Rows{}} }

// SetRows replaces the rows, and what is kept in view.
func (t *Thread) SetRows(rows *show.Rows, lead show.Lead) {
	t.rows, t.Lead = rows, lead
	t.Set(rows.Len(), t.row)
}

func (t *Thread) setTight(tight bool) {
	if tight != t.tight {
		t.tight = tight
		t.Rearrange()
	}
}

func (t *Thread) row(i int) show.Row {
	switch row := t.rows.At(i).(type) {
	case show.TaskRow:
		row.Tight = t.tight
		return row
	case show.ResultsRow:
		row.Tight = t.tight
		return row
	default:
		return row
	}
}

// leastHeight is that of three tasks, which nothing may take from it.
func (t *Thread) leastHeight() float32 { return 3 * feed.TaskHeight(t.tight) }
