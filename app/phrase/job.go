package phrase

import (
	"strings"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// Progress returns how far the current plan has come.
func Progress(job *tracker.Job) string {
	counts := job.Counts
	if counts.Total == 0 {
		return ""
	}
	done := words.N("%[2]d of %[1]d task done", "%[2]d of %[1]d tasks done", counts.Total, counts.Done)
	if job.Running() && len(job.Active) > 1 {
		return Line(done, words.T("%d in progress", len(job.Active)))
	}
	return done
}

// Outcome returns the few words for how a job stands, as a list shows them.
func Outcome(outcome tracker.Outcome, open int) Fact {
	switch outcome {
	case tracker.Running:
		return Fact{words.T("working"), look.ToneAccent}
	case tracker.Done:
		return Fact{Text: words.T("done")}
	case tracker.Unfinished:
		return Fact{words.N("%d task not finished", "%d tasks not finished", open), look.ToneAttention}
	case tracker.Stopped:
		return Fact{Text: words.T("stopped")}
	case tracker.Limit:
		return Fact{words.T("reached a limit"), look.ToneAttention}
	case tracker.Failed:
		return Fact{words.T("did not finish"), look.ToneRemoved}
	case tracker.Undone:
		return Fact{Text: words.T("undone")}
	}
	return Fact{Text: words.T("no ending recorded")}
}

// Cost returns what some work cost, or nothing unless the account is charged for its use.
func Cost(account agent.Account, usd float64) string {
	switch {
	case usd <= 0 || !account.APIKey && account.Provider == "":
		return ""
	case usd < 0.01:
		return words.T("under $0.01")
	}
	return words.T("about $%.2f", usd)
}

// Payer says who pays, if that is known.
func Payer(account agent.Account) string {
	switch {
	case account.Provider != "":
		return words.T("Billed through %s", capitalised(account.Provider))
	case account.APIKey:
		return words.T("Billed to an API key")
	case account.Subscription != "":
		return words.T("%s plan", capitalised(strings.TrimPrefix(account.Subscription, "Claude ")))
	}
	return ""
}

func capitalised(name string) string {
	first := min(len(name), 1)
	return strings.ToUpper(name[:first]) + name[first:]
}

// Resets says when a usage limit is lifted, if that is known.
func Resets(usage agent.Usage, now time.Time) string {
	if !usage.Resets.After(now) {
		return ""
	}
	return words.T("It resets %s at %s.", Day(usage.Resets, now), Clock(usage.Resets))
}

// Protection says what going back does not cover, if anything.
func Protection(p tracker.Protection) string {
	switch p.Trouble {
	case "":
		if p.Gaps > 0 {
			return words.T("No copy could be saved of %s, so Claude asks before it could change that.", Some(p.NotSaved, p.Gaps))
		}
		return ""
	case tracker.TroubleHome:
		return words.T("This holds your whole home folder, which is too much to save. Claude asks before every change, and none can be undone.")
	case tracker.TroubleOwnData:
		return words.T("This folder holds Tickmark's own data and cannot be saved. Claude asks before every change, and none can be undone.")
	case tracker.TroubleTooLarge:
		return words.T("This folder is too large to save. Claude asks before every change, and none can be undone.")
	case tracker.TroubleNoSpace:
		return words.T("The disk has no room for a copy. Claude asks before every change, and none can be undone.")
	case tracker.TroubleCap:
		return words.T("The room for saved copies is used up; free some in Settings. Until then Claude asks before every change, and none can be undone.")
	case tracker.TroubleGone:
		return words.T("The folder is not there any more.")
	}
	return words.T("A copy could not be saved. Claude asks before every change, and none can be undone.")
}

// Mode names a mode.
func Mode(mode tracker.Mode) string {
	switch mode {
	case tracker.AskAlways:
		return words.T("Ask before every change")
	case tracker.PlanFirst:
		return words.T("Show me the plan first")
	}
	return words.T("Ask only when it can't be undone")
}

// Limit names the one limit that the window lets a job have.
func Limit(limits tracker.Limits) string {
	switch {
	case limits.USD > 0:
		return words.T("Stop at $%g of usage", limits.USD)
	case limits.Seconds > 0:
		return words.T("Stop after %s", Duration(time.Duration(limits.Seconds)*time.Second))
	case limits.Turns > 0:
		return words.N("Stop after %d step", "Stop after %d steps", limits.Turns)
	}
	return words.T("No limit")
}
