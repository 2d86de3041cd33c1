// Package saved holds the sheets of the saved jobs: "Do this again", and what runs or deletes one.
package saved

import (
	"errors"

	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/present"
	"tickmark/app/schedule"
	"tickmark/app/supervisor"
	"tickmark/app/ui"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
)

// Page is what the sheets need.
type Page struct {
	ui.Window
	Saved     *schedule.Saved
	Jobs      *supervisor.Supervisor
	Readiness func() setup.Readiness
	// Started is given a run, which it must release.
	Started func(*job.Job)
	// Refused is given a run that needs something of the person before it can start, and what tries it again.
	Refused func(cause error, retry func())
}

// DoAgain offers to save a job.
func (s Page) DoAgain(id string) {
	var again history.Saved
	s.Sheets.Attempt(s.Jobs.With(id, func(j *job.Job) error {
		again = present.Again(j.View(), s.Saved.Find(j.View().Saved))
		return nil
	}), func() { s.open(again) })
}

// Edit opens a saved job.
func (s Page) Edit(id string) { s.open(s.Saved.Find(id)) }

func (s Page) open(saved history.Saved) {
	ui.Fetch(s.Loop, func() (bool, error) { return s.Desktop.System.OpensAtSignIn(), nil }, func(on bool, _ error) {
		(&form{Page: s, wasAtSignIn: on, state: ui.NewState(s.Loop, present.SavedJob{Saved: saved, AtSignIn: on})}).show()
	})
}

// Run starts a saved job, in its own folder unless another is given.
func (s Page) Run(id, folder string) {
	ui.Fetch(s.Loop, func() (*job.Job, error) { return s.Saved.Run(id, folder) }, func(run *job.Job, err error) {
		if _, untrusted := errors.AsType[*setup.TrustError](err); untrusted || errors.Is(err, setup.ErrMissing) || errors.Is(err, setup.ErrTooOld) {
			s.Refused(err, func() { s.Run(id, folder) })
		} else if err != nil {
			s.Sheets.Problem(err)
		} else {
			s.Started(run)
		}
	})
}

// RunElsewhere asks for a folder first.
func (s Page) RunElsewhere(id string) {
	s.Desktop.PickFolder(present.PickFolder, func(folder string) { s.Run(id, folder) })
}

// Delete asks first.
func (s Page) Delete(id string) {
	s.Sheets.Show(present.DeleteSaved(s.Saved.Find(id).Name, func() { s.Sheets.Attempt(func() error { return s.Saved.Delete(id) }, nil) }))
}

// Menu returns the menu of a saved job in the list.
func (s Page) Menu(id string) []show.Action {
	return present.SavedMenu(func() { s.Run(id, "") }, func() { s.RunElsewhere(id) }, func() { s.Edit(id) }, func() { s.Delete(id) })
}
