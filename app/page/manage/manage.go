// Package manage holds the sheets that rename, delete and export a job, and free its saved copies.
package manage

import (
	"errors"
	"path/filepath"

	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker"
)

// Sheets is what the sheets need.
type Sheets struct {
	ui.Window
	Jobs   *supervisor.Supervisor
	Copies *backend.Copies
	// Deleted is told of each job that has been deleted.
	Deleted func(id string)
}

// Rename asks for a job's new title.
func (m Sheets) Rename(id string) {
	m.Sheets.Ask(present.RenameJob(func(title string) {
		m.Sheets.Attempt(m.Jobs.With(id, func(j *job.Job) error {
			j.Rename(title)
			return nil
		}), nil)
	}), m.Jobs.Jobs().Find(id).Title)
}

// Delete asks first, naming the files that only the job's checkpoints still hold.
func (m Sheets) Delete(id string) {
	summary := m.Jobs.Jobs().Find(id)
	if summary.Outcome == tracker.Running {
		// What it would still overwrite could not be named.
		m.Sheets.Problem(job.ErrRunning)
		return
	}
	var lost []string
	m.Sheets.Attempt(func() (err error) {
		lost, err = m.Copies.LastCopies(id)
		return err
	}, func() {
		m.Sheets.Show(present.DeleteJob(summary.Title, lost, func() {
			m.Sheets.Attempt(m.Jobs.With(id, (*job.Job).Delete), func() { m.Deleted(id) })
		}))
	})
}

// FreeSpace frees what holds no last copy, and then asks about the rest by name.
func (m Sheets) FreeSpace(then func()) {
	var held, lost []string
	free := func() (err error) {
		held, err = m.Copies.FreeSpace()
		for _, id := range held {
			files, failed := m.Copies.LastCopies(id)
			// Copies outlive their job if its history was set aside.
			folder := m.Jobs.Jobs().Find(id).Folder
			if folder != "" {
				folder = present.Name(folder)
			}
			for _, file := range files {
				lost = append(lost, filepath.Join(folder, file))
			}
			err = errors.Join(err, failed)
		}
		return err
	}
	m.Sheets.Show(present.FreeSpace(func() {
		m.Sheets.Attempt(free, func() {
			if len(held) == 0 {
				then()
				return
			}
			m.Sheets.Show(present.FreeTheRest(lost, func() { m.Sheets.Attempt(func() error { return m.Copies.FreeJobs(held) }, then) }))
		})
	}))
}
