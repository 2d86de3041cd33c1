package app

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/kit"
	"tickmark/widgets/words"
)

// taskList turns a job's plans into the rows of the checklist.
type taskList struct {
	page *jobPage
	job  *tracker.Job
	// lines holds a task's key, or one of the markers below, for each row.
	lines []tracker.Key
}

// Rows that are not tasks. Those below firstRequest count through the requests to add one.
const (
	earlierHeading tracker.Key = -10 - iota
	currentHeading
	addLink
	firstRequest
)

func rowKey(key tracker.Key) string { return strconv.Itoa(int(key)) }

func keyOfRow(row string) tracker.Key {
	key, _ := strconv.Atoi(row)
	return tracker.Key(key)
}

func (t *taskList) build(p *jobPage) {
	*t = taskList{page: p}
	list := p.pane.Tasks
	list.OnSelected = func(row string) {
		if key := keyOfRow(row); key > earlierHeading {
			p.shown.selected, p.shown.pinned, p.shown.side.tab = key, true, taskTab
			p.app.draw()
		}
	}
	list.OnOpened = func(row string) {
		if key := keyOfRow(row); key == addLink {
			p.askForTask()
		} else if key > earlierHeading {
			p.app.shell.ShowSide(true)
		}
	}
	list.OnMenu = func(row string, at fyne.Position) {
		if actions := p.taskActions(keyOfRow(row)); actions != nil {
			kit.ShowMenu(p.app.window.Canvas(), at, widgets.MenuItems(actions))
		}
	}
}

// arrange works out which rows there are, which only a new view can change.
func (t *taskList) arrange(view *supervisor.View) {
	if t.job, t.lines = nil, nil; view == nil {
		return
	}
	job := view.Job
	t.job, t.lines = job, make([]tracker.Key, 0, len(job.Rows)+4)
	heading := tracker.Key(0)
	for _, key := range job.Rows {
		if job.Plan > 0 {
			above := earlierHeading
			if job.Task(key).Plan == job.Plan {
				above = currentHeading
			}
			if above != heading {
				heading, t.lines = above, append(t.lines, above)
			}
		}
		t.lines = append(t.lines, key)
	}
	for i, request := range job.Requests {
		if request.Add != "" {
			t.lines = append(t.lines, firstRequest-tracker.Key(i))
		}
	}
	t.lines = append(t.lines, job.Apart()...)
	if t.page.shown.job != nil && job.Running() && len(job.Rows) > 0 {
		t.lines = append(t.lines, addLink)
	}
}

func (t *taskList) draw(now time.Time) {
	s := t.page.shown
	if t.job != s.view.Job {
		t.arrange(s.view)
	}
	job, lines := t.job, t.lines
	was := s.selected
	if !s.pinned {
		s.selected = followed(job, was)
	}
	value := widgets.TaskListValue{
		Len: len(lines), Selected: rowKey(s.selected), Empty: noTasks(job),
		Row: func(i int) widgets.TaskRow { return taskRow(job, lines[i], now) },
	}
	t.page.pane.Tasks.Set(value)
	if s.selected != was && was != 0 {
		t.page.pane.Tasks.ScrollTo(max(slices.Index(lines, s.selected), 0))
	}
}

// followed returns the task to show while the person has not picked one.
func followed(job *tracker.Job, was tracker.Key) tracker.Key {
	switch task := job.Task(was); {
	case len(job.Active) > 0 && !slices.Contains(job.Active, was):
		return job.Active[len(job.Active)-1]
	case len(job.Rows) == 0:
		return tracker.NoTask
	case task != nil && task.Plan == job.Plan:
		return was
	}
	return job.Rows[max(slices.IndexFunc(job.Rows, func(key tracker.Key) bool { return job.Task(key).Plan == job.Plan }), 0)]
}

func noTasks(job *tracker.Job) string {
	switch {
	case job.NoTaskTools:
		return words.T("There is no checklist, because this Claude Code has its task tools switched off.")
	case job.Hold == tracker.HeldInQueue:
		return words.T("The plan will appear here.")
	case job.Running():
		return words.T("Claude is thinking. Its plan will appear here.")
	case job.Outcome == tracker.Done:
		return words.T("Claude needed no checklist for this.")
	}
	return words.T("Claude made no checklist.")
}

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

// taskActions returns what the person can do about a task.
func (p *jobPage) taskActions(key tracker.Key) []widgets.Action {
	job := p.shown.view.Job
	task := job.Task(key)
	if task == nil || p.shown.job == nil {
		return nil
	}
	var actions []widgets.Action
	if open := task.Status == agent.Pending || task.Status == agent.InProgress; open && job.Running() && task.Plan == job.Plan {
		actions = append(actions, widgets.Action{Label: words.T("Skip this task"), Disabled: job.SkipRequested(key), Do: p.whileShown(func() {
			p.send(supervisor.Message{Text: words.T("Skip “%s”.", phrase.Subject(task)), Skip: key})
		})})
	}
	if task.From > job.FreedSteps && task.From <= job.All.LastStep && !task.Undone {
		actions = append(actions, widgets.Action{Label: words.T("Go back to before this task…"), Do: p.whileShown(func() {
			p.previewGoingBack(supervisor.Target{Reach: tracker.BeforeTask, Task: key})
		})})
	}
	return actions
}

func (p *jobPage) askForTask() {
	p.app.askText(words.T("Add a task"), words.T("Claude is asked to add it to the plan."), "", words.T("Add"), func(subject string) {
		p.send(supervisor.Message{Text: words.T("Add the task “%s”.", subject), Add: subject})
	})
}
