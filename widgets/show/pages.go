package show

// JobRow is one job in the sidebar. The name of its key is the job's id.
type JobRow struct {
	Key      ID
	Title    string
	Detail   string
	Tone     Tone // Of the detail.
	Selected bool
	Excerpt  Excerpt
}

func (r JobRow) ID() ID { return r.Key }

// Excerpt is the words that a search found, with some of what stands around them.
type Excerpt struct{ Before, Match, After string }

// KindSaved is the kind of a saved job's row. That of a job has none.
const KindSaved Kind = "saved"

// JobGroup is a run of jobs under a title. One with no jobs is not shown.
type JobGroup struct {
	Title string
	Jobs  []JobRow
}

// Sidebar is what the widget of that name shows. Its slices must not change until the next Set.
type Sidebar struct {
	Groups   []JobGroup
	Selected string
	// Excerpt is set during a search. It is called only for the jobs in view.
	Excerpt func(id string) Excerpt
	Empty   string // Shown when there are no jobs.
	Account string
}

// FolderCard is the folder that a new job will work in.
type FolderCard struct {
	Name   string // Empty until one is chosen.
	Parent string // The name of the folder that it is in.
	Status Status
	// Menu holds the other ways to choose, such as recent folders. An empty label is a dividing line.
	Menu []Action
}

// NewJob is what the new-job page shows.
type NewJob struct {
	Attachments []string
	Folder      FolderCard
	Choices     []Choice
	Starters    []Action
	// Starting disables Start, while a job is on its way.
	Starting bool
}

// Toggle is a check box.
type Toggle struct {
	On        bool
	OnChanged func(on bool)
}

// Setting is one row of the settings: a label with help under it, and its controls.
type Setting struct {
	Label   string
	Help    string
	Choice  Choice
	Toggle  *Toggle // If set, the label is that of a check box.
	Actions []Action
}

// Input is a box to type in. It is so many Lines high, or one.
type Input struct {
	Text, Placeholder string
	Lines             int
	OnChanged         func(text string)
	OnSubmit          func()
}

// SettingsSection is a part of a form, from top to bottom. Whatever is empty is left out.
type SettingsSection struct {
	Title    string
	Input    *Input
	Choices  []Choice
	Settings []Setting
	Note     Status
}

// Sheet is what the widget of that name shows.
type Sheet struct {
	Title string
	Text  []Paragraph
	// Settings go under the text, and scroll with it when the window is short.
	Settings []SettingsSection
	// List goes there instead, from edge to edge, and scrolls by itself.
	List *Rows
	Wide bool
	// Each of these closes the sheet, before it does what it does.
	Left, Right []Action
}
