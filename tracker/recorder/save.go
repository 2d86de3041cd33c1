package recorder

import (
	"context"
	"errors"

	"tickmark/tracker/checkpoint"
)

// The methods in this file are for a caller that has the turn.

// save takes the checkpoint that a request begins with or, if edits have gone ahead of it, the rest of that.
func (r *Recorder) save(ctx context.Context) {
	r.update(func() {
		if r.saving == nil {
			r.saving = &Saving{}
		}
	})
	defer r.update(func() { r.saving = nil })
	var step checkpoint.Step
	err := r.openJournal()
	if err == nil {
		_, err = r.journal.Folder().Save(ctx, func(progress checkpoint.Progress) { r.update(func() { r.saving.Progress = progress }) })
	}
	if r.whole = err == nil; r.whole && r.begun {
		r.capture(ctx, nil)
		return
	} else if r.whole {
		step, err = r.journal.Capture(ctx, nil)
		r.begun, r.whole = err == nil, err == nil
	}
	r.noteSave(step, err)
}

// begin takes the checkpoint that a request begins with, and leaves a large copy for later.
func (r *Recorder) begin(ctx context.Context) {
	var step checkpoint.Step
	err := r.openJournal()
	if err == nil {
		step, err = r.journal.Begin(ctx)
	}
	r.begun = err == nil
	r.noteSave(step, err)
}

// copyMeanwhile copies what is pending, so that a program has less to wait for.
func (r *Recorder) copyMeanwhile() {
	ctx, cancel := context.WithCancel(r.ctx)
	r.update(func() { r.stopCopying = cancel })
	go func(folder *checkpoint.Folder) { _, _ = folder.Save(ctx, nil) }(r.journal.Folder()) // The save before a program finds the same.
}

func (r *Recorder) openJournal() (err error) {
	if r.journal == nil {
		r.journal, err = r.job.Journal()
	}
	return err
}

func (r *Recorder) noteSave(step checkpoint.Step, err error) {
	if !errors.Is(err, context.Canceled) {
		_ = r.job.Record(append(Events(step), r.noteCoverage(err)...)...) // The job stops if this fails.
	}
}
