package jobpage

import (
	"tickmark/app/job"
	"tickmark/app/page/connectors"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
)

// OpenConnectors shows those of the job on the page.
func (p *Page) OpenConnectors() {
	v := p.source().visit
	connectors.OpenFor(p.Window, p.Install.Claude, p.Shown().Folder, v.options, v.shown)
}

// OpenFolders shows its further folders.
func (p *Page) OpenFolders() {
	id, problem := p.source().id, ui.NewState[error](p.Loop, nil)
	p.Sheets.Open(func() show.Sheet {
		return present.MoreFolders{
			More: p.Shown().More, Started: true, Problem: problem.Get(), Pick: func(then func(string)) { p.Desktop.PickFolder(present.PickMore, then) },
			Set: func(more []paths.Extra) {
				p.Run(p.Jobs.With(id, func(j *job.Job) error { return j.SetMore(more) }), problem.Set)
			},
		}.Sheet()
	})
}
