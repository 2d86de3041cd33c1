package present

import (
	"cmp"
	"slices"
	"sort"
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
	case tracker.TaskPartlyUndone:
		return partlyUndone(task.Net())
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

func partlyUndone(net tracker.Net) string {
	if slices.ContainsFunc(net.Files, func(file tracker.FileChange) bool {
		return file.Fate != tracker.Stands && file.Kind != tracker.FileDeleted
	}) {
		return words.T("Partly undone: %d of %d taken back", net.Undone, len(net.Files))
	}
	return words.T("Partly undone: %d of %d brought back", net.Undone, len(net.Files))
}

// LogLine is a line of the timed log.
type LogLine struct {
	At   time.Time
	Text string
}

// Log returns how many lines the timed log has, and what words each. The restores are among them.
func Log(job *tracker.Job) (count int, line func(i int) LogLine) {
	return len(job.Log) + len(job.Restores), func(i int) LogLine {
		before := sort.Search(len(job.Restores), func(n int) bool { return job.Restores[n].Logged+n >= i })
		if before < len(job.Restores) && job.Restores[before].Logged+before == i {
			return LogLine{job.Restores[before].At, Restored(job, job.Restores[before])}
		}
		return LogLine{job.Log[i-before].At, Change(job, job.Log[i-before])}
	}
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

// looseStatus says how much is undone of work that has no status of its own to say so.
func looseStatus(job *tracker.Job, key tracker.Key) string {
	switch net, task := job.Receipt(key).Net(), job.Task(key); {
	case net.Undone == 0, task != nil && (task.Undone || task.Status == agent.Completed):
		return ""
	case net.Standing() == 0:
		return words.T("Undone")
	default:
		return partlyUndone(net)
	}
}

// Fact is a few words, and how much they matter.
type Fact struct {
	Text string
	Tone show.Tone
}

// Evidence returns what a receipt shows beside the tick, the most pressing first.
func Evidence(job *tracker.Job, key tracker.Key) []Fact {
	var facts []Fact
	receipt := job.Receipt(key)
	if task := job.Task(key); task != nil && task.Undone {
		return nil
	} else if task != nil && task.Outdated {
		facts = append(facts, Fact{words.T("May be out of date"), show.ToneAttention})
	}
	if receipt.Check == tracker.CheckFailed {
		facts = append(facts, Fact{words.T("Check failed"), show.ToneAttention})
	}
	faults, sound := findingFacts(job, key)
	facts = append(facts, faults...)
	if deleted := receipt.Net().Deleted; deleted > 0 {
		facts = append(facts, Fact{words.N("%d file deleted", "%d files deleted", deleted), show.ToneRemoved})
	}
	if receipt.Declined == 1 {
		facts = append(facts, Fact{words.T("A request was declined"), show.ToneAttention})
	} else if receipt.Declined > 1 {
		facts = append(facts, Fact{words.T("%d requests were declined", receipt.Declined), show.ToneAttention})
	}
	if receipt.Check == tracker.CheckPassed && receipt.Net().Undone == 0 {
		facts = append(facts, Fact{words.T("Check passed"), show.ToneAdded})
	}
	if sound.Text != "" {
		facts = append(facts, sound)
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

// Fate returns the word for what became of a file in the end.
func Fate(file tracker.FileChange) Fact {
	switch {
	case file.Fate == tracker.Stands:
		return Kind(file.Kind)
	case file.Fate == tracker.Moot || file.Kind == tracker.FileChanged:
		return Fact{Text: words.T("Undone")}
	case file.Kind == tracker.FileDeleted:
		return Fact{Text: words.T("Brought back")}
	case file.Kind == tracker.FileMoved:
		return Fact{Text: words.T("Moved back")}
	}
	return Fact{Text: words.T("Removed again")}
}

// Untracked returns what a receipt cannot show or take back, or says that there is nothing of the kind.
func Untracked(changes *tracker.Changes) []string {
	var notes []string
	if len(changes.Elsewhere) > 0 {
		notes = append(notes, words.T("Outside the folder, so this cannot be undone: %s", Some(changes.Elsewhere, 0)))
	}
	var tools []string
	for _, name := range changes.Connectors {
		tools = append(tools, agent.ReadableName(name))
	}
	if tools != nil {
		notes = append(notes, words.T("What a connected tool sent or changed cannot be recalled: %s", Some(slices.Compact(tools), 0)))
	}
	if changes.RanProgram {
		notes = append(notes, words.T("A program ran. Anything that it did outside the folder is not tracked."))
	}
	return append(notes, fencedNotes(changes)...)
}
