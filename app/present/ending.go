package present

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/paths"
	"tickmark/widgets/words"
)

// Ending says how a job ended and, where there is more to say, what to do about it.
func Ending(job *tracker.Job, now time.Time) (title, text string) {
	fresh := job.Fresh()
	if job.Outcome != tracker.Undone && len(fresh) == 0 {
		return ending(job, now)
	}
	var discarded string
	if len(fresh) > 0 {
		title, discarded = Restored(job, fresh[len(fresh)-1]), Discarded(fresh[len(fresh)-1].Discarded)
	}
	if left := job.All.Net().Standing(); job.Outcome == tracker.Undone && left > 0 {
		title = words.N("This job is undone, but for %d change that stays", "This job is undone, but for %d changes that stay", left)
	} else if job.Outcome == tracker.Undone {
		title = words.T("This job is undone")
	}
	return title, words.Sentences(discarded, words.T("Claude will be told with your next message."))
}

func ending(job *tracker.Job, now time.Time) (title, text string) {
	kept := words.T("What was done so far is kept.")
	switch job.Ending.Cause {
	case tracker.ByFinishing:
		if open := job.Counts.Open(); open > 0 {
			return words.N("Claude stopped with %d task not finished", "Claude stopped with %d tasks not finished", open), ""
		}
		return words.T("Claude has finished"), ""
	case tracker.ByStop:
		return words.T("You stopped this job"), kept
	case tracker.ByClosing:
		return words.T("This job stopped when Tickmark closed"), kept
	case tracker.ByNoAnswer:
		return words.T("Claude needed an answer while you were away"), words.Sentences(words.T("It stopped, so as not to hold up other work in the folder. Continue, and it asks again."), kept)
	case tracker.ByTurnLimit:
		return words.T("Claude reached your limit on steps"), kept
	case tracker.ByMoneyLimit:
		return words.T("Claude reached your limit on money"), kept
	case tracker.ByTimeLimit:
		return words.T("Claude reached your limit on time"), kept
	case tracker.ByCrash:
		return words.T("Claude Code closed unexpectedly"), kept
	case tracker.ByMissingClaude:
		return words.T("Claude Code could not be found"), words.T("Your message is kept.")
	case tracker.ByMissingFolder:
		title, text, _ = Problem(paths.ErrFolderGone)
		return title, text
	case tracker.ByStorage:
		return words.T("Tickmark could not keep its record, so it stopped the job"), words.T("The disk may be full. Make some room, then continue.")
	case tracker.ByFault:
		return fault(job, now)
	}
	return words.T("This file records no ending"), ""
}

func fault(job *tracker.Job, now time.Time) (title, text string) {
	kept := words.T("What was done so far is kept.")
	switch job.Ending.Fault {
	case agent.FaultSignedOut:
		if job.Account.APIKey {
			return words.T("The API key was not accepted"), words.T("Check the key that Claude Code is set up with, or sign in. Your request is kept.")
		}
		return words.T("You are signed out of Claude Code"), words.T("Sign in, and the job goes on. Your request is kept.")
	case agent.FaultAccount:
		return words.T("There is a problem with your Claude account"), words.T("Check its billing and status on Anthropic's website, then try again.")
	case agent.FaultUsageLimit:
		if job.Wants.CarriesOn {
			kept = words.T("The job carries on by itself then, or as soon as Tickmark is open after that.")
		}
		return words.T("You have reached your usage limit"), words.Sentences(Resets(job.Usage, now), kept)
	case agent.FaultOverloaded:
		return words.T("Claude is overloaded right now"), words.Sentences(words.T("This usually passes within minutes."), kept)
	case agent.FaultOffline:
		return words.T("Claude could not be reached"), words.Sentences(words.T("Check your internet connection."), kept)
	case agent.FaultModel:
		return words.T("That model is not available to you"), words.T("Choose another in this job's options, then try again.")
	case agent.FaultTooLong:
		return words.T("This conversation has grown too long"), words.T("Claude can start afresh, and will be told the story so far.")
	case agent.FaultForgotten:
		return words.T("Claude Code no longer has this conversation"), words.T("Claude can start afresh, and will be told the story so far. Your message is kept.")
	case agent.FaultSettings:
		return words.T("Claude Code cannot read its settings"), words.Sentences(
			words.T("Any rules in them that keep files from Claude would not hold, so your message has not been sent. Correct this, then try again:"), job.Ending.Detail)
	case agent.FaultBlocked:
		return words.T("A hook in your Claude Code settings blocked this message"), words.T("Claude did not get it. The hook says: %s", job.Ending.Detail)
	case agent.FaultRefused:
		if job.Stuck() {
			return words.T("This conversation is being turned down each time"), words.T("Claude can start afresh, and will be told the story so far.")
		}
	}
	return words.T("Claude could not finish"), kept
}

// Dropped names the tasks that Claude took off the current plan, if there are any.
func Dropped(job *tracker.Job) string {
	var names []string
	for i := 0; i < len(job.Rows) && len(names) < min(job.Counts.Dropped, 4); i++ {
		if task := job.Task(job.Rows[i]); task.Plan == job.Plan && task.Status == agent.Deleted {
			names = append(names, Subject(task))
		}
	}
	if names == nil {
		return ""
	}
	return words.N("Claude dropped %d task: %s", "Claude dropped %d tasks: %s", job.Counts.Dropped, Some(names, job.Counts.Dropped))
}
