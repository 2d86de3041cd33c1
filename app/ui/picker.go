package ui

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/app/present"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
)

// picker is the file dialog of a system that has none.
type picker struct {
	present.Picker
	extensions []string
	sheets     *Sheets
	home       string
	then       func(...string)
	state      *State[present.Picker]
}

func (p *picker) open() {
	p.state = NewState(p.sheets.loop, p.Picker)
	p.show()
	p.enter(p.Folder)
}

func (p *picker) show() {
	list := p.sheets.Open(func() show.Sheet {
		value := p.state.Get()
		value.Type = func(text string) { p.state.Update(func(v *present.Picker) { v.Typed = text }) }
		value.Confirm, value.Submit = p.confirm, func() {
			p.sheets.Close()
			p.confirm()
		}
		return value.Sheet()
	})
	list.OnCheck = func(row show.Row, on bool) { p.state.Update(func(v *present.Picker) { v.Chosen[row.ID().Name] = on }) }
	list.OnTap = func(row show.Row) {
		switch id, value := row.ID(), p.state.Get(); {
		case id.Kind == present.KindFolder:
			p.enter(filepath.Join(value.Folder, id.Name))
		case value.Wants == present.ManyFiles:
			list.OnCheck(row, !value.Chosen[id.Name])
		default:
			p.state.Update(func(v *present.Picker) { v.Typed = id.Name })
		}
	}
}

// enter lists a folder: its folders, and then the files that can be picked. Hidden ones can be typed.
func (p *picker) enter(folder string) {
	var folders, files []string
	p.sheets.loop.Run(func() error {
		entries, err := os.ReadDir(folder)
		for _, entry := range entries {
			name := entry.Name()
			switch {
			case strings.HasPrefix(name, "."):
			case entry.IsDir() || !entry.Type().IsRegular() && paths.Check(filepath.Join(folder, name)) == nil:
				folders = append(folders, name)
			case p.Wants != present.OneFolder && (p.extensions == nil || slices.Contains(p.extensions, strings.ToLower(filepath.Ext(name)))):
				files = append(files, name)
			}
		}
		return err
	}, func(err error) {
		p.state.Update(func(v *present.Picker) {
			if v.Problem = err; err == nil {
				v.Folder, v.Folders, v.Files, v.Chosen = folder, folders, files, map[string]bool{}
			}
		})
	})
}

// confirm takes what is ticked, or else what is typed. A folder that is typed in place of a file is entered.
func (p *picker) confirm() {
	value := p.state.Get()
	var ticked []string
	for _, name := range value.Files {
		if value.Chosen[name] {
			ticked = append(ticked, filepath.Join(value.Folder, name))
		}
	}
	if ticked != nil {
		p.then(ticked...)
		return
	}
	path := paths.Untype(value.Typed, p.home)
	if !filepath.IsAbs(path) {
		path = filepath.Join(value.Folder, path)
	}
	Fetch(p.sheets.loop, func() (fs.FileInfo, error) { return os.Stat(path) }, func(info fs.FileInfo, err error) {
		switch {
		case err != nil && value.Wants != present.NewFile:
			p.state.Update(func(v *present.Picker) { v.Problem = err })
			p.show()
		case err == nil && info.IsDir() && value.Wants != present.OneFolder:
			p.state.Update(func(v *present.Picker) { v.Typed = p.Typed })
			p.show()
			p.enter(path)
		case err == nil && value.Wants == present.NewFile:
			p.sheets.Show(present.Replace(path, p.show, func() { p.then(path) }))
		default:
			p.then(path)
		}
	})
}
