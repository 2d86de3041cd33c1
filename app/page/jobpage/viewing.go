package jobpage

import (
	"cmp"
	"context"
	"slices"

	"tickmark/app/backend"
	"tickmark/app/page/viewer"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/document"
)

// Viewer returns the viewer if it is open, and otherwise nil.
func (p *Page) Viewer() *viewer.Page { return p.state.Get().viewer }

// view opens the viewer, if the job has its files.
func (p *Page) view(target viewer.Target) {
	s := p.source()
	if s.documents == nil {
		p.Sheets.Show(present.NotViewable())
		return
	}
	do := present.ViewerActions{JobActions: s.actions(), Close: p.CloseViewer, Reveal: func(path string) { p.Desktop.Reveal(s.inFolder(path)) }, Earlier: p.openEarlier}
	p.CloseViewer()
	page := viewer.Open(p.Window, viewer.Source{Documents: s.documents, Job: p.Shown, Do: do}, target)
	p.state.Update(func(s *state) { s.viewer = page })
	page.View.Files.Focus()
}

// CloseViewer goes back to the job.
func (p *Page) CloseViewer() {
	if page := p.Viewer(); page != nil {
		page.Close()
		p.Memory.Dropped()
		p.state.Update(func(s *state) { s.viewer = nil })
	}
}

func (p *Page) openEarlier(file tracker.FileChange) {
	var path string
	p.Sheets.Attempt(func() (err error) {
		path, err = p.Copies.Earlier(file)
		return err
	}, func() { p.Desktop.OpenFile(path) })
}

type glanceKey struct {
	name    string
	version tracker.Version
}

// newGlances returns what reads the files of a job's cards.
func newGlances(loop *ui.Loop, documents *backend.Documents) *ui.Lazy[glanceKey, present.Glance] {
	return ui.NewLazy(loop, 8<<20, func(g present.Glance) int { return ui.Weight(g.Picture) }, func(ctx context.Context, key glanceKey) present.Glance {
		glance, _ := documents.GlanceAt(ctx, key.name, &key.version) // The card then gives only the size.
		return present.GlanceOf(glance)
	})
}

func (s *source) glance(file tracker.FileChange) present.Glance {
	if s == nil || s.glances == nil {
		return present.Glance{}
	}
	glance, _ := s.glances.Get(glanceKey{file.Path, *cmp.Or(file.After, file.Before)})
	return glance
}

// viewable reports whether the viewer has something to show of a path.
func (p *Page) viewable(path string) bool {
	return p.source().documents != nil && slices.ContainsFunc(p.Shown().All.Net().Files, func(file tracker.FileChange) bool {
		return file.Path == path && file.Fate == tracker.Stands
	}) && document.KindOf(path) != document.Text
}
