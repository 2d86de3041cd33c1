package app

import (
	"cmp"

	"github.com/sirupsen/logrus"

	"tickmark/tracker"
	"tickmark/widgets/look"
)

// preferences are the person's settings. The zero value of each is its default, and the JSON names
// are part of the history format.
type preferences struct {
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

const preferencesSetting = "preferences"

func (a *App) loadPreferences() {
	if err := a.sup.History().Setting(preferencesSetting, &a.prefs); err != nil {
		logrus.WithError(err).Warn("could not read the preferences")
	}
	a.newJob.options = a.prefs.Options
}

func (a *App) savePreferences() {
	prefs := a.prefs
	a.saver.save(preferencesSetting, func() error { return a.sup.History().SetSetting(preferencesSetting, prefs) })
}

func (a *App) applyTheme() {
	variant := map[string]look.Variant{"light": look.Light, "dark": look.Dark}[a.prefs.Theme]
	a.config.Toolkit.Settings().SetTheme(look.New(variant, a.prefs.TextScale))
}

// useClaude points the supervisor at Claude Code, and has it checked.
func (a *App) useClaude() {
	a.sup.UseClaude(cmp.Or(a.claude, a.prefs.Claude))
	go func() { _ = a.sup.CheckClaude() }() // The result shows through Readiness.
}
