package present

import (
	"cmp"
	"fmt"

	"tickmark/agent/setup"
	"tickmark/tracker/history"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Appearance is how the app looks, and whether it notifies. The zero value of each is its default.
type Appearance struct {
	Theme, Language string
	TextScale       float32
	Silent          bool
}

// Stored is what the settings show from the disk.
type Stored struct {
	Trusts     []history.Trust
	Rules      []history.FolderRule
	Used, Most int64
	// Instructed lists the folders that have instructions, and AtSignIn is set if the app opens then.
	Instructed []string
	AtSignIn   bool
	// Python is the size of what has been downloaded of it.
	Python int64
}

// Settings is the sheet of that name.
type Settings struct {
	Ready setup.Readiness
	Setup SetupActions
	// FindClaude is set if the person has chosen where Claude Code is, and takes that back.
	FindClaude func()
	NewJobs    Options
	Appearance
	Stored

	SetAppearance func(Appearance)
	RemoveRule    func(history.FolderRule)
	ForgetTrust   func(folder string)
	FreeSpace     func()
	RemovePython  func()
	SetAtSignIn   func(bool)
	// Instruct opens the instructions for a folder, or for all.
	Instruct   func(folder string)
	Connectors Connectors
}

// Sheet returns what the sheet shows.
func (s Settings) Sheet() show.Sheet {
	sheet := inform(words.T("Settings"))
	sheet.Wide, sheet.Settings = true, []show.SettingsSection{
		{Title: "Claude Code", Settings: s.claude()},
		{Title: words.T("New jobs"), Settings: s.NewJobs.settings()},
		{Title: words.T("Appearance"), Settings: s.appearance()},
		{Title: words.T("Standing instructions"), Settings: s.instructions()},
		s.Connectors.section(words.T("Connectors")),
		{Title: words.T("Schedules"), Settings: []show.Setting{atSignIn(s.AtSignIn, s.SetAtSignIn)}},
		{Title: words.T("Programs"), Settings: s.programs()},
		{Title: words.T("Always allowed"), Settings: s.rules()},
		{Title: words.T("Folders with settings of their own"), Settings: s.trusts()},
		{Title: words.T("Saved copies"), Settings: s.disk()},
	}
	return sheet
}

func (s Settings) claude() []show.Setting {
	place := show.Setting{
		Label: words.T("Location"), Help: Line(s.Ready.Path, s.Ready.Version), Actions: []show.Action{{Label: words.T("Locate it…"), Do: s.Setup.Locate}},
	}
	if s.Ready.Err != nil {
		place.Help = Trouble(s.Ready.Err)
	}
	if s.FindClaude != nil {
		place.Actions = append(place.Actions, show.Action{Label: words.T("Find it for me"), Do: s.FindClaude})
	}
	if accountLine(s.Ready) == "" {
		return []show.Setting{place}
	}
	return []show.Setting{place, {Label: words.T("Account"), Help: accountLine(s.Ready), Actions: []show.Action{
		{Label: words.T("Sign in"), Do: func() { s.Setup.SignIn(false) }}, {Label: words.T("Sign in with API billing"), Do: func() { s.Setup.SignIn(true) }},
	}}}
}

func (s Settings) appearance() []show.Setting {
	a := s.Appearance
	themes := map[string]string{"": words.T("As the system"), "light": words.T("Light"), "dark": words.T("Dark")}
	languages := map[string]string{"": words.T("As the system"), "en": "English", "es": "Español", "ja": "日本語"}
	return []show.Setting{
		{Label: words.T("Theme"), Choice: choice([]string{"", "light", "dark"}, a.Theme,
			func(theme string) string { return themes[theme] }, func(theme string) { a.Theme = theme; s.SetAppearance(a) })},
		{Label: words.T("Text size"), Choice: choice([]float32{0.9, 1, 1.15, 1.3, 1.5}, cmp.Or(a.TextScale, 1),
			func(scale float32) string { return fmt.Sprintf("%.0f%%", scale*100) }, func(scale float32) { a.TextScale = scale; s.SetAppearance(a) })},
		{Label: words.T("Language"), Choice: choice([]string{"", "en", "es", "ja"}, a.Language,
			func(code string) string { return languages[code] }, func(code string) { a.Language = code; s.SetAppearance(a) })},
		{Label: words.T("Notify me when a job needs me or ends"), Toggle: &show.Toggle{On: !a.Silent, OnChanged: func(on bool) { a.Silent = !on; s.SetAppearance(a) }}},
	}
}

func (s Settings) instructions() (rows []show.Setting) {
	for _, folder := range append([]string{""}, s.Instructed...) {
		rows = append(rows, show.Setting{
			Label: instructionsFor(folder), Help: folder, Actions: []show.Action{{Label: words.T("Edit…"), Do: func() { s.Instruct(folder) }}},
		})
	}
	return rows
}

func (s Settings) programs() (rows []show.Setting) {
	if s.Ready.Checked {
		rows = append(rows, show.Setting{Label: words.T("The fence"), Help: fenceLine(s.Ready.Fenced)})
	}
	if s.Python > 0 {
		rows = append(rows, show.Setting{
			Label: words.T("Tools for documents"), Help: Line("Python", Size(s.Python)), Actions: []show.Action{{Label: words.T("Remove"), Do: s.RemovePython}},
		})
	}
	return rows
}

func (s Settings) rules() (rows []show.Setting) {
	for _, rule := range s.Rules {
		rows = append(rows, show.Setting{
			Label: cmp.Or(rule.Value, Rule(rule.Rule)), Help: Line(rule.Folder, Rule(rule.Rule)),
			Actions: []show.Action{{Label: words.T("Remove"), Do: func() { s.RemoveRule(rule) }}},
		})
	}
	if rows == nil {
		return []show.Setting{{Label: words.T("Nothing yet"), Help: words.T("What you allow with “Always in this folder” is listed here.")}}
	}
	return rows
}

func (s Settings) trusts() (rows []show.Setting) {
	for _, answer := range s.Trusts {
		state := words.T("Works without its settings")
		if answer.Trusted {
			state = words.T("Trusted")
		}
		rows = append(rows, show.Setting{
			Label: Name(answer.Folder), Help: Line(state, answer.Folder),
			Actions: []show.Action{{Label: words.T("Ask again"), Do: func() { s.ForgetTrust(answer.Folder) }}},
		})
	}
	if rows == nil {
		return []show.Setting{{Label: words.T("None yet"), Help: words.T("Tickmark asks before it uses a folder's own Claude Code settings.")}}
	}
	return rows
}

func (s Settings) disk() []show.Setting {
	if s.Most == 0 {
		return nil
	}
	return []show.Setting{{
		Label: words.T("%s used, of at most %s", Size(s.Used), Size(s.Most)), Help: words.T("These copies are what lets you go back."),
		Actions: []show.Action{{Label: words.T("Free space…"), Do: s.FreeSpace}},
	}}
}
