package supervisor

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
)

// Why going back is not possible.
var (
	ErrFreed      = errors.New("the saved copies that this needs have been freed")
	ErrFolderBusy = errors.New("another job is at work in this folder")
)

// Target says what to take back.
type Target struct {
	Reach tracker.Reach
	// Task is the task to go back to before or, for some files, the one whose receipt lists them.
	// Zero stands for the whole job.
	Task  tracker.Key
	Paths []string
}

// Preview is what going back would do.
type Preview struct {
	Items []checkpoint.Item
	// Tasks are those whose work goes too.
	Tasks []tracker.Key
}

// Choices are the person's departures from a preview, by the path of the item.
type Choices struct {
	// Leave names what is to stay as it is, and Overwrite the conflicts to take back all the same.
	Leave, Overwrite map[string]bool
}

// Takes reports whether an item is to be carried out.
func (c Choices) Takes(item checkpoint.Item) bool {
	return !item.Unavailable && !c.Leave[item.Path] && (!item.Conflict || c.Overwrite[item.Path])
}

// Restored is what going back did.
type Restored struct {
	Files  int
	Failed []checkpoint.Failure
}

// aim returns the first step that a target takes back, and the restore that it amounts to.
func (t Target) aim(job *tracker.Job) (int, tracker.GoingBack, error) {
	from, intent := job.FreedSteps+1, tracker.GoingBack{Reach: t.Reach}
	switch {
	case t.Reach == tracker.Reversal:
		last, ok := job.Reversible()
		if !ok {
			return 0, intent, ErrFreed
		}
		return last.Step, tracker.GoingBack{Reach: t.Reach, Tasks: last.Tasks}, nil
	case t.Task != 0:
		from = cmp.Or(job.Receipt(t.Task).From, job.Steps+1)
	case job.All.Any():
		from = job.All.FirstStep
	}
	if t.Reach != tracker.SomeFiles {
		intent.Tasks = job.TasksFrom(t.Task)
	}
	if from <= job.FreedSteps {
		return 0, intent, ErrFreed
	}
	return from, intent, nil
}

// Preview works out what going back would do, and changes nothing.
func (j *Job) Preview(target Target) (Preview, error) {
	var preview Preview
	err := j.call(func(done func(error)) {
		j.chores.add(chore{plan: func() work {
			from, intent, err := target.aim(j.job())
			return func(ctx context.Context, k *keeper) func() {
				var plan *checkpoint.Plan
				if err == nil {
					plan, err = k.plan(ctx, from, target)
				}
				if err == nil {
					preview = Preview{Items: plan.Items, Tasks: intent.Tasks}
				}
				return func() { done(err) }
			}
		}})
	})
	return preview, err
}

func (k *keeper) plan(ctx context.Context, from int, target Target) (*checkpoint.Plan, error) {
	if _, err := realFolder(k.path); err != nil {
		return nil, err
	}
	if err := k.open(); err != nil {
		return nil, err
	}
	return k.journal.Preview(ctx, from, target.Paths...)
}

// GoBack stops the job and puts files back. What has become a conflict since the preview is kept.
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
		return func(ctx context.Context, k *keeper) (checkpoint.Result, error) {
			plan, err := k.plan(ctx, from, target)
			if err != nil {
				return checkpoint.Result{}, err
			}
			return k.journal.Apply(ctx, plan, choices.Takes)
		}, j.store()
	}, false)
}

// Mend finishes a restore that was interrupted, or takes back what it had done.
func (j *Job) Mend(finish bool) (Restored, error) {
	return j.restore(func() (restoration, error) {
		return func(ctx context.Context, k *keeper) (checkpoint.Result, error) {
			if err := k.open(); err != nil {
				return checkpoint.Result{}, err
			}
			if finish {
				return k.journal.Finish(ctx)
			}
			return k.journal.Revert(ctx)
		}, nil
	}, !finish)
}

type restoration func(context.Context, *keeper) (checkpoint.Result, error)

// restore runs a restoration once the job has stopped, with the job and its folder to itself.
func (j *Job) restore(prepare func() (restoration, error), reverting bool) (Restored, error) {
	var restored Restored
	err := j.call(func(done func(error)) {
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
					result, err := run(ctx, k)
					restored = Restored{Files: len(result.Step.Changes), Failed: result.Failed}
					finish := j.afterRestore(k, err == nil && !reverting)
					return func() {
						finish()
						done(err)
					}
				}
			}})
		})
	})
	return restored, err
}

// afterRestore reads what the checkpoints say of a restore, and returns what puts that on record.
// Its tasks only count as undone if it went through.
func (j *Job) afterRestore(k *keeper, through bool) func() {
	var steps []checkpoint.Step
	if k.journal != nil {
		steps = k.journal.Steps()
	}
	interrupted, _ := k.store.Interrupted()
	return func() {
		j.restoring, j.record.changed = false, true
		intent := j.job().Restoring
		if intent == nil || slices.Contains(interrupted, j.ID) {
			return
		}
		went := tracker.WentBack{Reach: tracker.SomeFiles}
		for _, step := range steps {
			if step.Number <= j.job().Steps {
				continue
			}
			if step.Changes[0].Author != checkpoint.Restore {
				j.noteStep(step, tracker.NoTask)
				continue
			}
			went.Step = step.Number
			for _, change := range step.Changes {
				went.Files = append(went.Files, fileChange(change))
			}
		}
		if through && len(went.Files) > 0 {
			went.Reach, went.Tasks = intent.Reach, intent.Tasks
		}
		j.note(went)
	}
}

// claimFolder makes sure that no job, of this process or another, is at work in the job's folder.
func (j *Job) claimFolder() error {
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
