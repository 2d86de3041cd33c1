package app

import (
	"fyne.io/fyne/v2/driver"

	"tickmark/app/desktop"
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

// notify tells of a job, which a click then opens. The id may be empty.
func (a *App) notify(id, title, body string) {
	if a.attention.behind && !a.prefs.Get().Silent {
		a.config.System.Notify(title, body, func() {
			a.ui.Post(func() {
				if a.comeForward(); id != "" && !a.ui.Sheets.IsOpen() {
					a.opener.Open(id)
				}
			})
		})
	}
}

func (t *attention) watch(listing supervisor.Listing, notify func(id, title, body string)) {
	needs := make(map[string]string, len(listing.Live))
	for _, live := range listing.Live {
		need, text := present.Need(live.Job)
		if needs[live.ID] = need; need != "" && need != t.needs[live.ID] {
			notify(live.ID, live.Title, text)
		}
	}
	for id := range t.needs {
		if _, running := needs[id]; !running {
			if job := listing.Find(id); job.ID != "" {
				notify(id, job.Title, present.Ended(job))
			}
		}
	}
	t.needs = needs
}

func (t *attention) watchSchedules(all []history.Saved, notify func(id, title, body string)) {
	paused := make(map[string]bool, len(all))
	for _, saved := range all {
		if paused[saved.ID] = saved.Record.Paused != history.NotPaused; paused[saved.ID] && !t.paused[saved.ID] {
			notify("", saved.Name, present.Paused(saved.Record))
		}
	}
	t.paused = paused
}

// comeForward brings the window to the front, also if it is minimised.
func (a *App) comeForward() {
	if native, ok := a.window.(driver.NativeWindow); ok {
		native.RunNative(func(context any) {
			if window, ok := context.(driver.WindowsWindowContext); ok {
				desktop.Unminimise(window.HWND)
			}
		})
	}
	a.window.RequestFocus()
}
