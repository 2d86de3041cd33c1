package sidebar

import (
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
)

// excerpts finds the matching words of the jobs in view, one job at a time. The index only says which jobs match.
type excerpts struct {
	page  *Page
	query history.Query
	// known holds an empty excerpt for a job that is still to be read.
	known  map[string]show.Excerpt
	wanted []string
	busy   bool
}

// mostWanted is more jobs than fit the sidebar. Those that have been scrolled past are dropped.
const mostWanted = 30

func (e *excerpts) of(id string) show.Excerpt {
	excerpt, known := e.known[id]
	if !known {
		if e.known[id], e.wanted = excerpt, append(e.wanted, id); len(e.wanted) > mostWanted {
			delete(e.known, e.wanted[0])
			e.wanted = e.wanted[1:]
		}
		e.next()
	}
	return excerpt
}

func (e *excerpts) next() {
	if e.busy || len(e.wanted) == 0 || e.page.result.Get().excerpts != e {
		return
	}
	id := e.wanted[0]
	e.busy, e.wanted = true, e.wanted[1:]
	ui.Fetch(e.page.Loop, func() (show.Excerpt, error) {
		_, job, err := e.page.Jobs.Stored(id)
		if err != nil {
			return show.Excerpt{}, err
		}
		return present.Excerpt(job, e.query), nil
	}, func(excerpt show.Excerpt, _ error) {
		// A job that cannot be read says so when it is opened.
		e.busy, e.known[id] = false, excerpt
		e.page.Changed()
		e.next()
	})
}
