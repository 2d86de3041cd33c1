package app

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"tickmark/app/report"
	"tickmark/app/supervisor"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/words"
)

func (a *App) titleOf(id string) string {
	listing := a.sup.Jobs()
	for _, live := range listing.Live {
		if live.ID == id {
			return live.Title
		}
	}
	for _, job := range listing.Earlier {
		if job.ID == id {
			return job.Title
		}
	}
	return ""
}

func (a *App) renameJob(id string) {
	a.askText(words.T("Rename this job"), "", a.titleOf(id), words.T("Rename"), func(title string) {
		a.attempt(a.withJob(id, func(job *supervisor.Job) error {
			job.Rename(title)
			return nil
		}), nil)
	})
}

// deleteJob asks first, naming the files that only the job's checkpoints still hold.
func (a *App) deleteJob(id string) {
	if slices.ContainsFunc(a.sup.Jobs().Live, func(live supervisor.Live) bool { return live.ID == id }) {
		// What it would still overwrite could not be named.
		a.showProblem(supervisor.ErrRunning)
		return
	}
	fetch(a, func() ([]string, error) { return a.sup.LastCopies(id) }, func(lost []string, err error) {
		if err != nil {
			a.showProblem(err)
			return
		}
		a.confirmLoss(words.T("Delete “%s”?", a.titleOf(id)),
			words.T("Its record and its saved copies go, so you can no longer go back. The folder is not touched."),
			lost, words.T("Delete"), func() {
				a.attempt(a.withJob(id, (*supervisor.Job).Delete), func() {
					if a.job.opening == id {
						a.showNewJob()
					}
					delete(a.job.visits, id)
				})
			})
	})
}

// confirmLoss asks before saved copies are freed, and lists the files that would be gone for good.
func (a *App) confirmLoss(title, text string, lost []string, label string, do func()) {
	value := widgets.SheetValue{Title: title, Text: paragraphs(text), Right: []widgets.Action{a.closing(words.T("Cancel"), nil), a.closing(label, do)}}
	if len(lost) > 0 {
		value.Text = append(value.Text, paragraphs(words.N(
			"This holds the last copy of %d file of yours that was deleted or overwritten. It would be gone for good:",
			"This holds the last copies of %d files of yours that were deleted or overwritten. They would be gone for good:", len(lost)))...)
		list := feed.New()
		list.Set(len(lost), func(i int) feed.Row { return feed.Paragraph{Text: lost[i]} })
		value.List = list
	}
	a.sheet.show(value)
}

func (a *App) exportJob() {
	view := a.job.shown.view
	job := report.Job{Job: view.Job, Title: view.Title}
	as := func(label, extension string, write func(report.Job, time.Time) []byte) widgets.Action {
		return a.closing(label, func() {
			a.pickSavePath(words.T("Export the report"), fileName(view.Title)+extension, func(path string) {
				a.attempt(func() error { return atomic.WriteFile(path, bytes.NewReader(write(job, time.Now()))) }, func() {
					a.confirm(words.T("The report is saved"), path, words.T("Show in folder"), func() { a.open(a.config.System.Reveal, path) })
				})
			})
		})
	}
	markdown := as(words.T("Markdown"), ".md", report.Markdown)
	markdown.Primary = false
	a.sheet.show(widgets.SheetValue{
		Title: words.T("Export the report"),
		Text:  paragraphs(words.T("It holds your request, the tasks, what Claude did, the names of the files that changed, and Claude's closing words.")),
		Left:  []widgets.Action{a.closing(words.T("Cancel"), nil)},
		Right: []widgets.Action{markdown, as(words.T("Web page"), ".html", report.HTML)},
	})
}

// fileName returns a text as a name that every system accepts.
func fileName(text string) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|…`, r) {
			return ' '
		}
		return r
	}, text)
	return cmp.Or(strings.Trim(strings.Join(strings.Fields(name), " "), ". "), appName)
}
