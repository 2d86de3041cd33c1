// Package undo takes back a job's changes. It turns a target into a plan of the checkpoint store's,
// carries that out, and puts the restore on record.
//
// Every function waits on the disk. All but [Preview] need the job and its folder to themselves.
package undo

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"tickmark/agent/process"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Why going back is not possible.
var (
	ErrFreed    = errors.New("the saved copies that this needs have been freed")
	ErrOutdated = errors.New("there is more to put back than the preview showed")
)

// Plan is what going back would do.
type Plan struct {
	checkpoint.Plan
	// GoingBack holds the tasks whose work goes too.
	tracker.GoingBack

	asked question
}

// question is all that a job and a target give to a plan.
type question struct {
	from  int
	roles roles
	only  []string
}

func (q question) equal(other question) bool {
	return q.from == other.from && slices.Equal(q.only, other.only) &&
		maps.Equal(q.roles.changes, other.roles.changes) && maps.Equal(q.roles.restores, other.roles.restores)
}

// Preview works out what going back would do, and changes nothing.
func Preview(ctx context.Context, job recorder.Job, target tracker.Target) (plan Plan, err error) {
	err = withJournal(job, nil, func(journal *checkpoint.Journal) error {
		plan, err = preview(ctx, journal, job.Job(), target, nil)
		return err
	})
	return plan, err
}

// withJournal takes over what an earlier plan has read, if there is one.
func withJournal(job recorder.Job, earlier *Plan, work func(*checkpoint.Journal) error) error {
	journal, err := job.Checkpoints.Reopen(&cmp.Or(earlier, &Plan{}).Plan, job.ID, job.Job().Folder, job.Job().More...)
	if err != nil {
		return err
	}
	defer func() { _ = journal.Close() }() // An index that was not written only slows the next save.
	return work(journal)
}

func preview(ctx context.Context, journal *checkpoint.Journal, job *tracker.Job, target tracker.Target, earlier *Plan) (Plan, error) {
	from, ok := job.From(target)
	if !ok {
		return Plan{}, ErrFreed
	}
	intent := job.Aim(target)
	if err := paths.Check(job.Folders().Changeable()...); err != nil || target.Reach == tracker.SomeFiles && len(target.Paths) == 0 {
		return Plan{GoingBack: intent}, err
	}
	writers, folders := process.NewWriters(ctx), job.Folders()
	asked := question{from, rolesOf(job, target, from), spell(journal, target.Paths)}
	selection := checkpoint.Selection{
		From: from, Role: asked.roles.of, Only: asked.only,
		InUse: func(path string) bool { return writers.Of(folders.Abs(path)) == process.Stranger },
	}
	if earlier != nil && earlier.asked.equal(asked) {
		selection.Earlier = &earlier.Plan
	}
	plan, err := journal.Preview(ctx, selection)
	if err != nil {
		return Plan{}, err
	}
	return Plan{*plan, intent, asked}, nil
}

// spell adds the names on disk that some paths stand for. The history keeps only UTF-8, with a
// replacement character for each byte that is not.
func spell(journal *checkpoint.Journal, given []string) []string {
	damaged := map[string]bool{}
	for _, path := range given {
		if strings.ContainsRune(path, utf8.RuneError) {
			damaged[path] = true
		}
	}
	if len(damaged) == 0 {
		return given
	}
	all := slices.Clone(given)
	for _, step := range journal.StepsAfter(0) {
		for _, change := range step.Changes {
			for _, name := range []string{change.Path, change.From} {
				for ; !utf8.ValidString(name); name = paths.Parent(name) {
					if damaged[paths.Spelt(name)] {
						all = append(all, name)
					}
				}
			}
		}
	}
	return all
}
