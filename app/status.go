package app

import (
	"time"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// quietAfter is how long Claude Code may say nothing before the window mentions it.
const quietAfter = time.Minute

// timeLine gives the time taken, the time left and the cost, as far as each is known.
func timeLine(job *tracker.Job, now time.Time) string {
	took, cost := job.Clock.Read(now), phrase.Cost(job.Account, job.USD)
	if took <= 0 || !job.Running() {
		return phrase.Line(phrase.Took(took), cost)
	}
	var left string
	if estimate, ok := job.TimeLeft(now); ok && estimate < time.Minute {
		left = words.T("under a minute left")
	} else if ok {
		left = words.T("roughly %s left", phrase.Duration(estimate.Round(time.Minute)))
	}
	return phrase.Line(words.T("%s so far", phrase.Duration(took)), left, cost)
}

// statuses returns the lines of small print under the progress bar.
func statuses(view *supervisor.View, now time.Time) []widgets.Status {
	var all []widgets.Status
	add := func(tone look.Tone, text string) {
		if text != "" {
			all = append(all, widgets.Status{Text: text, Tone: tone})
		}
	}
	job := view.Job
	if view.Unstored != nil {
		title, text, _ := phrase.Problem(view.Unstored)
		add(look.ToneRemoved, words.Sentences(words.T("The latest part of this job is not stored yet."), words.T("%s.", title), text))
	}
	if job.FreedSteps > 0 && job.All.LastStep > job.FreedSteps {
		add(look.ToneNeutral, words.T("The saved copies of this job's earlier work have been freed, so only its later tasks can be taken back."))
	} else if job.FreedSteps > 0 {
		add(look.ToneNeutral, words.T("This job's saved copies have been freed, so going back is no longer possible."))
	}
	if !job.Running() {
		return all
	}
	add(look.ToneAccent, doing(view, now))
	if usage := job.Usage; usage.Near && (usage.Resets.IsZero() || usage.Resets.After(now)) {
		add(look.ToneAttention, words.Sentences(words.T("You are close to your usage limit."), phrase.Resets(usage, now)))
	}
	add(look.ToneAttention, phrase.Protection(job.Protection))
	add(look.ToneNeutral, rulesLine(job.Rules, job.Options.Mode))
	return all
}

// doing says what a running job is at, where its tasks do not.
func doing(view *supervisor.View, now time.Time) string {
	switch job := view.Job; {
	case job.Stopping:
		return words.T("Stopping…")
	case job.Hold == tracker.HeldInQueue:
		return words.T("Waiting its turn: another job is at work in this folder.")
	case job.Hold == tracker.HeldForCopy:
		return savingLine(view.Saving)
	case needsPerson(job):
	case job.Retry.Attempt > 0 && job.Retry.Fault == agent.FaultOffline:
		return words.T("Claude cannot be reached. Trying again (%d of %d)…", job.Retry.Attempt, job.Retry.Of)
	case job.Retry.Attempt > 0:
		return words.T("Claude did not answer. Trying again (%d of %d)…", job.Retry.Attempt, job.Retry.Of)
	case job.Replied && len(job.Work) > 0:
		return phrase.Work(job.Work[0])
	case !job.Alive.IsZero() && now.Sub(job.Alive) >= quietAfter:
		return words.T("Claude has been quiet for %s. You can wait, or press Stop.", phrase.Duration(now.Sub(job.Alive)))
	case job.PauseAsked:
		return words.T("Claude will pause before the next task changes anything.")
	}
	return ""
}

func savingLine(progress supervisor.Progress) string {
	if progress.TotalFiles == 0 {
		return words.T("Saving a copy, so that you can go back…")
	}
	return words.T("Saving a copy, so that you can go back: %d of %d files", progress.Files, progress.TotalFiles)
}

func rulesLine(rules agent.OwnRules, mode tracker.Mode) string {
	if len(rules.Allow) == 0 || mode != tracker.AskWhenIrreversible {
		return ""
	}
	return words.T("Your own Claude Code rules allow this without asking: %s", phrase.Some(rules.Allow, 0))
}
