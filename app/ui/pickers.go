package ui

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"tickmark/app/desktop"
	"tickmark/app/present"
)

// pick shows the system's dialog or, where there is none, Fyne's. Cancelling does not call then.
func (d *Desktop) pick(title string, system func() ([]string, error), own func(chosen func(fyne.URI)) *dialog.FileDialog, then func(...string)) {
	Fetch(d.sheets.loop, system, func(paths []string, err error) {
		switch {
		case errors.Is(err, desktop.ErrNoDialog):
			picker := own(func(chosen fyne.URI) { then(filepath.FromSlash(chosen.Path())) })
			picker.SetTitleText(title)
			picker.SetView(dialog.ListView) // The grid breaks names in the middle of a word.
			picker.Show()
			picker.Resize(d.window.Canvas().Size().SubtractWidthHeight(60, 60).Min(fyne.NewSize(860, 600)))
		case err != nil:
			d.sheets.Problem(err)
		case len(paths) > 0 && paths[0] != "":
			then(paths...)
		}
	})
}

func one(path string, err error) ([]string, error) { return []string{path}, err }

// PickFolder asks for a folder.
func (d *Desktop) PickFolder(what present.Picking, then func(string)) {
	title := what.Title()
	d.pick(title, func() ([]string, error) { return one(d.System.ChooseFolder(title, d.home)) },
		func(chosen func(fyne.URI)) *dialog.FileDialog {
			return dialog.NewFolderOpen(func(folder fyne.ListableURI, _ error) {
				if folder != nil {
					chosen(folder)
				}
			}, d.window)
		}, func(paths ...string) { then(paths[0]) })
}

func (d *Desktop) ownOpenDialog(extensions ...string) func(func(fyne.URI)) *dialog.FileDialog {
	return func(chosen func(fyne.URI)) *dialog.FileDialog {
		picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, _ error) {
			if file != nil {
				_ = file.Close()
				chosen(file.URI())
			}
		}, d.window)
		if extensions != nil {
			picker.SetFilter(storage.NewExtensionFileFilter(extensions))
		}
		return picker
	}
}

// PickFile asks for a file to open.
func (d *Desktop) PickFile(what present.Picking, then func(string), extensions ...string) {
	title := what.Title()
	d.pick(title, func() ([]string, error) {
		return one(d.System.ChooseOpenFile(title, d.home, extensions...))
	}, d.ownOpenDialog(extensions...), func(paths ...string) { then(paths[0]) })
}

// PickAttachments asks for files to attach.
func (d *Desktop) PickAttachments(then func(...string)) {
	title := present.PickAttachments.Title()
	d.pick(title, func() ([]string, error) { return d.System.ChooseFiles(title, d.home) }, d.ownOpenDialog(), then)
}

// PickSavePath asks where to save a file, and suggests a name.
func (d *Desktop) PickSavePath(what present.Picking, name string, then func(string)) {
	title := what.Title()
	d.pick(title, func() ([]string, error) {
		return one(d.System.ChooseSaveFile(title, d.home, name))
	},
		func(chosen func(fyne.URI)) *dialog.FileDialog {
			picker := dialog.NewFileSave(func(file fyne.URIWriteCloser, _ error) {
				if file != nil {
					_ = file.Close()
					chosen(file.URI())
				}
			}, d.window)
			picker.SetFileName(name)
			return picker
		}, func(paths ...string) { then(paths[0]) })
}
