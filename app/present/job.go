package present

import (
	"tickmark/tracker"
	"tickmark/widgets/show"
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
		done = Line(done, words.T("%d in progress", len(job.Active)))
	}
	if counts.PartlyUndone > 0 {
		done = Line(done, words.T("%d partly undone", counts.PartlyUndone))
	}
	if counts.Undone > 0 {
		done = Line(done, words.T("%d undone", counts.Undone))
	}
	return done
}

// Outcome returns the few words for how a job stands, as a list shows them.
func Outcome(outcome tracker.Outcome, open int, partlyUndone bool) Fact {
	if partlyUndone && (outcome == tracker.Done || outcome == tracker.Unfinished) {
		return Fact{Text: words.T("partly undone")}
	}
	switch outcome {
	case tracker.Running:
		return Fact{words.T("working"), show.ToneAccent}
	case tracker.Done:
		return Fact{Text: words.T("done")}
	case tracker.Unfinished:
		return Fact{words.N("%d task not finished", "%d tasks not finished", open), show.ToneAttention}
	case tracker.Stopped:
		return Fact{Text: words.T("stopped")}
	case tracker.Limit:
		return Fact{words.T("reached a limit"), show.ToneAttention}
	case tracker.Failed:
		return Fact{words.T("did not finish"), show.ToneRemoved}
	case tracker.Undone:
		return Fact{Text: words.T("undone")}
	}
	return Fact{Text: words.T("no ending recorded")}
}
