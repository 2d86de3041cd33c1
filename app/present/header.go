package present

import (
	"slices"
	"time"

	"tickmark/agent"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// quietAfter is how long Claude Code may say nothing before the window mentions it.
const quietAfter = time.Minute

// Header returns the top of a job's page.
func Header(view *job.View, pill string, now time.Time, do JobActions) show.Job {
	bar := show.Progress{Done: view.Counts.Done, Partly: view.Counts.PartlyUndone}
	for _, key := range view.Active {
		switch view.Standing(view.Task(key)) {
		case tracker.TaskBusy:
			bar.InProgress++
		case tracker.TaskLeft:
			bar.Attention++
		}
	}
	bar.Open = view.Counts.Open() - bar.InProgress - bar.Attention
	return show.Job{
		Title: view.Title, Folder: Line(append([]string{folderLine(view.Folder)}, moreLines(view.Folders())...)...), Pill: pill, Actions: headerActions(view.Job, do),
		Progress: bar, Summary: Progress(view.Job), Aside: timeLine(view.Job, now), Statuses: statuses(view, now), Offer: previewLine(view, do),
	}
}

func headerActions(job *tracker.Job, do JobActions) []show.Action {
	export, leave := show.Action{Label: words.T("Export…"), Do: do.Export}, show.Action{Label: words.T("Close"), Do: do.NewJob}
	switch {
	case !do.Own && job.Running():
		return []show.Action{leave}
	case !do.Own:
		return []show.Action{export, leave}
	case !job.Running():
		return []show.Action{{Label: words.T("Open folder"), Do: do.OpenFolder}, export}
	}
	pause := show.Action{Label: words.T("Pause after this task"), Disabled: job.Stopping, Do: func() { do.Pause(!job.PauseAsked) }}
	if job.PauseAsked {
		pause.Label = words.T("Don't pause")
	}
	stop := show.Action{Label: words.T("Stop"), Disabled: job.Stopping, Do: do.Stop}
	if job.Hold == tracker.HeldByPause || job.Counts.Open() == 0 && !job.PauseAsked {
		return []show.Action{stop}
	}
	return []show.Action{pause, stop}
}

// Composer returns a job's message box.
func Composer(job *tracker.Job, draft message.Message, mode show.Choice) show.Composer {
	composer := show.Composer{Placeholder: words.T("Ask for a change…"), Attachments: Attached(draft), Mode: mode}
	if job.Running() {
		composer.Placeholder = words.T("Tell Claude something while it works…")
	}
	if job.Fencing.On && len(job.More) > 0 {
		composer.Note = words.T("Programs are kept inside these folders")
	} else if job.Fencing.On {
		composer.Note = words.T("Programs are kept inside this folder")
	}
	return composer
}

// Sample returns the title of the sample job, and the word beside it.
func Sample() (title, pill string) { return words.T("Website for the bakery"), words.T("Sample") }

// ReadOnly is the word beside the title of a job that a file holds.
func ReadOnly() string { return words.T("Read-only") }

// timeLine gives the time taken, the time left and the cost, as far as each is known.
func timeLine(job *tracker.Job, now time.Time) string {
	took, cost := job.Clock.Read(now), Cost(job.Account, job.USD)
	if took <= 0 || !job.Running() {
		return Line(Took(took), cost)
	}
	var left string
	if estimate, ok := job.TimeLeft(now); ok && estimate < time.Minute {
		left = words.T("under a minute left")
	} else if ok {
		left = words.T("roughly %s left", Duration(estimate.Round(time.Minute)))
	}
	return Line(words.T("%s so far", Duration(took)), left, cost)
}

// statuses returns the lines of small print under the progress bar.
func statuses(view *job.View, now time.Time) []show.Status {
	var all []show.Status
	add := func(tone show.Tone, text string) {
		if text != "" {
			all = append(all, show.Status{Text: text, Tone: tone})
		}
	}
	job := view.Job
	if view.Unstored != nil {
		title, text, _ := Problem(view.Unstored)
		add(show.ToneRemoved, words.Sentences(words.T("The latest part of this job is not stored yet."), words.T("%s.", title), text))
	}
	if job.FreedSteps > 0 && job.All.LastStep > job.FreedSteps {
		add(show.ToneNeutral, words.T("The saved copies of this job's earlier work have been freed, so only its later tasks can be taken back."))
	} else if job.FreedSteps > 0 {
		add(show.ToneNeutral, words.T("This job's saved copies have been freed, so going back is no longer possible."))
	}
	if len(job.Unconnected) > 0 {
		add(show.ToneAttention, words.T("A connector did not start, so Claude cannot use it: %s", Some(job.Unconnected, 0)))
	}
	if !job.Running() {
		return all
	}
	add(show.ToneAccent, doing(view, now))
	if usage := job.Usage; usage.Near && (usage.Resets.IsZero() || usage.Resets.After(now)) {
		add(show.ToneAttention, words.Sentences(words.T("You are close to your usage limit."), Resets(usage, now)))
	}
	add(show.ToneAttention, Protection(job.Protection))
	add(show.ToneNeutral, rulesLine(job.Rules, job.Options.Mode, job.Fencing.On))
	if slices.ContainsFunc(job.Granted, func(rule tracker.Rule) bool { return rule.Kind == tracker.RulePrograms }) && !job.Fencing.On {
		add(show.ToneNeutral, words.T("You have let Claude run programs for this job, with no fence."))
	}
	return all
}

// doing says what a running job is at, where its tasks do not.
func doing(view *job.View, now time.Time) string {
	switch job, phase := view.Job, view.Phase(); {
	case phase == tracker.PhaseStopping:
		return words.T("Stopping…")
	case phase == tracker.PhaseQueued:
		return words.T("Waiting its turn: another job is at work in this folder.")
	case phase == tracker.PhaseCopying:
		return savingLine(view.Saving)
	case phase.NeedsPerson(), phase == tracker.PhaseDownloading:
	case job.Retry.Attempt > 0 && job.Retry.Fault == agent.FaultOffline:
		return words.T("Claude cannot be reached. Trying again (%d of %d)…", job.Retry.Attempt, job.Retry.Of)
	case job.Retry.Attempt > 0 && (job.Retry.Fault == agent.FaultUsageLimit || job.Retry.Fault == agent.FaultOverloaded):
		return busyLine(job, now)
	case job.Retry.Attempt > 0:
		return words.T("Claude did not answer. Trying again (%d of %d)…", job.Retry.Attempt, job.Retry.Of)
	case phase == tracker.PhaseBackground:
		return Work(job.Work[0])
	case !job.Alive.IsZero() && now.Sub(job.Alive) >= quietAfter:
		return words.T("Claude has been quiet for %s. You can wait, or press Stop.", Duration(now.Sub(job.Alive)))
	case job.PauseAsked:
		return words.T("Claude will pause before the next task changes anything.")
	}
	return ""
}

func busyLine(job *tracker.Job, now time.Time) string {
	why, retry := words.T("Claude is busy."), job.Retry
	if retry.Fault == agent.FaultUsageLimit {
		if why = words.T("Claude is busy, or you have reached a usage limit."); job.Usage.Reached {
			why = words.Sentences(words.T("%s.", words.T("You have reached your usage limit")), Resets(job.Usage, now))
		}
	}
	next := job.Alive.Add(time.Duration(retry.Wait) * time.Millisecond)
	return words.Sentences(why, words.T("Trying again at %s (%d of %d)…", next.Local().Format(time.TimeOnly), retry.Attempt, retry.Of))
}

func savingLine(progress checkpoint.Progress) string {
	if progress.TotalFiles == 0 {
		return words.T("Saving a copy, so that you can go back…")
	}
	line := Line(words.T("Saving a copy, so that you can go back: %d of %d files", progress.Files, progress.TotalFiles), Size(progress.TotalBytes))
	if progress.Left > 0 {
		return Line(line, words.T("about %s left", Duration(progress.Left)))
	}
	return line
}

// rulesLine leaves out the rules for commands where there is a fence, as they add nothing there.
func rulesLine(rules agent.OwnRules, mode tracker.Mode, fenced bool) string {
	allowed := slices.DeleteFunc(slices.Clone(rules.Allow), func(rule string) bool { return fenced && agent.IsForCommands(rule) })
	if len(allowed) == 0 || mode != tracker.AskWhenIrreversible {
		return ""
	}
	return words.T("Your own Claude Code rules allow this without asking: %s", Some(allowed, 0))
}
