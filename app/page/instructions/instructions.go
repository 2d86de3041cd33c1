// Package instructions is the sheet of the standing instructions, and of all else that steers Claude.
package instructions

import (
	"tickmark/agent/setup"
	"tickmark/app/prefs"
	"tickmark/app/present"
	"tickmark/app/ui"
	"tickmark/widgets/show"
)

// Sheet is what the sheet needs.
type Sheet struct {
	ui.Window
	Prefs  *prefs.Store
	Claude *setup.Claude
}

// Open shows the sheet for a folder, given by its real path, or for all jobs alone.
func (s Sheet) Open(folder string) {
	texts := map[string]string{}
	s.Sheets.Attempt(func() (err error) {
		if texts[""], err = s.Prefs.Instructions(""); err == nil {
			texts[folder], err = s.Prefs.Instructions(folder)
		}
		return err
	}, func() { s.show(folder, texts) })
}

func (s Sheet) show(folder string, texts map[string]string) {
	state := ui.NewState(s.Loop, present.Instructions{Folder: folder, Texts: texts, Reveal: s.Desktop.Reveal, Set: func(folder, text string) {
		texts[folder] = text
		s.Prefs.SetInstructions(folder, text)
	}})
	s.Sheets.Open(func() show.Sheet { return state.Get().Sheet() })
	ctx := s.Sheets.Context()
	ui.Fetch(s.Loop, func() ([]setup.Guide, error) { return s.Claude.Guides(ctx, folder) }, func(guides []setup.Guide, err error) {
		state.Update(func(v *present.Instructions) { v.Guides, v.Problem, v.Loaded = guides, err, true })
	})
}
