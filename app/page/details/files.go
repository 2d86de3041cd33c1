package details

import (
	"tickmark/app/page/viewer"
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
	if on && file.Fate == tracker.Stands {
		o.Chosen[file.Path] = true
	} else {
		delete(o.Chosen, file.Path)
	}
}

// StopChoosing takes away the check boxes.
func (p *Pane) StopChoosing() { p.opened.Update(func(o *present.Opened) { o.Chosen = nil }) }

func (p *Pane) act(row show.Row, verb show.Verb) {
	d, index := p.details(), row.ID().Index
	findings, _ := d.Job.Findings(d.Task)
	switch verb {
	case present.VerbShow:
		p.source().View(viewer.Target{Of: tracker.Target{Task: d.Task}, Path: findings[index].Path, Finding: findings[index].Finding})
	case present.VerbFix:
		d.Do.Send(present.AskToFix(findings[index]))
	case present.VerbEarlier:
		p.source().Earlier(d.Job.Foreign.Net().Files[index])
	case present.VerbBringBack:
		d.Do.GoBack(d.Target(p.files.At(index).Path))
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
		d.Do.GoBack(present.RequestAt(d.Job, index))
	case present.VerbStopChoosing:
		p.StopChoosing()
	}
}
