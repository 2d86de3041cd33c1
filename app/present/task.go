package present

import (
	"cmp"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Subject returns a task's name. One that was only ever seen being changed has none of its own.
func Subject(task *tracker.Task) string {
	return cmp.Or(task.Subject, words.T("Task %s", task.ID))
}

// Owner names a task, or the work that belongs to no single one.
func Owner(job *tracker.Job, key tracker.Key) string {
	switch {
	case key == tracker.SeveralTasks:
		return words.T("Work while several tasks were in progress")
	case key != tracker.NoTask:
		return Subject(job.Task(key))
	case len(job.Rows) == 0:
		return words.T("What Claude did")
	}
	return words.T("Work outside any task")
}

// Status returns the words for how a task stands.
func Status(job *tracker.Job, task *tracker.Task) string {
	switch job.Standing(task) {
	case tracker.TaskUndone:
		return words.T("Undone")
	case tracker.TaskDropped:
		if task.WasDone {
			return words.T("Done, then dropped from the list")
		}
		return words.T("Dropped by Claude")
	case tracker.TaskDone:
		return words.T("Done")
	case tracker.TaskIdle:
		return words.T("Marked done, no activity seen")
	case tracker.TaskBusy:
		return words.T("In progress")
	case tracker.TaskLeft:
		return words.T("Started, never marked done")
	case tracker.TaskBlocked:
		blockers := job.Waiting(task)
		if len(blockers) == 1 {
			return words.T("After “%s”", Subject(blockers[0]))
		}
		return words.T("After “%s” and %d more", Subject(blockers[0]), len(blockers)-1)
	}
	return words.T("Not started")
}

// Change words a line of the timed log.
func Change(job *tracker.Job, change tracker.TaskChange) string {
	subject := Subject(job.Task(change.Task))
	switch {
	case change.From == "":
		return words.T("Planned “%s”", subject)
	case change.To == agent.InProgress:
		return words.T("Started “%s”", subject)
	case change.To == agent.Completed:
		return words.T("Finished “%s”", subject)
	case change.To == agent.Deleted:
		return words.T("Dropped “%s”", subject)
	}
	return words.T("Reopened “%s”", subject)
}

// Tally sums up a receipt's files and a task's time.
func Tally(receipt *tracker.Receipt, took time.Duration) string {
	var files string
	if count := len(receipt.Net().Files); count > 0 {
		files = Files(count)
	}
	return Line(files, Took(took))
}

// Fact is a few words, and how much they matter.
type Fact struct {
	Text string
	Tone show.Tone
}

// Evidence returns what a receipt shows beside the tick, the most pressing first.
func Evidence(receipt *tracker.Receipt) []Fact {
	var facts []Fact
	if receipt.Check == tracker.CheckFailed {
		facts = append(facts, Fact{words.T("Check failed"), show.ToneAttention})
	}
	if deleted := receipt.Net().Deleted; deleted > 0 {
		facts = append(facts, Fact{words.N("%d file deleted", "%d files deleted", deleted), show.ToneRemoved})
	}
	if receipt.Declined == 1 {
		facts = append(facts, Fact{words.T("A request was declined"), show.ToneAttention})
	} else if receipt.Declined > 1 {
		facts = append(facts, Fact{words.T("%d requests were declined", receipt.Declined), show.ToneAttention})
	}
	if receipt.Check == tracker.CheckPassed {
		facts = append(facts, Fact{words.T("Check passed"), show.ToneAdded})
	}
	return facts
}

// Kind returns the word for what became of a file.
func Kind(kind tracker.ChangeKind) Fact {
	switch kind {
	case tracker.FileAdded:
		return Fact{words.T("New"), show.ToneAdded}
	case tracker.FileDeleted:
		return Fact{words.T("Deleted"), show.ToneRemoved}
	case tracker.FileMoved:
		return Fact{words.T("Moved"), show.ToneNeutral}
	}
	return Fact{words.T("Changed"), show.ToneAccent}
}

// Untracked returns what a receipt cannot show or take back.
func Untracked(changes *tracker.Changes) []string {
	var notes []string
	if len(changes.Elsewhere) > 0 {
		notes = append(notes, words.T("Outside the folder, so this cannot be undone: %s", Some(changes.Elsewhere, 0)))
	}
	if changes.RanProgram {
		notes = append(notes, words.T("A program ran. Anything that it did outside the folder is not tracked."))
	}
	return notes
}
