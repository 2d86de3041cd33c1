package app

import (
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

func (p *jobPage) mend(finish bool) {
	p.restore(p.shown.job.ID, func(job *supervisor.Job) (supervisor.Restored, error) { return job.Mend(finish) }, nil)
}

// restore puts files back, and names any that could not be. If again is given, they can be retried.
func (p *jobPage) restore(id string, work func(*supervisor.Job) (supervisor.Restored, error), again func()) {
	a := p.app
	var restored supervisor.Restored
	a.attempt(a.withJob(id, func(job *supervisor.Job) (err error) {
		restored, err = work(job)
		return err
	}), func() {
		if len(restored.Failed) == 0 {
			return
		}
		value := widgets.SheetValue{
			Title: words.N("%d file could not be put back", "%d files could not be put back", len(restored.Failed)),
			Text:  paragraphs(words.T("The others are back. If a file is open in another program, close it and try again.")),
			Right: []widgets.Action{a.closing(words.T("Close"), nil)},
		}
		for _, failure := range restored.Failed[:min(len(restored.Failed), 20)] {
			why, _, _ := phrase.Problem(failure.Err)
			value.Text = append(value.Text, smallPrint(phrase.Line(failure.Path, why))...)
		}
		if again != nil {
			value.Right = append(value.Right, a.closing(words.T("Try again"), again))
		}
		a.sheet.show(value)
	})
}
