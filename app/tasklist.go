package app

import (
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"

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
