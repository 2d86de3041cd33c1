package app

import (
	"cmp"
	"os"
	"path/filepath"

	"fyne.io/fyne/v2"

	"tickmark/app/ui"
)

// Drop takes what was dropped on the window: a folder to work in, or files to attach.
func (a *App) Drop(items []fyne.URI) {
	type dropped struct {
		folder string
		files  []string
	}
	ui.Fetch(a.ui.Loop, func() (d dropped, _ error) {
		for _, item := range items {
			path := filepath.FromSlash(item.Path())
			if info, err := os.Stat(path); err == nil && info.IsDir() {
				d.folder = cmp.Or(d.folder, path)
			} else {
				d.files = append(d.files, path)
			}
		}
		return d, nil
	}, func(d dropped, _ error) {
		if draft := a.job.Draft(); d.folder == "" && draft != nil {
			draft.Attach(d.files...)
			return
		}
		a.showNewJob()
		a.newJob.Draft.Attach(d.files...)
		if d.folder != "" {
			a.newJob.Choose(d.folder)
		}
	})
}
