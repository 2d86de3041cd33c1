package present

import (
	"path/filepath"

	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// Wants is what a Picker is to return.
type Wants int

// What can be wanted.
const (
	OneFolder Wants = iota
	OneFile
	ManyFiles
	NewFile
)

// Picker is the file dialog of a system that has none.
type Picker struct {
	Title string
	Wants Wants
	// Folder is the one that is listed, with the names in it.
	Folder         string
	Folders, Files []string
	Chosen         map[string]bool
	Typed          string
	Problem        error

	Type func(string)
	// Confirm is for the button, and Submit for Enter.
	Confirm, Submit func()
}

// Sheet returns what the dialog shows. A row's key has its name.
func (p Picker) Sheet() show.Sheet {
	sheet := confirm(p.Title, p.Folder, words.T("Choose"), p.Confirm)
	if p.Wants == NewFile {
		sheet.Right[1].Label = words.T("Save")
	}
	sheet.Wide, sheet.List, sheet.Settings = true, &show.Rows{}, []show.SettingsSection{{
		Input: &show.Input{Text: p.Typed, Placeholder: words.T("Or type a name or a path"), OnChanged: p.Type, OnSubmit: p.Submit}, Note: troubleLine(p.Problem),
	}}
	if filepath.Dir(p.Folder) != p.Folder {
		sheet.List.Add(show.FileRow{Key: show.ID{Kind: KindFolder, Name: ".."}, Name: words.T("Up to the folder above")})
	}
	sheet.List.AddRun(len(p.Folders), func(i int) show.Row {
		return show.FileRow{Key: show.ID{Kind: KindFolder, Name: p.Folders[i]}, Name: p.Folders[i], Detail: words.T("Folder")}
	})
	sheet.List.AddRun(len(p.Files), func(i int) show.Row {
		row := show.FileRow{Key: show.ID{Kind: KindFile, Name: p.Files[i]}, Name: p.Files[i]}
		if p.Wants == ManyFiles {
			row.Check = map[bool]show.Check{false: show.Unchecked, true: show.Checked}[p.Chosen[p.Files[i]]]
		}
		return row
	})
	return sheet
}

// Replace asks before a file is overwritten.
func Replace(path string, back, do func()) show.Sheet {
	sheet := confirm(words.T("Replace “%s”?", Name(path)), path, words.T("Replace"), do)
	sheet.Right[0].Do = back
	return sheet
}
