package app

import (
	"cmp"
	"strings"
	"time"

	"fyne.io/fyne/v2"

	"tickmark/agent"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets"
	"tickmark/widgets/kit"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// sidebar lists and searches the jobs.
type sidebar struct {
	app  *App
	view *widgets.Sidebar
	// found holds the jobs that match the search, and is nil while there is none.
	found    map[string]bool
	searches int

	// earlier is worded only when what it was made from changes, as it may be thousands of rows.
	earlier []widgets.JobRow
	from    earlierSource
}

type earlierSource struct {
	first *history.Summary
	count int
	day   int
}

func (s *sidebar) build(a *App) {
	*s = sidebar{app: a, view: widgets.NewSidebar()}
	s.view.OnNewJob, s.view.OnSettings, s.view.OnSelected = a.showNewJob, a.showSettings, a.openJob
	s.view.Search.OnChanged = s.search
	s.view.OnMenu = func(id string, at fyne.Position) {
		kit.ShowMenu(a.window.Canvas(), at, widgets.MenuItems([]widgets.Action{
			{Label: words.T("Rename…"), Do: func() { a.renameJob(id) }},
			{Label: words.T("Delete…"), Do: func() { a.deleteJob(id) }},
		}))
	}
}

func (s *sidebar) search(query string) {
	s.searches++
	if strings.TrimSpace(query) == "" {
		s.found, s.from = nil, earlierSource{}
		s.app.draw()
		return
	}
	search, sup := s.searches, s.app.sup
	fetch(s.app, func() (map[string]bool, error) { return sup.Search(query) }, func(found map[string]bool, err error) {
		if search != s.searches {
			return
		}
		if s.found, s.from = found, (earlierSource{}); err != nil {
			s.app.showProblem(err)
		}
	})
}

// clearSearch lists every job again, as a search would hide one that was started after it.
func (s *sidebar) clearSearch() {
	s.view.Search.SetText("")
	s.search("")
}

func (s *sidebar) draw(listing supervisor.Listing) {
	needs, working := widgets.JobGroup{Title: words.T("Needs you")}, widgets.JobGroup{Title: words.T("Working")}
	for _, live := range listing.Live {
		if s.found != nil && !s.found[live.ID] {
			continue
		}
		row := widgets.JobRow{ID: live.ID, Title: live.Title, Tone: look.ToneAccent}
		row.Detail = phrase.Line(phrase.Name(live.Job.Folder), liveState(live.Job))
		if needsPerson(live.Job) {
			row.Tone = look.ToneAttention
			needs.Jobs = append(needs.Jobs, row)
		} else {
			working.Jobs = append(working.Jobs, row)
		}
	}
	value := widgets.SidebarValue{
		Groups:   []widgets.JobGroup{needs, working, {Title: words.T("Earlier"), Jobs: s.earlierRows(listing.Earlier)}},
		Selected: s.app.job.opening, Account: accountLine(s.app.sup.Readiness()),
	}
	if s.found != nil {
		value.Empty = words.T("No job holds those words.")
	} else if listing.Loaded {
		value.Empty = words.T("Your jobs will be listed here.")
	}
	s.view.Set(value)
}

func (s *sidebar) earlierRows(jobs []history.Summary) []widgets.JobRow {
	now := time.Now()
	from := earlierSource{count: len(jobs), day: now.YearDay()}
	if len(jobs) > 0 {
		from.first = &jobs[0]
	}
	if from == s.from {
		return s.earlier
	}
	s.from, s.earlier = from, nil
	for _, job := range jobs {
		if s.found == nil || s.found[job.ID] {
			outcome, day := phrase.Outcome(job.Outcome, job.Total-job.Done), ""
			if outcome.Tone == look.ToneNeutral {
				day = phrase.Day(job.Time(), now)
			}
			s.earlier = append(s.earlier, widgets.JobRow{
				ID: job.ID, Title: job.Title, Detail: phrase.Line(phrase.Name(job.Folder), outcome.Text, day), Tone: outcome.Tone,
			})
		}
	}
	return s.earlier
}

func needsPerson(job *tracker.Job) bool { return len(job.Asks) > 0 || job.Hold == tracker.HeldByPause }

func liveState(job *tracker.Job) string {
	switch {
	case len(job.Asks) > 0 && job.Asks[0].Call.Tool == agent.ToolQuestion:
		return words.T("has a question")
	case len(job.Asks) > 0:
		return words.T("wants approval")
	case job.Hold == tracker.HeldByPause:
		return words.T("paused")
	case job.Hold == tracker.HeldInQueue:
		return words.T("waiting its turn")
	case job.Counts.Total == 0:
		return words.T("working")
	}
	progress := words.T("%d of %d", job.Counts.Done, job.Counts.Total)
	if len(job.Active) == 0 {
		return progress
	}
	task := job.Task(job.Active[0])
	return phrase.Line(progress, cmp.Or(task.ActiveForm, task.Subject))
}

// accountLine says who pays, once Claude Code has been found to work.
func accountLine(ready supervisor.Readiness) string {
	account := ready.Account
	switch {
	case !ready.Checked || ready.Err != nil || ready.TooOld:
		return ""
	case !ready.SignedIn:
		return words.T("Signed out")
	case account.APIKey || account.Provider != "":
		return phrase.Payer(account)
	}
	return phrase.Line(words.T("Signed in"), phrase.Payer(account))
}
