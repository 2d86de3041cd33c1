package present

import (
	"slices"

	"tickmark/tracker/paths"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// MoreFolders are a job's further folders, and the controls that change them.
type MoreFolders struct {
	More []paths.Extra
	// Started is set for a job that keeps the folders which it may change.
	Started bool
	Problem error
	Set     func([]paths.Extra)
	// Pick asks for a folder.
	Pick func(then func(folder string))
}

// Sheet returns a sheet that lists the folders.
func (m MoreFolders) Sheet() show.Sheet {
	sheet := inform(words.T("More folders"), smallPrint(
		words.T("Claude can read these without asking. Those that it may change are saved first, like the job's own folder, so you can go back."))...)
	add := show.Setting{Actions: []show.Action{m.add()}}
	if len(m.More) == 0 {
		add.Label = words.T("None yet")
	}
	sheet.Wide, sheet.Settings = true, []show.SettingsSection{{Settings: append(m.rows(), add), Note: troubleLine(m.Problem)}}
	return sheet
}

func (m MoreFolders) add() show.Action {
	return show.Action{Label: words.T("Add a folder…"), Do: func() {
		m.Pick(func(folder string) {
			if !slices.ContainsFunc(m.More, func(extra paths.Extra) bool { return extra.Path == folder }) {
				m.Set(append(slices.Clone(m.More), paths.Extra{Path: folder}))
			}
		})
	}}
}

func (m MoreFolders) rows() (rows []show.Setting) {
	names := map[bool]string{false: words.T("Read only"), true: words.T("Read and change")}
	for i, extra := range m.More {
		row := show.Setting{Label: folderLine(extra.Path), Help: extra.Path}
		if m.Started && extra.Change {
			row.Help = Line(names[true], extra.Path)
		} else {
			row.Choice = choice([]bool{false, true}, extra.Change, func(change bool) string { return names[change] }, func(change bool) {
				m.Set(slices.Replace(slices.Clone(m.More), i, i+1, paths.Extra{Path: extra.Path, Change: change}))
			})
			row.Actions = []show.Action{{Label: words.T("Remove"), Do: func() { m.Set(slices.Delete(slices.Clone(m.More), i, i+1)) }}}
		}
		rows = append(rows, row)
	}
	return rows
}

// moreLines names the further folders.
func moreLines(folders paths.Folders) (lines []string) {
	for _, extra := range folders.More {
		if extra.Change {
			lines = append(lines, words.T("also changes %s", Name(extra.Path)))
		} else {
			lines = append(lines, words.T("also reads %s", Name(extra.Path)))
		}
	}
	return lines
}
