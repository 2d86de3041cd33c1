package supervisor

import (
	"context"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// Restored is what going back did.
type Restored struct {
	Files  int
	Failed []checkpoint.Failure
}

// GoBack stops the job and puts files back. What has become a conflict since the preview is kept.
// If some files fail, no task counts as undone until another try has put them back.
func (j *Job) GoBack(target Target, choices Choices) (Restored, error) {
	return j.restore(func() (restoration, error) {
		if j.job().Restoring != nil {
			return nil, checkpoint.ErrInterrupted
		}
		from, intent, err := target.aim(j.job())
		if err != nil {
			return nil, err
		}
		j.note(intent)
		if err := j.store(); err != nil {
			j.note(tracker.WentBack{Reach: tracker.SomeFiles})
			return nil, err
		}
		return func(ctx context.Context, k *keeper) (checkpoint.Result, bool, error) {
			plan, err := k.plan(ctx, from, target)
			if err == nil && !choices.cover(plan.Items) {
				err = ErrOutdated
			}
			if err != nil || !slices.ContainsFunc(plan.Items, choices.Takes) {
				// Work that left no change is undone as it stands, but not work of which all is kept.
				return checkpoint.Result{}, err == nil && len(plan.Items) == 0, err
			}
			result, err := k.journal.Apply(ctx, plan, choices.Takes)
			return result, true, err
		}, nil
	})
}

// Mend finishes a restore that was interrupted, or takes back what it had done.
func (j *Job) Mend(finish bool) (Restored, error) {
	return j.restore(func() (restoration, error) {
		return func(ctx context.Context, k *keeper) (result checkpoint.Result, _ bool, err error) {
			if err = k.open(); err == nil && finish {
				result, err = k.journal.Finish(ctx)
			} else if err == nil {
				result, err = k.journal.Revert(ctx)
			}
			return result, finish, err
		}, nil
	})
}

// restoration writes to the folder, and reports whether it set out to do what the job announced.
type restoration func(context.Context, *keeper) (checkpoint.Result, bool, error)

// restore runs a restoration once the job has stopped, with the job and its folder to itself.
func (j *Job) restore(prepare func() (restoration, error)) (Restored, error) {
	var restored Restored
	err := j.call(func(done func(error)) {
		j.reconcile()
		j.whenStopped(func() {
			err := j.claimFolder()
			var run restoration
			if err == nil {
				run, err = prepare()
			}
			if err != nil {
				done(err)
				return
			}
			j.restoring, j.record.changed = true, true
			j.chores.add(chore{plan: func() work {
				return func(ctx context.Context, k *keeper) func() {
					result, meant, err := run(ctx, k)
					restored = Restored{Files: len(result.Step.Changes), Failed: result.Failed}
					steps, interrupted := k.findings()
					return func() {
						j.restoring, j.record.changed = false, true
						if !interrupted {
							j.noteRestore(steps, meant && err == nil && len(result.Failed) == 0)
						}
						done(err)
					}
				}
			}})
		})
	})
	return restored, err
}

// noteRestore closes the restore that was announced. Its tasks only count as undone if it went through.
func (j *Job) noteRestore(steps []checkpoint.Step, through bool) {
	intent, known := j.job().Restoring, j.job().Steps
	if intent == nil {
		return
	}
	went := tracker.WentBack{Reach: tracker.SomeFiles, ShortOf: intent.Reach}
	if through {
		went = tracker.WentBack{Reach: intent.Reach, Tasks: intent.Tasks}
	}
	for _, step := range steps {
		if step.Number <= known {
			continue
		}
		others := checkpoint.Step{Number: step.Number}
		for _, change := range step.Changes {
			if change.Author == checkpoint.Restore {
				went.Step, went.Files = step.Number, append(went.Files, fileChange(change))
			} else {
				others.Changes = append(others.Changes, change)
			}
		}
		j.noteStep(others, scene{}.owner)
	}
	j.note(went)
}

// claimFolder makes sure that no job, of this process or another, is at work in the job's folder.
func (j *Job) claimFolder() error {
	if j.record.deleted {
		return history.ErrNoJob
	}
	if err := j.own(); err != nil {
		return err
	}
	if j.job().Running() {
		return ErrRunning
	}
	folder := j.job().Folder
	others, err := j.sup.history.Unsettled()
	if err != nil {
		return err
	}
	j.place = j.sup.queue.enter(folder, func() {})
	if !j.sup.queue.granted(j.place) || slices.ContainsFunc(others, func(other history.Summary) bool {
		return other.ID != j.ID && overlap(other.Folder, folder) && j.sup.history.Locked(other.ID)
	}) {
		return ErrFolderBusy
	}
	return nil
}
