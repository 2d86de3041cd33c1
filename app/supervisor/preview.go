package supervisor

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
)

// Why going back is not possible.
var (
	ErrFreed      = errors.New("the saved copies that this needs have been freed")
	ErrOutdated   = errors.New("there is more to put back than the preview showed")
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
	// Seen holds the items of that preview. If it is set and there are others by now, as when the job
	// has worked on, nothing is done.
	Seen []checkpoint.Item
}

// cover reports whether the person has seen every item that would be carried out.
func (c Choices) cover(items []checkpoint.Item) bool {
	uncertain := make(map[string]bool, len(c.Seen))
	for _, item := range c.Seen {
		uncertain[item.Path] = item.Uncertain
	}
	return c.Seen == nil || !slices.ContainsFunc(items, func(item checkpoint.Item) bool {
		flagged, seen := uncertain[item.Path]
		return c.Takes(item) && (!seen || item.Uncertain && !flagged)
	})
}

// Takes reports whether an item is to be carried out.
func (c Choices) Takes(item checkpoint.Item) bool {
	return !item.Unavailable && !c.Leave[item.Path] && (!item.Conflict || c.Overwrite[item.Path])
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
		return cmp.Or(last.Step, job.Steps+1), tracker.GoingBack{Reach: t.Reach, Tasks: last.Tasks}, nil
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
		j.reconcile()
		j.chores.add(chore{anytime: true, plan: func() work {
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
