package cli

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"

	"tickmark/app/instance"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/tracker"
	"tickmark/tracker/undo"
)

func (p Program) restore(args []string) (err error) {
	flags := flag.NewFlagSet("restore", flag.ContinueOnError)
	before, alone := flags.String("before-task", "", ""), flags.String("task", "", "")
	yes := flags.Bool("yes", false, "")
	name, err := jobOperand(flags, args)
	if err != nil {
		return err
	}
	// An empty id, as from an unset variable, must not come to mean the whole job.
	flags.Visit(func(f *flag.Flag) {
		if f.Name != "yes" && f.Value.String() == "" {
			err = wrong(fmt.Errorf("--%s needs the id of a task", f.Name))
		}
	})
	if *before != "" && *alone != "" {
		err = wrong(errors.New("give --task or --before-task, not both"))
	}
	if err != nil {
		return err
	}
	app, err := p.backend()
	if err != nil {
		return err
	}
	j, err := app.Jobs.Job(name)
	defer func() {
		if err = errors.Join(err, app.Close()); j != nil && *yes {
			instance.Tell(p.Config.Data, j.ID)
		}
	}()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	defer j.Release()
	// A restore that was announced and killed before it wrote anything has nothing to finish.
	interrupted, err := app.Copies.Interrupted()
	if err != nil {
		return err
	}
	if slices.Contains(interrupted, j.ID) {
		return p.mend(j, *yes)
	}
	target, err := targetOf(j.View().Job, cmp.Or(*before, *alone))
	if err != nil {
		return err
	} else if *alone != "" {
		target.Reach = tracker.OneTask
	}
	preview, err := j.Preview(target)
	if err != nil {
		return err
	}
	// There is nobody here to ask, so what may have been the person's is listed and taken back.
	choices := undo.Choices{Doubted: undo.NotMine, Seen: &preview}
	switch takes := p.showPreview(j.View().Job, target, preview, choices); {
	case !takes:
		p.say("There is nothing to put back.\n")
		return nil
	case !*yes:
		p.say("Nothing has been changed. Add --yes to put the files back.\n")
		return nil
	}
	return p.showRestored(j.GoBack(target, choices))
}

func targetOf(job *tracker.Job, id string) (tracker.Target, error) {
	if id == "" {
		return tracker.Target{Reach: tracker.WholeJob}, nil
	}
	tasks := job.Tasks()
	at := slices.IndexFunc(tasks, func(task *tracker.Task) bool { return task.ID == strings.Trim(id, "# ") })
	if at < 0 {
		return tracker.Target{}, fmt.Errorf("the job's plan has no task %q; `tickmark report` lists its tasks", id)
	}
	return tracker.Target{Reach: tracker.BeforeTask, Task: tasks[at].Key}, nil
}

// showPreview reports whether there is anything to do.
func (p Program) showPreview(job *tracker.Job, target tracker.Target, preview undo.Plan, choices undo.Choices) bool {
	p.say("In %s\n", present.Plain(job.Folder))
	for _, group := range present.Groups(preview.Items) {
		if question := group.Question(job, time.Now()); question != "" {
			p.say("%s If so, undo in the window, which can keep your changes.\n", question)
		}
		p.say("%s.\n", group.Total(choices.Takes(group.Items[0])))
	}
	for _, key := range preview.Tasks {
		p.say("  %-10s %s\n", "Undo task", present.Plain(present.Owner(job, key)))
	}
	taken := preview.Plan.Taken(choices.Takes)
	for _, item := range preview.Items {
		action, note := "Keep", present.Reason(item.Why)
		if taken[item.Path] {
			action = present.Action(item)
		}
		if item.Conflict {
			note = "Conflict. " + note
		} else if item.Doubted != 0 && note == "" {
			note = "Uncertain. " + present.Uncertain()
		}
		p.say("  %-10s %s\n", action, present.Plain(present.Line(present.Moved(item.From, item.Path), note)))
	}
	for _, note := range present.PlanNotes(job, target, preview) {
		p.say("%s\n", present.Plain(note))
	}
	return len(taken) > 0
}

func (p Program) mend(j *job.Job, yes bool) error {
	p.say("An earlier restore of this job was interrupted.\n")
	if !yes {
		p.say("Add --yes to finish it, or open the job in the window to take it back.\n")
		return nil
	}
	return p.showRestored(j.Mend(true))
}

func (p Program) showRestored(restored undo.Result, err error) error {
	if err != nil {
		return err
	}
	p.say("Put back: %s.\n", present.Files(restored.Files))
	if where := present.Discarded(restored.Discarded); where != "" {
		p.say("%s\n", present.Plain(where))
	}
	for _, failure := range restored.Failed {
		p.say("  Not put back: %s\n", present.Plain(failure.Path+": "+failure.Err.Error()))
	}
	if len(restored.Failed) > 0 {
		return fmt.Errorf("%s could not be put back; run this again to retry", present.Files(len(restored.Failed)))
	}
	return nil
}
