package report

import (
	"slices"
	"time"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets/words"
)

// outline is a report in words, before it is given a format. All of it is plain text.
type outline struct {
	Title, Summary string
	Request        string
	// Ending holds the outcome and the notes that go with it.
	Ending  []string
	Closing string
	Parts   []part
}

// part is a task, or the work that belongs to no single one.
type part struct {
	ID, Mark, Title, Status string
	Description             string
	Files, Notes, Activity  []string
}

func outlineOf(job Job, now time.Time) outline {
	o := outline{Title: job.Title, Request: job.Request, Closing: job.Closing}
	o.Summary = phrase.Line(phrase.Outcome(job.Outcome, job.Counts.Open()).Text, phrase.Progress(job.Job),
		phrase.Took(job.Clock.Read(now)), phrase.Cost(job.Account, job.USD))
	if !job.Running() {
		title, text := phrase.Ending(job.Job, now)
		o.Ending = slices.DeleteFunc([]string{title, text, phrase.Dropped(job.Job)}, func(line string) bool { return line == "" })
	}
	for _, key := range job.Rows {
		task := job.Task(key)
		p := partOf(job, key, task.Clock.Read(now))
		p.ID, p.Mark, p.Description = task.ID, marks[job.Standing(task)], task.Description
		status := phrase.Status(job.Job, task)
		if task.Plan != job.Plan {
			status = phrase.Line(words.T("Earlier plan"), status)
		}
		p.Status = phrase.Line(status, p.Status)
		o.Parts = append(o.Parts, p)
	}
	for _, key := range job.Apart() {
		o.Parts = append(o.Parts, partOf(job, key, 0))
	}
	return o
}

func partOf(job Job, key tracker.Key, worked time.Duration) part {
	receipt := job.Receipt(key)
	p := part{Mark: "·", Title: phrase.Owner(job.Job, key), Notes: phrase.Untracked(&receipt.Changes)}
	p.Status = phrase.Line(phrase.Tally(receipt, worked), phrase.Cost(job.Account, receipt.USD))
	for _, fact := range phrase.Evidence(receipt) {
		p.Status = phrase.Line(p.Status, fact.Text)
	}
	for _, file := range receipt.Net().Files {
		p.Files = append(p.Files, phrase.Kind(file.Kind).Text+": "+phrase.Moved(file.From, file.Path))
	}
	for _, index := range receipt.Activity {
		p.Activity = append(p.Activity, phrase.Activity(job.Entries.At(index)))
	}
	return p
}

var marks = [...]string{
	tracker.TaskPending: "○", tracker.TaskBlocked: "○", tracker.TaskBusy: "▸", tracker.TaskLeft: "!",
	tracker.TaskDone: "✓", tracker.TaskIdle: "✓", tracker.TaskDropped: "–", tracker.TaskUndone: "↺",
}
