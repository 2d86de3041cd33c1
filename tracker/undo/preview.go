// Package undo takes back a job's changes. It turns a target into a plan of the checkpoint store's,
// carries that out, and puts the restore on record.
//
// Every function waits on the disk. All but [Preview] need the job and its folder to themselves.
package undo

import (
	"context"
	"errors"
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
}

// Preview works out what going back would do, and changes nothing.
func Preview(ctx context.Context, job recorder.Job, target tracker.Target) (plan Plan, err error) {
	err = withJournal(job, func(journal *checkpoint.Journal) error {
		plan, err = preview(ctx, journal, job.Job(), target)
		return err
	})
	return plan, err
}

func withJournal(job recorder.Job, work func(*checkpoint.Journal) error) error {
	journal, err := job.Journal()
	if err != nil {
		return err
	}
	defer func() { _ = journal.Close() }() // An index that was not written only slows the next save.
	return work(journal)
}

func preview(ctx context.Context, journal *checkpoint.Journal, job *tracker.Job, target tracker.Target) (Plan, error) {
	from, ok := job.From(target)
	if !ok {
		return Plan{}, ErrFreed
	}
	intent := job.Aim(target)
	if err := paths.Check(job.Folders().Changeable()...); err != nil || target.Reach == tracker.SomeFiles && len(target.Paths) == 0 {
		return Plan{GoingBack: intent}, err
	}
	writers := process.NewWriters(ctx)
	plan, err := journal.Preview(ctx, checkpoint.Selection{
		From: from, Role: rolesOf(job, target, from).of, Only: spell(journal, target.Paths),
		InUse: func(path string) bool { return writers.Of(job.Folders().Abs(path)) == process.Stranger },
	})
	if err != nil {
		return Plan{}, err
	}
	return Plan{*plan, intent}, nil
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
