// Package goback holds the sheets of going back: the preview that comes before any file is put back, and
// what could not be.
package goback

import (
	"errors"
	"image"
	"time"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
	"tickmark/widgets/show"
)

// Sheets is what the sheets need, for one job.
type Sheets struct {
	ui.Window
	Jobs      *supervisor.Supervisor
	Documents *backend.Documents
	ID        string
	// Shown reports whether the job is still in the window. Over another, a preview would pass for that one's.
	Shown func() bool
	// Locate asks where the job's folder is now, and then runs next.
	Locate func(next func())
	// Confirmed is called when the person has agreed to a preview.
	Confirmed func()
}

// Preview shows what going back to a target would do.
func (g Sheets) Preview(target tracker.Target) { g.preview(target, nil) }

// preview keeps the scopes of the preview that it takes the place of, if there is one.
func (g Sheets) preview(target tracker.Target, scopes []tracker.Target) {
	var plan undo.Plan
	var preview *present.Preview
	unchanged := g.Sheets.Unchanged()
	g.Run(g.Jobs.With(g.ID, func(j *job.Job) (err error) {
		plan, err = j.Preview(target)
		preview = present.NewPreview(j.View().Job, target, scopes, plan)
		return err
	}), func(err error) {
		switch {
		case !g.Shown() || !unchanged():
		case errors.Is(err, paths.ErrFolderGone):
			g.Sheets.Show(present.FolderGone(func() { g.Locate(func() { g.Preview(target) }) }))
		case err != nil:
			g.Sheets.Problem(err)
		default:
			g.show(preview, undo.Choices{Leave: map[string]bool{}, Overwrite: map[string]bool{}, Seen: &plan})
		}
	})
}

func (g Sheets) show(preview *present.Preview, initial undo.Choices) {
	reviewed := ui.NewState(g.Loop, present.Reviewed{Choices: initial, Listed: map[int]bool{}})
	var run func()
	run = func() {
		g.Confirmed()
		choices := reviewed.Get().Choices
		g.restore(func(j *job.Job) (undo.Result, error) { return j.GoBack(preview.Target, choices) }, run, func() { g.Preview(preview.Target) })
	}
	list := g.Sheets.Open(func() show.Sheet { return preview.Sheet(reviewed.Get(), time.Now(), run) })
	list.OnCheck = func(row show.Row, on bool) {
		reviewed.Update(func(r *present.Reviewed) { r.Tick(preview.Items(row.ID()), on) })
	}
	list.OnTap = func(row show.Row) {
		if file, ok := row.(show.FileRow); ok && file.Check != show.NoCheck {
			list.OnCheck(row, file.Check != show.Checked)
		}
	}
	list.OnAction = func(row show.Row, verb show.Verb) {
		switch id := row.ID(); id.Kind {
		case present.KindScope:
			g.preview(preview.Scopes[verb], preview.Scopes)
		case present.KindAnswer:
			reviewed.Update(func(r *present.Reviewed) { r.Answer(undo.Answer(verb)) })
		default:
			reviewed.Update(func(r *present.Reviewed) { r.Listed[id.Index] = !r.Listed[id.Index] })
		}
	}
	g.loadPictures(preview.Pictured(), 0, reviewed)
}

// loadPictures reads one picture after another, for as long as the sheet is open.
func (g Sheets) loadPictures(items []checkpoint.Item, next int, reviewed *ui.State[present.Reviewed]) {
	if next == len(items) {
		return
	}
	unchanged := g.Sheets.Unchanged()
	ui.Fetch(g.Loop, func() (image.Image, error) { return g.Documents.Thumbnail(g.Loop, items[next]) }, func(picture image.Image, _ error) {
		// One that cannot be read leaves its frame empty.
		if reviewed.Update(func(r *present.Reviewed) { r.Pictures[next] = picture }); unchanged() {
			g.loadPictures(items, next+1, reviewed)
		}
	})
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
