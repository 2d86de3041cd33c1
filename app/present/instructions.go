package present

import (
	"slices"
	"strings"

	"tickmark/agent/setup"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Instructions is the sheet of all that steers Claude in a folder or, with none, in every job.
type Instructions struct {
	Folder string
	// Texts holds the standing instructions by folder. Those for all jobs have none.
	Texts map[string]string
	// Guides is not known until Loaded is set.
	Guides  []setup.Guide
	Loaded  bool
	Problem error

	Set    func(folder, text string)
	Reveal func(path string)
}

func instructionsFor(folder string) string {
	if folder == "" {
		return words.T("For all jobs")
	}
	return words.T("For jobs in %s", Name(folder))
}

// Sheet returns what the sheet shows.
func (i Instructions) Sheet() show.Sheet {
	sheet := inform(words.T("Standing instructions"), smallPrint(words.T("They are saved as you type, and hold from the next time that a job is started or continued."))...)
	for _, folder := range slices.Compact([]string{"", i.Folder}) {
		sheet.Settings = append(sheet.Settings, show.SettingsSection{Title: instructionsFor(folder), Input: &show.Input{
			Text: i.Texts[folder], Lines: 3, Placeholder: words.T("Such as: write dates as 31 December, and keep every original file."),
			OnChanged: func(text string) { i.Set(folder, text) },
		}})
	}
	sheet.Wide, sheet.Settings = true, append(sheet.Settings,
		i.guides(words.T("Files that also guide Claude"), false), i.guides(words.T("What Claude has remembered by itself"), true))
	return sheet
}

func (i Instructions) guides(title string, remembered bool) show.SettingsSection {
	section := show.SettingsSection{Title: title}
	for _, guide := range i.Guides {
		if guide.Remembered != remembered {
			continue
		}
		row := show.Setting{
			Label: folderLine(guide.Path), Help: show.Visible(strings.TrimSpace(strings.ReplaceAll(guide.Text, "\r\n", "\n"))),
			Actions: []show.Action{{Label: words.T("Show in folder"), Do: func() { i.Reveal(guide.Path) }}},
		}
		if guide.Cut {
			row.Help += "…\n" + words.T("There is more in the file.")
		}
		section.Settings = append(section.Settings, row)
	}
	switch {
	case i.Problem != nil:
		section.Note = troubleLine(i.Problem)
	case !i.Loaded:
		section.Note.Text = words.T("Looking…")
	case section.Settings == nil:
		section.Note.Text = words.T("Nothing yet")
	}
	return section
}
