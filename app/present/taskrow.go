package present

import (
	"cmp"
	"slices"
	"time"

	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

var marks = [...]show.Mark{
	tracker.TaskPending: show.MarkPending, tracker.TaskBlocked: show.MarkBlocked,
	tracker.TaskBusy: show.MarkInProgress, tracker.TaskLeft: show.MarkNeverFinished,
	tracker.TaskDone: show.MarkDone, tracker.TaskIdle: show.MarkDone,
	tracker.TaskDropped: show.MarkDropped, tracker.TaskUndone: show.MarkUndone, tracker.TaskPartlyUndone: show.MarkPartlyUndone,
}

// The kinds of row in the checklist. The index of a KindTask is its key, which may be that of work
// outside any one task.
const (
	KindTask    show.Kind = "task"
	KindAddTask show.Kind = "add a task"

	kindEarlier, kindCurrent, kindRequested show.Kind = "earlier plan", "current plan", "requested"
)

// TaskLines returns the rows of a job's checklist. Only the person's own job can be added to.
func TaskLines(job *tracker.Job, own bool) []show.ID {
	lines := make([]show.ID, 0, len(job.Rows)+4)
	var heading show.Kind
	for _, key := range job.Rows {
		above := kindEarlier
		if job.Task(key).Plan == job.Plan {
			above = kindCurrent
		}
		if job.Plan > 0 && above != heading {
			heading, lines = above, append(lines, above.At(0))
		}
		lines = append(lines, KindTask.At(int(key)))
	}
	for i, request := range job.Wishes {
		if request.Add != "" {
			lines = append(lines, kindRequested.At(i))
		}
	}
	for _, key := range job.Apart() {
		lines = append(lines, KindTask.At(int(key)))
	}
	if own && job.Running() && len(job.Rows) > 0 {
		lines = append(lines, KindAddTask.At(0))
	}
	return lines
}

// TaskList returns the checklist, given its TaskLines.
func TaskList(job *tracker.Job, lines []show.ID, selected tracker.Key, now time.Time) show.TaskList {
	return show.TaskList{
		Len: len(lines), Selected: KindTask.At(int(selected)), Empty: noTasks(job),
		Row: func(i int) show.TaskRow { return taskRow(job, lines[i], now) },
	}
}

func noTasks(job *tracker.Job) string {
	switch {
	case job.NoTaskTools:
		return words.T("There is no checklist, because this Claude Code has its task tools switched off.")
	case job.Phase() == tracker.PhaseQueued:
		return words.T("The plan will appear here.")
	case job.Running():
		return words.T("Claude is thinking. Its plan will appear here.")
	case job.Outcome == tracker.Done:
		return words.T("Claude needed no checklist for this.")
	}
	return words.T("Claude made no checklist.")
}

func taskRow(job *tracker.Job, id show.ID, now time.Time) show.TaskRow {
	row, key := show.TaskRow{Key: id}, tracker.Key(id.Index)
	switch id.Kind {
	case kindEarlier:
		return show.TaskRow{Kind: show.RowHeading, Title: words.T("Earlier plan")}
	case kindCurrent:
		return show.TaskRow{Kind: show.RowHeading, Title: words.T("Current plan")}
	case KindAddTask:
		return show.TaskRow{Key: id, Kind: show.RowLink, Title: words.T("Add a task…")}
	case kindRequested:
		row.Mark, row.Title, row.Detail = show.MarkRequested, job.Wishes[id.Index].Add, words.T("Requested")
		if !job.Running() {
			row.Detail = words.T("Requested, but Claude did not add it")
		}
		return row
	}
	receipt := job.Receipt(key)
	if facts := Evidence(job, key); len(facts) > 0 {
		row.Pill, row.PillTone = facts[0].Text, facts[0].Tone
	}
	task := job.Task(key)
	if task == nil {
		row.Title, row.Detail = Owner(job, key), cmp.Or(looseStatus(job, key), Tally(receipt, 0))
		if job.Running() && len(job.Rows) == 0 {
			row.Mark, row.Title, row.Detail = show.MarkInProgress, words.T("Claude is at work"), current(job, key)
		}
		return row
	}
	standing := job.Standing(task)
	row.Mark, row.Title, row.Detail = marks[standing], Subject(task), Line(Status(job, task), looseStatus(job, key))
	switch {
	case standing == tracker.TaskDone:
		row.Detail = cmp.Or(Tally(receipt, task.Clock.Read(now)), row.Detail)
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
		return Waiting(job.Asks[at])
	}
	if job.Hold == tracker.HeldByPause {
		return words.T("Paused")
	}
	if at := slices.IndexFunc(job.Work, func(work tracker.Work) bool { return work.Owner == key }); at >= 0 {
		return Work(job.Work[at])
	}
	if activity := job.Receipt(key).Activity; len(activity) > 0 {
		return Activity(job, job.Entries.At(activity[len(activity)-1]))
	}
	return ""
}

// TaskActions returns what the person can do about a task.
func TaskActions(state *tracker.Job, key tracker.Key, do JobActions) (actions []show.Action) {
	task := state.Task(key)
	if key == 0 || !do.Own {
		return nil
	}
	if task != nil && state.Standing(task).Open() && state.Running() && task.Plan == state.Plan {
		actions = append(actions, show.Action{Label: words.T("Skip this task"), Disabled: state.SkipRequested(key), Do: func() {
			do.Send(message.Message{Text: words.T("Skip “%s”.", Subject(task)), Skip: key})
		}})
	}
	target, label := tracker.Target{Reach: tracker.OneTask, Task: key}, words.T("Undo this task…")
	if task == nil {
		label = words.T("Undo this work…")
	} else if !state.CanUndo(target) {
		target.Reach, label = tracker.BeforeTask, words.T("Go back to before this task…")
	}
	if state.CanUndo(target) {
		actions = append(actions, show.Action{Label: label, Do: func() { do.GoBack(target) }})
	}
	return actions
}

// AddTask asks for a task to add.
func AddTask(send func(message.Message)) Prompt {
	return Prompt{words.T("Add a task"), words.T("Claude is asked to add it to the plan."), words.T("Add"), func(subject string) {
		send(message.Message{Text: words.T("Add the task “%s”.", subject), Add: subject})
	}}
}
