package app

import (
	"bytes"
	"cmp"
	"strings"
	"time"

	"github.com/natefinch/atomic"

	"tickmark/app/report"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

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
