package undo

import (
	"context"
	"errors"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/recorder"
)

// Mend finishes a restore that was interrupted, or takes back what it had done.
func Mend(ctx context.Context, job recorder.Job, finish bool) (result Result, err error) {
	err = withJournal(job, nil, func(journal *checkpoint.Journal) error {
		settle := journal.Revert
		if finish {
			settle = journal.Finish
		}
		done, err := settle(ctx)
		result = resultOf(ctx, job, done)
		return errors.Join(err, conclude(job, journal, finish && err == nil && len(done.Failed) == 0, result.Discarded))
	})
	return result, err
}

// Reconcile squares a job that has ended with its checkpoints. They may have been freed since, or hold
// a restore that an earlier run had no time to put on record.
func Reconcile(job recorder.Job) error {
	state := job.Job()
	if state.Steps > state.FreedSteps {
		kept, err := job.Checkpoints.Keeps(job.ID, state.Steps)
		if err == nil && !kept {
			err = job.Record(tracker.Freed{})
		}
		if err != nil {
			return err
		}
	}
	if state.Restoring == nil {
		return nil
	}
	return withJournal(job, nil, func(journal *checkpoint.Journal) error {
		// A restore that was announced either never began or ran to its end.
		return conclude(job, journal, slices.ContainsFunc(journal.StepsAfter(state.Steps), func(step checkpoint.Step) bool {
			return slices.ContainsFunc(step.Changes, byRestore)
		}), tracker.Discarded{})
	})
}
