// Package goback holds the sheets of going back: the preview that comes before any file is put back, and
// what could not be.
package goback

import (
	"errors"

	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
	"tickmark/widgets/show"
)

// Sheets is what the sheets need, for one job.
type Sheets struct {
	ui.Window
	Jobs *supervisor.Supervisor
	ID   string
	// Shown reports whether the job is still in the window. Over another, a preview would pass for that one's.
	Shown func() bool
	// Locate asks where the job's folder is now, and then runs next.
	Locate func(next func())
	// Confirmed is called when the person has agreed to a preview.
	Confirmed func()
}

// Preview shows what going back to a target would do.
func (g Sheets) Preview(target tracker.Target) {
	var plan undo.Plan
	var preview *present.Preview
	g.Run(g.Jobs.With(g.ID, func(j *job.Job) (err error) {
		plan, err = j.Preview(target)
		preview = present.NewPreview(j.View().Job, target, plan)
		return err
	}), func(err error) {
		switch {
		case !g.Shown():
		case errors.Is(err, paths.ErrFolderGone):
			g.Sheets.Show(present.FolderGone(func() { g.Locate(func() { g.Preview(target) }) }))
		case err != nil:
			g.Sheets.Problem(err)
		default:
			g.show(target, preview, undo.Choices{Leave: map[string]bool{}, Overwrite: map[string]bool{}, Seen: plan.Items})
		}
	})
}

func (g Sheets) show(target tracker.Target, preview *present.Preview, initial undo.Choices) {
	choices := ui.NewState(g.Loop, initial)
	var run func()
	run = func() {
		g.Confirmed()
		g.restore(func(j *job.Job) (undo.Result, error) { return j.GoBack(target, choices.Get()) }, run, func() { g.Preview(target) })
	}
	list := g.Sheets.Open(func() show.Sheet { return preview.Sheet(choices.Get(), run) })
	list.OnCheck = func(row show.Row, on bool) {
		choices.Update(func(c *undo.Choices) {
			for _, item := range preview.Items(row.ID()) {
				c.Overwrite[item.Path], c.Leave[item.Path] = on && item.Conflict, !on
			}
		})
	}
	list.OnTap = func(row show.Row) {
		if file, ok := row.(show.FileRow); ok && file.Check != show.NoCheck {
			list.OnCheck(row, file.Check != show.Checked)
		}
	}
}

// Mend finishes a restore that was interrupted, or takes back what it had done.
func (g Sheets) Mend(finish bool) {
	g.restore(func(j *job.Job) (undo.Result, error) { return j.Mend(finish) }, nil, nil)
}

// restore puts files back, and names any that could not be. Retry, if given, is offered for those, and
// outdated is run if there is more to put back than the person saw.
func (g Sheets) restore(work func(*job.Job) (undo.Result, error), retry, outdated func()) {
	var result undo.Result
	g.Run(g.Jobs.With(g.ID, func(j *job.Job) (err error) {
		result, err = work(j)
		return err
	}), func(err error) {
		switch {
		case errors.Is(err, undo.ErrOutdated):
			outdated()
		case err != nil:
			g.Sheets.Problem(err)
		case len(result.Failed) > 0:
			g.Sheets.Show(present.NotPutBack(result.Failed, retry))
		}
	})
}
