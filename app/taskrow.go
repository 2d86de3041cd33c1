package app

import (
	"cmp"
	"slices"
	"time"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

var marks = [...]widgets.Mark{
	tracker.TaskPending: widgets.MarkPending, tracker.TaskBlocked: widgets.MarkBlocked,
	tracker.TaskBusy: widgets.MarkInProgress, tracker.TaskLeft: widgets.MarkNeverFinished,
	tracker.TaskDone: widgets.MarkDone, tracker.TaskIdle: widgets.MarkDone,
	tracker.TaskDropped: widgets.MarkDropped, tracker.TaskUndone: widgets.MarkUndone,
}

func taskRow(job *tracker.Job, key tracker.Key, now time.Time) widgets.TaskRow {
	row := widgets.TaskRow{Key: rowKey(key)}
	switch {
	case key == earlierHeading:
		return widgets.TaskRow{Kind: widgets.RowHeading, Title: words.T("Earlier plan")}
	case key == currentHeading:
		return widgets.TaskRow{Kind: widgets.RowHeading, Title: words.T("Current plan")}
	case key == addLink:
		row.Kind, row.Title = widgets.RowLink, words.T("Add a task…")
		return row
	case key <= firstRequest:
		row.Mark, row.Title, row.Detail = widgets.MarkRequested, job.Requests[firstRequest-key].Add, words.T("Requested")
		if !job.Running() {
			row.Detail = words.T("Requested, but Claude did not add it")
		}
		return row
	}
	receipt := job.Receipt(key)
	if facts := phrase.Evidence(receipt); len(facts) > 0 {
		row.Pill, row.PillTone = facts[0].Text, facts[0].Tone
	}
	task := job.Task(key)
	if task == nil {
		row.Title, row.Detail = phrase.Owner(job, key), phrase.Tally(receipt, 0)
		if job.Running() && len(job.Rows) == 0 {
			row.Mark, row.Title, row.Detail = widgets.MarkInProgress, words.T("Claude is at work"), current(job, key)
		}
		return row
	}
	standing := job.Standing(task)
	row.Mark, row.Title, row.Detail = marks[standing], phrase.Subject(task), phrase.Status(job, task)
	switch {
	case standing == tracker.TaskUndone:
		row.Pill = ""
	case standing == tracker.TaskDone:
		row.Detail = cmp.Or(phrase.Tally(receipt, task.Clock.Read(now)), row.Detail)
	case standing == tracker.TaskBusy:
		row.Title, row.Detail = cmp.Or(task.ActiveForm, row.Title), cmp.Or(current(job, key), row.Detail)
	case standing == tracker.TaskPending && job.Running() && task.Plan == job.Plan:
		row.Detail = ""
	}
	if job.SkipRequested(key) {
		row.Detail = words.T("Skip requested")
	}
	return row
}

// current says what is going on in a task right now.
func current(job *tracker.Job, key tracker.Key) string {
	if at := slices.IndexFunc(job.Asks, func(ask tracker.Ask) bool { return ask.Owner == key }); at >= 0 {
		return phrase.Waiting(job.Asks[at])
	}
	if job.Hold == tracker.HeldByPause {
		return words.T("Paused")
	}
	if at := slices.IndexFunc(job.Work, func(work tracker.Work) bool { return work.Owner == key }); at >= 0 {
		return phrase.Work(job.Work[at])
	}
	if activity := job.Receipt(key).Activity; len(activity) > 0 {
		return phrase.Activity(job.Entries.At(activity[len(activity)-1]))
	}
	return ""
}
