package details

import (
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/widgets/show"
)

func (p *Pane) check(row show.Row, on bool) {
	p.opened.Update(func(o *present.Opened) {
		for _, i := range p.files.Lines.Members(row.ID().Index) {
			choose(o, p.files.Files[i], on)
		}
	})
}

// choose ticks a file, unless it has been taken back already.
func choose(o *present.Opened, file tracker.FileChange, on bool) {
	if o.Chosen[file.Path] = true; !on || file.Fate != tracker.Stands {
		delete(o.Chosen, file.Path)
	}
}

// StopChoosing takes away the check boxes.
func (p *Pane) StopChoosing() { p.opened.Update(func(o *present.Opened) { o.Chosen = nil }) }

// act does what a button says to the file of its row, or else to the one that is open.
func (p *Pane) act(row show.Row, verb show.Verb) {
	d := p.details()
	file, _ := p.files.Follow(d.Changes(), d.Path)
	if id := row.ID(); id.Kind == present.KindFile {
		file = p.files.At(id.Index)
	} else if id.Kind == present.KindForeign {
		file = d.Job.Foreign.Net().Files[id.Index]
	}
	switch verb {
	case present.VerbOpen:
		d.Do.Open(file.Path)
	case present.VerbReveal:
		p.source().Reveal(file.Path)
	case present.VerbEarlier:
		var path string
		p.Sheets.Attempt(func() (err error) {
			path, err = p.copies.Earlier(file)
			return err
		}, func() { p.Desktop.OpenFile(path) })
	case present.VerbBringBack:
		d.Do.GoBack(d.Target(file.Path))
	case present.VerbChoose:
		p.source().Touched()
		p.opened.Update(func(o *present.Opened) { o.Chosen = map[string]bool{} })
	case present.VerbChooseAll:
		p.opened.Update(func(o *present.Opened) {
			for _, each := range p.files.Files {
				choose(o, each, true)
			}
		})
	case present.VerbUndoRequest:
		d.Do.GoBack(present.RequestAt(d.Job, row.ID().Index))
	case present.VerbStopChoosing:
		p.StopChoosing()
	}
}
