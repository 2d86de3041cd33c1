package app

import (
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/tracker/history"
)

// attention tells a person who is looking elsewhere when a job needs them or has ended.
type attention struct {
	behind bool
	// needs holds the running jobs, each with what it was last seen to wait for.
	needs map[string]string
	// paused holds the saved jobs, each with whether its schedule was last seen to be paused.
	paused map[string]bool
}

// SetInFront says whether the window is the one that the person is using.
func (a *App) SetInFront(front bool) {
	a.backend.Presence.SetAway(!front)
	if a.attention.behind = !front; front {
		a.install.CheckAgain()
	}
}

func (a *App) notify(title, body string) {
	if a.attention.behind && !a.prefs.Get().Silent {
		a.config.System.Notify(title, body)
	}
}

func (t *attention) watch(listing supervisor.Listing, notify func(title, body string)) {
	needs := make(map[string]string, len(listing.Live))
	for _, live := range listing.Live {
		need, text := present.Need(live.Job)
		if needs[live.ID] = need; need != "" && need != t.needs[live.ID] {
			notify(live.Title, text)
		}
	}
	for id := range t.needs {
		if _, running := needs[id]; !running {
			if job := listing.Find(id); job.ID != "" {
				notify(job.Title, present.Ended(job))
			}
		}
	}
	t.needs = needs
}

func (t *attention) watchSchedules(all []history.Saved, notify func(title, body string)) {
	paused := make(map[string]bool, len(all))
	for _, saved := range all {
		if paused[saved.ID] = saved.Record.Paused != history.NotPaused; paused[saved.ID] && !t.paused[saved.ID] {
			notify(saved.Name, present.Paused(saved.Record))
		}
	}
	t.paused = paused
}
