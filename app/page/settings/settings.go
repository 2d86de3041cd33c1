// Package settings is the sheet of that name.
package settings

import (
	"errors"

	"tickmark/agent/python"
	"tickmark/app/backend"
	"tickmark/app/page/connectors"
	"tickmark/app/page/install"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
)

// Sheet is what the sheet needs.
type Sheet struct {
	ui.Window
	Prefs   *prefs.Store
	Install *install.Flow
	Choices history.Choices
	Copies  *backend.Copies
	Python  *python.Store
	// NewJob turns to that page, and DefaultsChanged tells it of new options.
	NewJob, DefaultsChanged func()
	// Instruct opens the instructions for a folder, or for all.
	Instruct func(folder string)
	// FreeSpace frees saved copies, and then runs its argument.
	FreeSpace func(then func())
}

// Open shows the sheet.
func (s Sheet) Open() {
	stored := ui.NewState(s.Loop, present.Stored{})
	// change makes a change on disk, and reads what is there afterwards.
	change := func(work func() error) {
		var now present.Stored
		s.Sheets.Attempt(func() error {
			errs := [5]error{work()}
			now.Instructed, errs[1] = s.Choices.Instructed()
			now.Trusts, errs[2] = s.Choices.Trusts()
			now.Rules, errs[3] = s.Choices.Rules()
			now.Used, now.Most, errs[4] = s.Copies.DiskUsed()
			now.AtSignIn, now.Python = s.Desktop.System.OpensAtSignIn(), s.Python.DiskUsed()
			return errors.Join(errs[:]...)
		}, func() { stored.Set(now) })
	}
	list := connectors.New(s.Window, s.Install.Claude, "", s.Open)
	s.Sheets.Open(func() show.Sheet {
		value := s.preferences()
		value.Stored, value.FreeSpace = stored.Get(), func() { s.FreeSpace(s.Open) }
		value.RemoveRule = func(rule history.FolderRule) { change(func() error { return s.Choices.RemoveRule(rule) }) }
		value.ForgetTrust = func(folder string) { change(func() error { return s.Choices.ForgetTrust(folder) }) }
		value.RemovePython = func() { change(s.Python.Remove) }
		value.SetAtSignIn = func(on bool) { change(func() error { return s.Desktop.System.OpenAtSignIn(on) }) }
		value.Instruct, value.Connectors = s.Instruct, list.Value()
		return value.Sheet()
	})
	list.Load()
	change(func() error { return nil })
}

func (s Sheet) preferences() present.Settings {
	p, ready, steps := s.Prefs.Get(), s.Install.Claude.Readiness(), s.Install.Actions(nil)
	value := present.Settings{
		Ready: ready, Setup: steps,
		Theme: p.Theme, Language: p.Language, TextScale: p.TextScale, Silent: p.Silent,
		SetAppearance: func(a present.Appearance) {
			s.Prefs.Update(func(p *prefs.Preferences) {
				p.Theme, p.Language, p.TextScale, p.Silent = a.Theme, a.Language, a.TextScale, a.Silent
			})
		},
		NewJobs: present.Options{Options: p.Options, Models: ready.Models, Set: func(options tracker.Options) {
			s.Prefs.Update(func(p *prefs.Preferences) { p.Options = options })
			s.DefaultsChanged()
		}},
	}
	value.Setup.SignIn = func(apiBilling bool) {
		s.Sheets.Close()
		s.NewJob()
		steps.SignIn(apiBilling)
	}
	if p.Claude != "" {
		value.FindClaude = func() {
			s.Install.Choose("")
			s.Install.Use("")
		}
	}
	return value
}
