package show

// Job is what the top of a JobPane shows.
type Job struct {
	Title    string
	Folder   string
	Pill     string // A word beside the title, such as "Sample".
	Actions  []Action
	Progress Progress // With no tasks there is no bar.
	Summary  string   // Such as "3 of 6 tasks done".
	Aside    string   // Quiet text at the right of the summary.
	Statuses []Status
	Offer    Offer
}

// Progress counts a plan's tasks by their state.
type Progress struct{ Done, Partly, InProgress, Attention, Open int }

// Composer is what the widget of that name shows.
type Composer struct {
	Hidden      bool
	Placeholder string
	Attachments []string
	Mode        Choice // Shown in small print under the box.
}

// Mark is the state of a task. Each has a shape of its own, so none depends on colour.
type Mark int

// The marks.
const (
	MarkNone Mark = iota
	MarkPending
	MarkBlocked
	MarkInProgress
	MarkDone
	MarkNeverFinished
	MarkDropped
	MarkUndone
	MarkPartlyUndone
	MarkRequested
)

// RowKind is what a row of the task list is.
type RowKind int

// The kinds of row.
const (
	RowTask    RowKind = iota
	RowHeading         // A title over the rows that follow, such as "Earlier plan".
	RowLink            // Something to do, such as "Add a task…". It is opened but never selected.
)

// TaskRow is one row of the task list.
type TaskRow struct {
	Key      ID // Unique in the list, and not empty except for a heading.
	Kind     RowKind
	Mark     Mark
	Title    string
	Detail   string
	Pill     string
	PillTone Tone
}

// TaskList is what the widget of that name shows.
type TaskList struct {
	Len int
	// Row is called for the rows in view, and to find a key when the list is used by keyboard. It
	// must keep its answers until the next Set.
	Row      func(i int) TaskRow
	Selected ID
	Empty    string // Shown when there are no rows.
}
