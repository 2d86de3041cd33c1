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

	kindEarlier, kindCurrent, kindRequested, kindWorking show.Kind = "earlier plan", "current plan", "requested", "working"
)

// checklist adds the rows of one request's tasks.
func checklist(lines []show.ID, job *tracker.Job, tasks []tracker.Key, latest, own bool) []show.ID {
	var heading show.Kind
	planOf := func(key tracker.Key) int { return cmp.Or(job.Task(key), &tracker.Task{Plan: -1}).Plan }
	replanned := slices.ContainsFunc(tasks, func(key tracker.Key) bool { return planOf(key) == job.Plan }) && planOf(tasks[0]) != job.Plan
	for _, key := range tasks {
		above := kindEarlier
		if planOf(key) == job.Plan {
			above = kindCurrent
		}
		if replanned && key > 0 && above != heading {
			heading, lines = above, append(lines, above.At(int(key)))
		}
		lines = append(lines, KindTask.At(int(key)))
	}
	if !latest {
		return lines
	}
	for i, request := range job.Wishes {
		if request.Add != "" {
			lines = append(lines, kindRequested.At(i))
		}
	}
	switch {
	case !job.Running():
	case len(tasks) == 0 && job.Typing == "" && !job.Replied:
		lines = append(lines, kindWorking.At(0))
	case len(tasks) > 0 && own:
		lines = append(lines, KindAddTask.At(0))
	}
	return lines
}

func noTasks(job *tracker.Job) string {
	switch {
	case job.NoTaskTools:
		return words.T("There is no checklist, because this Claude Code has its task tools switched off.")
	case job.Phase() == tracker.PhaseQueued:
		return words.T("The plan will appear here.")
	}
	return words.T("Claude is thinking. Its plan will appear here.")
}

func checklistRow(job *tracker.Job, id show.ID, selected tracker.Key, now time.Time) show.Row {
	switch id.Kind {
	case kindEarlier:
		return show.HeadingRow{Key: id, Text: words.T("Earlier plan")}
	case kindCurrent:
		return show.HeadingRow{Key: id, Text: words.T("Current plan")}
	case KindAddTask:
		return show.TaskRow{Key: id, Mark: show.MarkAdd, Title: words.T("Add a task…")}
	case kindWorking:
		return workingRow(job, id)
	}
	row := taskRow(job, id, now)
	row.Selected = id == KindTask.At(int(selected))
	return row
}

// workingRow stands in for the checklist of a request that has none, or none yet.
func workingRow(job *tracker.Job, id show.ID) show.Row {
	last, doing := job.Entries.Len()-1, ""
	if len(job.Asks)+len(job.Work) > 0 || last >= 0 && job.Entries.At(last).Kind == tracker.ToolCall {
		doing = current(job, append(slices.Clip(job.Active), tracker.NoTask)[0])
	}
	if doing == "" {
		return show.TextRow{Key: id, Text: noTasks(job), Quiet: true}
	}
	return show.TaskRow{Key: id, Mark: show.MarkInProgress, Title: words.T("Claude is at work"), Detail: doing}
}

func taskRow(job *tracker.Job, id show.ID, now time.Time) show.TaskRow {
	row, key := show.TaskRow{Key: id}, tracker.Key(id.Index)
	if id.Kind == kindRequested {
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
		row.Mark, row.Title, row.Detail = show.MarkApart, Owner(job, key), cmp.Or(looseStatus(job, key), Tally(receipt, 0))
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
	for _, index := range slices.Backward(job.Receipt(key).Activity) {
		if entry := job.Entries.At(index); entry.Kind == tracker.ToolCall {
			return Activity(job, entry)
		}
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
