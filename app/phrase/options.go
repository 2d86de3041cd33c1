package phrase

import (
	"time"

	"tickmark/tracker"
	"tickmark/widgets/words"
)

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
