package jobpage

import (
	"cmp"
	"slices"
	"time"

	"tickmark/app/page/viewer"
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/widgets/show"
)

// thread is the middle of the page.
type thread struct {
	page *Page
	present.Thread
}

func (t *thread) build(p *Page) {
	*t = thread{page: p}
	list := p.View.Thread
	list.OnReach, list.OnAction, list.OnLink = t.pick, t.act, p.follow
	list.OnTap = func(row show.Row) {
		switch t.pick(row); row.ID().Kind {
		case present.KindAddTask:
			p.Sheets.Ask(present.AddTask(p.source().send), "")
		case present.KindTask:
			p.ShowDetails()
		}
	}
	list.OnMenu = func(row show.Row) []show.Action {
		if id := row.ID(); id.Kind == present.KindTask {
			return present.TaskActions(p.Shown().Job, tracker.Key(id.Index), p.Actions())
		}
		return nil
	}
}

func (t *thread) pick(row show.Row) {
	if id := row.ID(); id.Kind == present.KindTask {
		t.page.showTask(tracker.Key(id.Index))
	}
}

func (t *thread) act(row show.Row, verb show.Verb) {
	job, do := t.page.Shown().Job, t.page.Actions()
	switch id := row.ID(); {
	case id.Kind == present.KindResults:
		target := viewer.Target{Of: tracker.Target{Request: id.Index}}
		if result := t.Results(id.Index)[verb]; !result.Photos() {
			target.Path = result.Files[0].Path
		}
		t.page.view(target)
	case verb == present.VerbUndoRequest:
		do.GoBack(present.RequestAt(job, id.Index))
	case verb == present.VerbUndoJob:
		do.GoBack(tracker.Target{Reach: tracker.WholeJob})
	case verb == present.VerbDoAgain:
		do.DoAgain()
	case verb == present.VerbOpen:
		do.Open(present.MainResult(job, do.CanOpen))
	}
}

func (t *thread) draw(now time.Time, do present.JobActions) {
	s, job := t.page.source(), t.page.Shown().Job
	if pinned := s.state.Get().pinned; pinned != 0 {
		s.selected = pinned
	} else {
		s.selected = followed(job, s.selected)
	}
	t.page.View.Thread.SetRows(t.Rows(s.selected, now, do), t.Lead())
}

// followed returns the task to show while the person has not picked one.
func followed(job *tracker.Job, was tracker.Key) tracker.Key {
	if len(job.Active) > 0 && !slices.Contains(job.Active, was) {
		return job.Active[len(job.Active)-1]
	}
	latest := func(key tracker.Key) bool { return key != 0 && job.SectionOf(key) == job.Sections }
	if latest(was) && was > 0 && job.Task(was).Plan == job.Plan {
		return was
	}
	current := func(key tracker.Key) bool { return latest(key) && (key < 0 || job.Task(key).Plan == job.Plan) }
	for _, keys := range [][]tracker.Key{job.Rows, job.Apart()} {
		if at := slices.IndexFunc(keys, current); at >= 0 {
			return keys[at]
		}
	}
	if was == 0 && len(job.Rows) > 0 {
		return job.Rows[len(job.Rows)-1]
	}
	return cmp.Or(was, tracker.NoTask)
}
