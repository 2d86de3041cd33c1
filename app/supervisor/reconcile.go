package supervisor

import (
	"context"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Refresh catches up with what another process has done to the job.
func (j *Job) Refresh() error {
	return j.call(func(done func(error)) {
		j.reconcile()
		done(nil)
	})
}

// reconcile squares a job that has ended with its checkpoints, which may have been freed since, or
// lack or hold steps that an earlier run had no time for. Later chores wait for it.
func (j *Job) reconcile() {
	if j.job().Running() || j.restoring || j.record.deleted || j.recover() != nil {
		return
	}
	if job := j.job(); job.Steps == job.FreedSteps && job.Restoring == nil && j.readTrace() == nil {
		return
	}
	j.chores.add(chore{anytime: true, plan: func() work {
		left := j.readTrace()
		return func(ctx context.Context, k *keeper) func() {
			err := k.open()
			if err == nil && left != nil {
				_, err = k.journal.Capture(ctx, left.author(k.path))
			}
			if err != nil {
				return func() {} // The trace stays for another try.
			}
			steps, interrupted := k.findings()
			return func() {
				if !interrupted {
					j.catchUp(steps, left)
				}
			}
		}
	}})
}

func (j *Job) catchUp(steps []checkpoint.Step, left *unseen) {
	known := j.job().Steps
	if known > j.job().FreedSteps && (len(steps) == 0 || steps[0].Number > known) {
		j.note(tracker.Freed{})
	}
	steps = slices.DeleteFunc(steps, func(step checkpoint.Step) bool { return step.Number <= known })
	if j.job().Restoring != nil {
		// The restore was announced, and then either never began or ran to its end.
		j.noteRestore(steps, slices.ContainsFunc(steps, func(step checkpoint.Step) bool {
			return slices.ContainsFunc(step.Changes, func(c checkpoint.Change) bool { return c.Author == checkpoint.Restore })
		}))
		return
	}
	var unwatched scene
	if left != nil {
		unwatched.restOwner, j.trace.written = left.Owner, true
	}
	for _, step := range steps {
		j.noteStep(step, unwatched.owner)
	}
}
