package app

import (
	"slices"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets/words"
)

// attention tells a person who is looking elsewhere when a job needs them or has ended.
type attention struct {
	behind bool
	// needs holds the running jobs, each with what it was last seen to wait for.
	needs map[string]string
}

// SetInFront says whether the window is the one that the person is using.
func (a *App) SetInFront(front bool) {
	a.attention.behind = !front
	// They may have been away to install, update or sign in.
	if _, wanting := a.readinessCard(); front && wanting && a.setup.cancel == nil {
		a.useClaude()
	}
}

func (t *attention) watch(a *App, listing supervisor.Listing) {
	notify := func(title, body string) {
		if t.behind && !a.prefs.Silent {
			a.config.System.Notify(title, body)
		}
	}
	needs := make(map[string]string, len(listing.Live))
	for _, live := range listing.Live {
		need, body := "", ""
		if asks := live.Job.Asks; len(asks) > 0 {
			need, body = asks[0].ID, phrase.Waiting(asks[0])
		} else if live.Job.Hold == tracker.HeldByPause {
			need, body = string(live.Job.Hold), words.T("Paused")
		}
		if needs[live.ID] = need; need != "" && need != t.needs[live.ID] {
			notify(live.Title, body)
		}
	}
	for id := range t.needs {
		if _, running := needs[id]; running {
			continue
		}
		if at := slices.IndexFunc(listing.Earlier, func(job history.Summary) bool { return job.ID == id }); at >= 0 {
			job := listing.Earlier[at]
			notify(job.Title, phrase.Line(phrase.Name(job.Folder), phrase.Outcome(job.Outcome, job.Total-job.Done).Text))
		}
	}
	t.needs = needs
}

func countAsks(listing supervisor.Listing) (asks int) {
	for _, live := range listing.Live {
		asks += len(live.Job.Asks)
	}
	return asks
}
