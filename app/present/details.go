package present

import (
	"maps"
	"slices"
	"strings"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Tab is a tab of a job's right pane.
type Tab int

// The tabs.
const (
	TabTask Tab = iota
	TabChanges
	TabConversation
	TabLog
)

// Tabs returns the names of the tabs.
func Tabs() []string {
	return []string{words.T("This task"), words.T("All changes"), words.T("Conversation"), words.T("Log")}
}

// Details is what a job's right pane is about.
type Details struct {
	Job *tracker.Job
	Tab Tab
	// Task is the one that TabTask shows. It is zero for the other tabs.
	Task  tracker.Key
	Files *FileList
	Opened
	Do JobActions
}

// Opened is what the person has opened or ticked in the pane.
type Opened struct {
	// Chosen holds the paths that are ticked, and is nil unless the person is choosing.
	Chosen map[string]bool
	// Call is the call that is open, at that Entry of the job's, and Output what it gave back.
	Call   *agent.Call
	Entry  int
	Output string
}

// Changes returns the changes whose files the tab lists.
func (d Details) Changes() *tracker.Changes {
	switch d.Tab {
	case TabTask:
		return &d.Job.Receipt(d.Task).Changes
	case TabChanges:
		return &d.Job.All
	}
	return &tracker.Changes{}
}

// Rows returns what the tab shows.
func (d Details) Rows(now time.Time) *show.Rows {
	r := &show.Rows{}
	switch d.Tab {
	case TabTask:
		d.addTask(r, now)
	case TabChanges:
		d.addAllChanges(r)
	case TabConversation:
		d.addConversation(r)
	default:
		addLog(r, d.Job)
	}
	return r
}

// Footer returns the buttons under the rows.
func (d Details) Footer() (actions []show.Action) {
	if len(d.Chosen) > 0 {
		actions = append(actions, show.Action{Label: words.N("Bring back %d file…", "Bring back %d files…", len(d.Chosen)), Primary: true, Do: func() {
			d.Do.GoBack(d.Target(slices.Collect(maps.Keys(d.Chosen))...))
		}})
	}
	if whole := (tracker.Target{Reach: tracker.WholeJob}); d.Tab == TabChanges && d.Chosen == nil && d.Do.Own && d.Job.CanUndo(whole) {
		actions = append(actions, show.Action{Label: words.T("Undo the job…"), Do: func() { d.Do.GoBack(whole) }})
	}
	return append(actions, TaskActions(d.Job, d.Task, d.Do)...)
}

// Target returns what brings back some of the tab's files.
func (d Details) Target(paths ...string) tracker.Target {
	return tracker.Target{Reach: tracker.SomeFiles, Task: d.Task, Paths: paths}
}

// AboutTask names the row that holds a task's description.
var AboutTask = show.Kind("about").At(0)

func (d Details) addTask(r *show.Rows, now time.Time) {
	job, key := d.Job, d.Task
	receipt, task := job.Receipt(key), job.Task(key)
	r.Add(show.TitleRow{Key: show.ID{Kind: "title"}, Text: Owner(job, key)})
	if task != nil {
		var owner string
		if task.Owner != "" {
			owner = words.T("Given to %s", task.Owner)
		}
		if strings.TrimSuffix(task.Description, ".") != task.Subject {
			r.AddNotes(AboutTask.Kind, task.Description)
		}
		state := Line(Status(job, task), Took(task.Clock.Read(now)), Cost(job.Account, receipt.USD), owner)
		row := show.TextRow{Key: show.ID{Kind: "state"}, Text: state, Quiet: true}
		if job.Standing(task) == tracker.TaskIdle {
			row.Tone = show.ToneAttention
		}
		r.Add(row)
		if task.Shared {
			r.AddNotes("shared", words.T("Some work was done while other tasks were in progress too, and is listed apart."))
		}
	} else if job.NoTaskTools {
		r.AddNotes(AboutTask.Kind, noTasks(job))
	}
	facts := Evidence(job, key)
	if task != nil && job.Standing(task) == tracker.TaskUndone {
		facts = []Fact{{Text: words.T("You took this task back. This is what it had done.")}}
	}
	r.AddNotes("undone", looseStatus(job, key))
	// The findings are given in full.
	faults, _ := findingFacts(job, key)
	for i, fact := range facts {
		if !slices.Contains(faults, fact) {
			r.Add(show.TextRow{Key: show.Kind("fact").At(i), Text: fact.Text, Tone: fact.Tone})
		}
	}
	d.addFindings(r)
	d.addFiles(r, words.T("Files"))
	if len(receipt.Activity) > 0 {
		if task != nil || len(job.Rows) > 0 || receipt.Any() {
			r.Add(show.HeadingRow{Key: show.ID{Kind: "activity"}, Text: words.T("What Claude did")})
		}
		at := slices.Index(receipt.Activity, d.openEntry())
		r.AddAround(len(receipt.Activity), at, func(i int) show.Row { return d.entryRow(receipt.Activity[i]) }, func() { d.addCall(r) })
	} else if task == nil {
		r.AddNotes("nothing", words.T("Claude has not read or changed any file here."))
	}
	if job.Typing != "" && slices.Contains(job.Active, key) {
		r.Add(show.ClaudeRow{Key: KindEntry.At(job.Entries.Len()), Markdown: job.Typing, Bare: true})
	}
	for _, work := range job.Work {
		if work.Owner == key {
			r.Add(show.ActivityRow{Key: show.ID{Kind: "work", Name: work.ID}, Text: Work(work), Tone: show.ToneAccent})
		}
	}
}

func (d Details) addAllChanges(r *show.Rows) {
	job := d.Job
	count := len(job.All.Net().Files)
	if count == 0 {
		r.AddNotes("none", words.T("No file in the folder is changed by this job."))
	}
	d.addFiles(r, words.N("%d file changed", "%d files changed", count))
	if !d.Do.Own && job.All.Any() && job.Steps == 0 {
		r.AddNotes("recorded", words.T("A saved conversation only shows the files that Claude edited by name."))
	}
	foreign := job.Foreign.Net().Files
	if len(foreign) > 0 {
		r.Add(show.HeadingRow{Key: show.ID{Kind: "others"}, Text: words.T("Changed outside this job")})
		r.AddNotes("about foreign", words.T("Going back never undoes these."))
	}
	r.AddRun(len(foreign), func(i int) show.Row {
		file := foreign[i]
		row := show.FileRow{Key: KindForeign.At(i), Pill: Kind(file.Kind).Text, Name: file.Path, OldName: file.From}
		if file.Kind != tracker.FileMoved && file.Before != nil && file.Before.Content != "" && d.Do.Own && job.Kept(&job.Foreign) {
			row.Action = show.RowAction{Verb: VerbEarlier, Label: words.T("Earlier version")}
		}
		return row
	})
}

func addLog(r *show.Rows, job *tracker.Job) {
	r.AddNotes("payer", Line(Payer(job.Account), Cost(job.Account, job.USD)))
	count, line := Log(job)
	if count == 0 {
		r.AddNotes("none", words.T("Each change to the checklist is listed here, with its time."))
	}
	r.AddRun(count, func(i int) show.Row {
		logged := line(i)
		row := show.ActivityRow{Key: show.Kind("change").At(i), Text: logged.Text}
		if !logged.At.IsZero() {
			row.Time = logged.At.Local().Format(time.TimeOnly)
		}
		return row
	})
}
