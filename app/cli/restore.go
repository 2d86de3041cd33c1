package cli

import (
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"

	"tickmark/app/instance"
	"tickmark/app/phrase"
	"tickmark/app/report"
	"tickmark/app/supervisor"
	"tickmark/tracker"
)

func (p Program) restore(args []string) (err error) {
	flags := flag.NewFlagSet("restore", flag.ContinueOnError)
	before := flags.String("before-task", "", "")
	yes := flags.Bool("yes", false, "")
	name, err := jobOperand(flags, args)
	if err != nil {
		return err
	}
	// An empty id, as from an unset variable, must not come to mean the whole job.
	flags.Visit(func(f *flag.Flag) {
		if f.Name == "before-task" && *before == "" {
			err = wrong(errors.New("--before-task needs the id of a task"))
		}
	})
	if err != nil {
		return err
	}
	sup, err := p.supervisor()
	if err != nil {
		return err
	}
	job, err := sup.Job(name)
	defer func() {
		if err = errors.Join(err, sup.Close()); job != nil && *yes {
			instance.Tell(p.Config.Data, job.ID)
		}
	}()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer job.Release()
	// A restore that was announced and killed before it wrote anything has nothing to finish.
	interrupted, err := sup.Interrupted()
	if err != nil {
		return err
	}
	if slices.Contains(interrupted, job.ID) {
		return p.mend(job, *yes)
	}
	target, err := targetOf(job.View().Job, *before)
	if err != nil {
		return err
	}
	preview, err := job.Preview(target)
	if err != nil {
		return err
	}
	switch takes := p.showPreview(job.View().Job, preview); {
	case !takes:
		p.say("There is nothing to put back.\n")
		return nil
	case !*yes:
		p.say("Nothing has been changed. Add --yes to put the files back.\n")
		return nil
	}
	return p.showRestored(job.GoBack(target, supervisor.Choices{Seen: preview.Items}))
}

func targetOf(job *tracker.Job, id string) (supervisor.Target, error) {
	if id == "" {
		return supervisor.Target{Reach: tracker.WholeJob}, nil
	}
	tasks := job.Tasks()
	at := slices.IndexFunc(tasks, func(task *tracker.Task) bool { return task.ID == strings.Trim(id, "# ") })
	if at < 0 {
		return supervisor.Target{}, fmt.Errorf("the job's plan has no task %q; `tickmark report` lists its tasks", id)
	}
	return supervisor.Target{Reach: tracker.BeforeTask, Task: tasks[at].Key}, nil
}

// showPreview reports whether there is anything to do.
func (p Program) showPreview(job *tracker.Job, preview supervisor.Preview) (takes bool) {
	p.say("In %s\n", report.Plain(job.Folder))
	for _, key := range preview.Tasks {
		p.say("  %-10s %s\n", "Undo task", report.Plain(phrase.Owner(job, key)))
	}
	for _, item := range preview.Items {
		action := "Keep"
		if (supervisor.Choices{}).Takes(item) {
			action, takes = phrase.Action(item).Text, true
		}
		note := phrase.Caution(item)
		if item.Conflict {
			note = "Conflict. " + note
		}
		p.say("  %-10s %s\n", action, report.Plain(phrase.Line(phrase.Moved(item.From, item.Path), note)))
	}
	return takes
}

func (p Program) mend(job *supervisor.Job, yes bool) error {
	p.say("An earlier restore of this job was interrupted.\n")
	if !yes {
		p.say("Add --yes to finish it, or open the job in the window to take it back.\n")
		return nil
	}
	return p.showRestored(job.Mend(true))
}

func (p Program) showRestored(restored supervisor.Restored, err error) error {
	if err != nil {
		return err
	}
	p.say("Put back: %s.\n", phrase.Files(restored.Files))
	for _, failure := range restored.Failed {
		p.say("  Not put back: %s\n", report.Plain(failure.Path+": "+failure.Err.Error()))
	}
	if len(restored.Failed) > 0 {
		return fmt.Errorf("%s could not be put back; run this again to retry", phrase.Files(len(restored.Failed)))
	}
	return nil
}
