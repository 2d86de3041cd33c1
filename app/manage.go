package app

import (
	"errors"
	"path/filepath"
	"slices"

	"tickmark/app/phrase"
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

// freeSpace frees what holds no last copy, and then asks about the rest by name.
func (a *App) freeSpace() {
	var held, lost []string
	free := func() (err error) {
		held, err = a.sup.FreeSpace()
		for _, id := range held {
			files, failed := a.sup.LastCopies(id)
			// Copies outlive their job if its history was set aside.
			var folder string
			if summary, missing := a.sup.History().Job(id); missing == nil {
				folder = phrase.Name(summary.Folder)
			}
			for _, file := range files {
				lost = append(lost, filepath.Join(folder, file))
			}
			err = errors.Join(err, failed)
		}
		return err
	}
	a.confirm(words.T("Free the saved copies?"),
		words.T("Jobs stay on record, but you can no longer go back in them. You are asked again before the last copy of any file of yours goes."),
		words.T("Free space"), func() {
			a.attempt(free, func() {
				if len(held) == 0 {
					a.showSettings()
					return
				}
				a.confirmLoss(words.T("Free the rest too?"), "", lost, words.T("Free them too"), func() {
					a.attempt(func() error { return a.sup.FreeJobs(held) }, a.showSettings)
				})
			})
		})
}
