package app

import (
	"slices"
	"strings"
	"time"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets/feed"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

func (s *sidePane) addTask(r *rows, job *tracker.Job, key tracker.Key, now time.Time) {
	receipt, task := job.Receipt(key), job.Task(key)
	r.add(feed.Title{Key: "title", Text: phrase.Owner(job, key)})
	if task != nil {
		var owner string
		if task.Owner != "" {
			owner = words.T("Given to %s", task.Owner)
		}
		if strings.TrimSuffix(task.Description, ".") != task.Subject {
			r.addNotes("about", task.Description)
		}
		state := phrase.Line(phrase.Status(job, task), phrase.Took(task.Clock.Read(now)), phrase.Cost(job.Account, receipt.USD), owner)
		row := feed.Paragraph{Key: "state", Text: state, Quiet: true}
		if job.Standing(task) == tracker.TaskIdle {
			row.Tone = look.ToneAttention
		}
		r.add(row)
		if task.Shared {
			r.addNotes("shared", words.T("Some work was done while other tasks were in progress too, and is listed apart."))
		}
	} else if job.NoTaskTools {
		r.addNotes("about", noTasks(job))
	}
	facts := phrase.Evidence(receipt)
	if task != nil && task.Undone {
		facts = []phrase.Fact{{Text: words.T("You took this task back. This is what it had done.")}}
	}
	for i, fact := range facts {
		r.add(feed.Paragraph{Key: indexKey("fact", i), Text: fact.Text, Tone: fact.Tone})
	}
	s.files.add(r, &receipt.Changes, key, words.T("Files"))
	if len(receipt.Activity) > 0 {
		if task != nil || len(job.Rows) > 0 || receipt.Any() {
			r.add(feed.Heading{Key: "activity", Text: words.T("What Claude did")})
		}
		at := slices.Index(receipt.Activity, s.details.index())
		r.addAround(len(receipt.Activity), at, func(i int) feed.Row { return s.entryRow(job, receipt.Activity[i]) }, func() { s.details.add(r) })
	} else if task == nil {
		r.addNotes("nothing", words.T("Nothing yet. Claude's replies are under Conversation."))
	}
	for _, work := range job.Work {
		if work.Owner == key {
			r.add(feed.Activity{Key: "work " + work.ID, Text: phrase.Work(work), Tone: look.ToneAccent})
		}
	}
}

func (s *sidePane) addAllChanges(r *rows, job *tracker.Job) {
	count := len(job.All.Net().Files)
	if count == 0 {
		r.addNotes("none", words.T("No file in the folder is changed by this job."))
	}
	s.files.add(r, &job.All, 0, words.N("%d file changed", "%d files changed", count))
	if s.page.shown.job == nil && job.All.Any() && job.Steps == 0 {
		r.addNotes("recorded", words.T("A saved conversation only shows the files that Claude edited by name."))
	}
	foreign := job.Foreign.Net().Files
	if len(foreign) > 0 {
		r.add(feed.Heading{Key: "foreign", Text: words.T("Changed outside this job")})
		r.addNotes("foreign", words.T("Going back never undoes these."))
	}
	r.addRun(len(foreign), func(i int) feed.Row {
		return feed.Activity{Key: indexKey("foreign", i), Text: foreign[i].Path, Time: phrase.Kind(foreign[i].Kind).Text}
	})
}

func addLog(r *rows, job *tracker.Job) {
	r.addNotes("payer", phrase.Line(phrase.Payer(job.Account), phrase.Cost(job.Account, job.USD)))
	if len(job.Log) == 0 {
		r.addNotes("none", words.T("Each change to the checklist is listed here, with its time."))
	}
	r.addRun(len(job.Log), func(i int) feed.Row {
		row := feed.Activity{Key: indexKey("change", i), Text: phrase.Change(job, job.Log[i])}
		if at := job.Log[i].At; !at.IsZero() {
			row.Time = at.Local().Format(time.TimeOnly)
		}
		return row
	})
}
