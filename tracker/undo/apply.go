package undo

import (
	"context"
	"errors"
	"slices"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/recorder"
)

// Result is what going back did.
type Result struct {
	Files     int
	Failed    []checkpoint.Failure
	Discarded tracker.Discarded
}

// Apply puts files back. What has become a conflict since the preview is kept, and what is removed or
// replaced goes to the Bin.
func Apply(ctx context.Context, job recorder.Job, target tracker.Target, choices Choices) (result Result, err error) {
	if job.Job().Restoring != nil {
		return result, checkpoint.ErrInterrupted
	}
	err = withJournal(job, choices.Seen, func(journal *checkpoint.Journal) error {
		plan, err := preview(ctx, journal, job.Job(), target, choices.Seen)
		if err != nil {
			return err
		}
		if !choices.cover(plan.Items) {
			return ErrOutdated
		}
		items := plan.Plan.Taken(choices.Takes)
		for _, item := range plan.Items {
			if !item.Dir && !items[item.Path] {
				plan.Kept++
			}
		}
		if target.Reach != tracker.Reversal {
			plan.GoingBack.Taken = plan.taken(items)
		}
		if err := job.Record(plan.GoingBack); err != nil {
			_ = job.Record(tracker.WentBack{Reach: tracker.SomeFiles, ShortOf: target.Reach}) // It is stored along with the first, if ever.
			return err
		}
		if len(items) == 0 {
			// Work that left no change is undone as it stands, but not work of which all is kept.
			return conclude(job, journal, len(plan.Items) == 0, tracker.Discarded{})
		}
		done, err := journal.Apply(ctx, &plan.Plan, choices.Takes)
		result = resultOf(ctx, job, done)
		return errors.Join(err, conclude(job, journal, err == nil && len(done.Failed) == 0, result.Discarded))
	})
	return result, err
}

// taken returns the job's changes that go if some items are carried out.
func (p Plan) taken(items map[string]bool) (all []tracker.Taken) {
	for _, thread := range p.Threads {
		if slices.ContainsFunc(thread.Items, func(path string) bool { return !items[path] }) {
			continue
		}
		var by string
		if len(thread.Items) > 0 {
			by = thread.Items[0]
		}
		for _, change := range thread.Changes {
			all = append(all, tracker.Taken{Step: change.Step, Path: change.Path, By: by, Moot: thread.Moot})
		}
	}
	return all
}

func resultOf(ctx context.Context, job recorder.Job, done checkpoint.Result) Result {
	result := Result{Failed: done.Failed, Discarded: discard(ctx, job, done.Discarded)}
	for _, change := range done.Step.Changes {
		if byRestore(change) && !recorder.FileChange(change).Dir() {
			result.Files++
		}
	}
	return result
}

// conclude closes the restore that was announced, unless it is left interrupted. Its tasks only count as
// undone if it went through.
func conclude(job recorder.Job, journal *checkpoint.Journal, through bool, discarded tracker.Discarded) error {
	interrupted, _ := job.Checkpoints.Interrupted() // If that cannot be read, the next restore says so.
	intent := job.Job().Restoring
	if intent == nil || slices.Contains(interrupted, job.ID) {
		return nil
	}
	went := tracker.WentBack{Reach: tracker.SomeFiles, ShortOf: intent.Reach}
	if through {
		went = tracker.WentBack{Reach: intent.Reach, Tasks: intent.Tasks}
	}
	went.Discarded = discarded
	var events []agent.Event
	for _, step := range journal.StepsAfter(job.Job().Steps) {
		others := checkpoint.Step{Number: step.Number}
		went.Files = slices.Grow(went.Files, len(step.Changes))
		for _, change := range step.Changes {
			if byRestore(change) {
				went.Step, went.Files = step.Number, append(went.Files, recorder.FileChange(change))
			} else {
				others.Changes = append(others.Changes, change)
			}
		}
		events = append(events, recorder.Events(others)...)
	}
	return job.Record(append(events, went)...)
}

func byRestore(change checkpoint.Change) bool { return change.Author == checkpoint.Restore }
