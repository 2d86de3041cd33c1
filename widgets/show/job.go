package show

import "image"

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
	// Mode and Note are small print under the box.
	Mode Choice
	Note string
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
	// MarkApart is for work that is no task.
	MarkApart
	// MarkAdd is for the row that adds a task, which is pressed but never selected.
	MarkAdd
)

// TaskRow is one row of a checklist.
type TaskRow struct {
	Key      ID
	Mark     Mark
	Title    string
	Detail   string
	Pill     string
	PillTone Tone
	Selected bool
	// Tight makes it as low as its text allows.
	Tight bool
}

// Result is a card for something that a request made or changed.
type Result struct {
	Name, Detail string
	// Picture is nil while it is loading, and where there is none.
	Picture image.Image
}

// ResultsRow holds the cards of one request. The verb of a card is its index.
type ResultsRow struct {
	Key   ID
	Cards [6]Result
	// Tight leaves out their pictures.
	Tight bool
}

func (r TaskRow) ID() ID    { return r.Key }
func (r ResultsRow) ID() ID { return r.Key }
