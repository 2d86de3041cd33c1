// Package sidebar lists and searches the jobs.
package sidebar

import (
	"context"
	"strings"
	"time"

	"tickmark/agent/setup"
	"tickmark/app/present"
	"tickmark/app/schedule"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker/history"
	"tickmark/widgets"
	"tickmark/widgets/show"
)

// Config is what the sidebar needs.
type Config struct {
	ui.Window
	Jobs      *supervisor.Supervisor
	Saved     *schedule.Saved
	Readiness func() setup.Readiness
	// Selected returns the id of the job that is open.
	Selected                      func() string
	NewJob, Settings              func()
	Open, DoAgain, Rename, Delete func(id string)
	// Edit and SavedMenu are for a saved job.
	Edit      func(id string)
	SavedMenu func(id string) []show.Action
	// OpenAt opens a job at the words that were searched for.
	OpenAt func(id string, query history.Query)
}

// Page is the sidebar.
type Page struct {
	Config
	View *widgets.Sidebar

	// searches counts the queries, so that only the latest one's result is shown.
	searches int
	result   *ui.State[result]
	// earlier is worded only when what it was made from changes, as it may be thousands of rows.
	wanting, earlier, saved []show.JobRow
	from                    earlierSource
}

// result holds the jobs that match a search. Found is nil while there is none.
type result struct {
	search int
	found  map[string]bool
	query  history.Query
	// excerpts reads the matching words of the jobs in view. The index only says which jobs match.
	excerpts *ui.Lazy[string, show.Excerpt]
}

type earlierSource struct {
	first              *history.Summary
	firstSaved         *history.Saved
	count, day, search int
}

// New returns the sidebar.
func New(config Config) *Page {
	p := &Page{Config: config, result: ui.NewState(config.Loop, result{})}
	p.Build()
	p.Watch(p.draw)
	return p
}

// Build makes the widgets, whose fixed labels are in the language of the moment.
func (p *Page) Build() {
	p.View, p.from = widgets.NewSidebar(), earlierSource{}
	p.View.OnNewJob, p.View.OnSettings, p.View.OnSelected, p.View.Search.OnChanged = p.NewJob, p.Settings, p.open, p.search
	p.View.OnMenu = func(row show.ID) []show.Action {
		if row.Kind == show.KindSaved {
			return p.SavedMenu(row.Name)
		}
		return present.JobMenu(func() { p.DoAgain(row.Name) }, func() { p.Rename(row.Name) }, func() { p.Delete(row.Name) })
	}
	p.ClearSearch()
}

func (p *Page) open(row show.ID) {
	if row.Kind == show.KindSaved {
		p.Edit(row.Name)
	} else if result := p.result.Get(); result.found != nil {
		p.OpenAt(row.Name, result.query)
	} else {
		p.Open(row.Name)
	}
}

func (p *Page) search(query string) {
	p.searches++
	search := p.searches
	if strings.TrimSpace(query) == "" {
		if p.result.Get().found != nil {
			p.show(result{search: search})
		}
		return
	}
	ui.Fetch(p.Loop, func() (map[string]bool, error) { return p.Jobs.Search(query) }, func(found map[string]bool, err error) {
		if search != p.searches {
			return
		}
		if p.show(result{search: search, found: found, query: history.NewQuery(query)}); err != nil {
			p.Sheets.Problem(err)
		}
	})
}

func (p *Page) show(next result) {
	if last := p.result.Get().excerpts; last != nil {
		last.Close()
	}
	next.excerpts = ui.NewLazy(p.Loop, 0, func(show.Excerpt) int { return 0 }, func(_ context.Context, id string) show.Excerpt {
		_, job, err := p.Jobs.Stored(id)
		if err != nil {
			return show.Excerpt{} // It says why when it is opened.
		}
		return present.Excerpt(job, next.query)
	})
	p.result.Set(next)
}

// ClearSearch lists every job again, as a search would hide one that was started after it.
func (p *Page) ClearSearch() {
	p.View.Search.SetText("")
	p.search("")
}

func (p *Page) draw() {
	listing, result, now := p.Jobs.Jobs(), p.result.Get(), time.Now()
	from := earlierSource{count: len(listing.Earlier), day: now.YearDay(), search: result.search}
	if from.count > 0 {
		from.first = &listing.Earlier[0]
	}
	saved := p.Saved.List()
	if result.found != nil {
		saved = nil // Their runs are found under their names.
	} else if len(saved) > 0 {
		from.firstSaved = &saved[0]
	}
	if from != p.from {
		p.from, p.saved = from, present.SavedRows(saved, p.Saved.Now())
		p.wanting, p.earlier = present.EarlierRows(listing.Earlier, result.found, now)
	}
	p.View.Set(present.Sidebar{
		Live: listing.Live, Wanting: p.wanting, Earlier: p.earlier, Saved: p.saved, Selected: p.Selected(), Found: result.found, Excerpt: func(id string) show.Excerpt {
			excerpt, _ := result.excerpts.Get(id)
			return excerpt
		},
		Loaded: listing.Loaded, Ready: p.Readiness(),
	}.Page())
}
