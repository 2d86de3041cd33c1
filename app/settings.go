package app

import (
	"cmp"
	"errors"
	"fmt"

	"tickmark/app/phrase"
	"tickmark/tracker"
	"tickmark/tracker/history"
	"tickmark/widgets"
	"tickmark/widgets/words"
)

// stored is what the settings show from the disk.
type stored struct {
	trusts     []history.Trust
	rules      []history.FolderRule
	used, most int64
}

// settingsSheet is the open settings.
type settingsSheet struct {
	app    *App
	stored stored
}

func (a *App) showSettings() {
	s, page := &settingsSheet{app: a}, widgets.NewSettings()
	a.sheet.open(func() widgets.SheetValue {
		page.Set([]widgets.SettingsSection{
			{Title: "Claude Code", Settings: s.claude()},
			{Title: words.T("New jobs"), Settings: a.optionChoices(a.prefs.Options, func(options tracker.Options) {
				a.prefs.Options, a.newJob.options = options, options
				a.savePreferences()
			}).settings()},
			{Title: words.T("Appearance"), Settings: s.appearance()},
			{Title: words.T("Always allowed"), Settings: s.rules()},
			{Title: words.T("Folders with settings of their own"), Settings: s.trusts()},
			{Title: words.T("Saved copies"), Settings: s.disk()},
		})
		return widgets.SheetValue{Title: words.T("Settings"), Content: page, Wide: true, Right: []widgets.Action{a.closing(words.T("Close"), nil)}}
	})
	s.change(func() error { return nil })
}

// change makes a change on disk, and reads what is there afterwards.
func (s *settingsSheet) change(work func() error) {
	sup := s.app.sup
	var now stored
	s.app.attempt(func() error {
		errs := [4]error{work()}
		now.trusts, errs[1] = sup.History().Trusts()
		now.rules, errs[2] = sup.History().Rules()
		now.used, now.most, errs[3] = sup.DiskUsed()
		return errors.Join(errs[:]...)
	}, func() { s.stored = now })
}

func (s *settingsSheet) claude() []widgets.Setting {
	a := s.app
	ready := a.sup.Readiness()
	place := widgets.Setting{
		Label: words.T("Location"), Help: phrase.Line(ready.Path, ready.Version),
		Actions: []widgets.Action{{Label: words.T("Locate it…"), Do: func() { a.locateClaude(nil) }}},
	}
	if ready.Err != nil {
		place.Help, _, _ = phrase.Problem(ready.Err)
	}
	if a.prefs.Claude != "" {
		place.Actions = append(place.Actions, widgets.Action{Label: words.T("Find it for me"), Do: func() {
			a.prefs.Claude = ""
			a.savePreferences()
			a.useClaude()
		}})
	}
	if accountLine(ready) == "" {
		return []widgets.Setting{place}
	}
	signIn := func(label string, apiBilling bool) widgets.Action {
		action := a.closing(label, func() {
			a.showNewJob()
			a.signIn(apiBilling, nil)
		})
		action.Primary = false
		return action
	}
	return []widgets.Setting{place, {
		Label: words.T("Account"), Help: accountLine(ready),
		Actions: []widgets.Action{signIn(words.T("Sign in"), false), signIn(words.T("Sign in with API billing"), true)},
	}}
}

func (s *settingsSheet) appearance() []widgets.Setting {
	a := s.app
	restyle := func() {
		a.savePreferences()
		a.applyTheme()
		a.draw()
	}
	themes := map[string]string{"": words.T("As the system"), "light": words.T("Light"), "dark": words.T("Dark")}
	languages := map[string]string{"": words.T("As the system"), "en": "English", "es": "Español", "ja": "日本語"}
	return []widgets.Setting{
		{Label: words.T("Theme"), Choice: choice([]string{"", "light", "dark"}, a.prefs.Theme,
			func(theme string) string { return themes[theme] }, func(theme string) { a.prefs.Theme = theme; restyle() })},
		{Label: words.T("Text size"), Choice: choice([]float32{0.9, 1, 1.15, 1.3, 1.5}, cmp.Or(a.prefs.TextScale, 1),
			func(scale float32) string { return fmt.Sprintf("%.0f%%", scale*100) }, func(scale float32) { a.prefs.TextScale = scale; restyle() })},
		{Label: words.T("Language"), Choice: choice([]string{"", "en", "es", "ja"}, a.prefs.Language,
			func(code string) string { return languages[code] }, func(code string) {
				a.prefs.Language = code
				a.savePreferences()
				a.build()
				a.offerTray()
				a.showSettings()
			})},
		{Label: words.T("Notify me when a job needs me or ends"), Toggle: &widgets.Toggle{On: !a.prefs.Silent, OnChanged: func(on bool) {
			a.prefs.Silent = !on
			a.savePreferences()
			a.draw()
		}}},
	}
}

func (s *settingsSheet) removal(label string, remove func() error) []widgets.Action {
	return []widgets.Action{{Label: label, Do: func() { s.change(remove) }}}
}

func (s *settingsSheet) rules() []widgets.Setting {
	var rows []widgets.Setting
	for _, rule := range s.stored.rules {
		rows = append(rows, widgets.Setting{
			Label: cmp.Or(rule.Value, phrase.Rule(rule.Rule)), Help: phrase.Line(rule.Folder, phrase.Rule(rule.Rule)),
			Actions: s.removal(words.T("Remove"), func() error { return s.app.sup.History().RemoveRule(rule) }),
		})
	}
	if rows == nil {
		return []widgets.Setting{{Label: words.T("Nothing yet"), Help: words.T("What you allow with “Always in this folder” is listed here.")}}
	}
	return rows
}

func (s *settingsSheet) trusts() []widgets.Setting {
	var rows []widgets.Setting
	for _, answer := range s.stored.trusts {
		state := words.T("Works without its settings")
		if answer.Trusted {
			state = words.T("Trusted")
		}
		rows = append(rows, widgets.Setting{
			Label: phrase.Name(answer.Folder), Help: phrase.Line(state, answer.Folder),
			Actions: s.removal(words.T("Ask again"), func() error { return s.app.sup.History().ForgetTrust(answer.Folder) }),
		})
	}
	if rows == nil {
		return []widgets.Setting{{Label: words.T("None yet"), Help: words.T("Tickmark asks before it uses a folder's own Claude Code settings.")}}
	}
	return rows
}

func (s *settingsSheet) disk() []widgets.Setting {
	if s.stored.most == 0 {
		return nil
	}
	return []widgets.Setting{{
		Label:   words.T("%s used, of at most %s", phrase.Size(s.stored.used), phrase.Size(s.stored.most)),
		Help:    words.T("These copies are what lets you go back."),
		Actions: []widgets.Action{{Label: words.T("Free space…"), Do: s.app.freeSpace}},
	}}
}
