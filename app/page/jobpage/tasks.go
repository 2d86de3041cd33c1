package jobpage

import (
	"slices"
	"time"

	"fyne.io/fyne/v2"

	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/widgets/show"
)

// taskList is the checklist.
type taskList struct {
	page *Page
	// lines holds the rows of job, which only a new view can change.
	job   *tracker.Job
	lines []show.ID
}

func (t *taskList) build(p *Page) {
	*t = taskList{page: p}
	list := p.View.Tasks
	list.OnSelected = func(id show.ID) {
		if id.Kind == present.KindTask {
			p.source().state.Update(func(v *visitState) { v.pinned = tracker.Key(id.Index) })
			p.ShowTab(present.TabTask)
		}
	}
	list.OnOpened = func(id show.ID) {
		switch id.Kind {
		case present.KindAddTask:
			p.Sheets.Ask(present.AddTask(p.source().send), "")
		case present.KindTask:
			p.ShowDetails()
		}
	}
	list.OnMenu = func(id show.ID, at fyne.Position) {
		if id.Kind == present.KindTask {
			p.ShowMenu(at, present.TaskActions(p.Shown().Job, tracker.Key(id.Index), p.Actions()))
		}
	}
}

func (t *taskList) draw(now time.Time) {
	s, job, list := t.page.source(), t.page.Shown().Job, t.page.View.Tasks
	if t.job != job {
		t.job, t.lines = job, present.TaskLines(job, s.id != "")
	}
	was, pinned := s.selected, s.state.Get().pinned
	if s.selected = pinned; pinned == 0 {
		s.selected = followed(job, was)
	}
	list.Set(present.TaskList(job, t.lines, s.selected, now))
	if s.selected != was && was != 0 && pinned == 0 {
		list.ScrollTo(max(slices.Index(t.lines, present.KindTask.At(int(s.selected))), 0))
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
