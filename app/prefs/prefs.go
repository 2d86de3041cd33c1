// Package prefs holds what the person has set and has begun to type, and stores it beside the UI thread.
package prefs

import (
	"github.com/sirupsen/logrus"

	"tickmark/app/backend"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// Preferences are the person's settings. The zero value of each is its default, and the JSON names
// are part of the history format.
type Preferences struct {
	Claude  string          `json:"claude"`
	Options tracker.Options `json:"options"`
	// Theme is "light" or "dark", and Language a code such as "es". Empty follows the system.
	Theme     string  `json:"theme"`
	Language  string  `json:"language"`
	TextScale float32 `json:"textScale"`
	Silent    bool    `json:"silent"`

	Width   float32 `json:"width"`
	Height  float32 `json:"height"`
	Sidebar float32 `json:"sidebar"`
	Side    float32 `json:"side"`
}

const setting = "preferences"

// Store belongs to the UI thread.
type Store struct {
	loop    *ui.Loop
	choices history.Choices
	drafts  backend.Drafts
	state   *ui.State[Preferences]
	writer  writer
}

// Open reads the preferences, which is the one wait that comes before the window.
func Open(loop *ui.Loop, choices history.Choices, drafts backend.Drafts) *Store {
	var stored Preferences
	if err := choices.Setting(setting, &stored); err != nil {
		logrus.WithError(err).Warn("could not read the preferences")
	}
	return &Store{loop: loop, choices: choices, drafts: drafts, state: ui.NewState(loop, stored)}
}

// Get returns the preferences.
func (s *Store) Get() Preferences { return s.state.Get() }

// Update changes and stores them.
func (s *Store) Update(change func(*Preferences)) {
	s.state.Update(change)
	s.save(s.Get())
}

func (s *Store) save(p Preferences) {
	s.writer.save(setting, func() error { return s.choices.SetSetting(setting, p) })
}

// Instructions reads the standing instructions for a folder, or for all. It waits on the disk.
func (s *Store) Instructions(folder string) (string, error) {
	s.writer.finish()
	return s.choices.Instructions(folder)
}

// SetInstructions stores them.
func (s *Store) SetInstructions(folder, text string) {
	s.writer.save("instructions "+folder, func() error { return s.choices.SetInstructions(folder, text) })
}

// Close stores the window's last size, if it has one, and waits until all is stored.
func (s *Store) Close(width, height float32) {
	if p := s.Get(); width > 0 {
		p.Width, p.Height = width, height
		s.save(p)
	}
	s.writer.finish()
}
