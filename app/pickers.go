package app

import (
	"errors"
	"path/filepath"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/dialog"
	"fyne.io/fyne/v2/storage"

	"tickmark/app/desktop"
	"tickmark/widgets/words"
)

// pick shows the system's dialog or, where there is none, Fyne's. Cancelling does not call then.
func (a *App) pick(title string, system func() ([]string, error), own func(chosen func(fyne.URI)) *dialog.FileDialog, then func(...string)) {
	fetch(a, system, func(paths []string, err error) {
		switch {
		case errors.Is(err, desktop.ErrNoDialog):
			picker := own(func(chosen fyne.URI) {
				then(filepath.FromSlash(chosen.Path()))
				a.draw()
			})
			picker.SetTitleText(title)
			picker.SetView(dialog.ListView) // The grid breaks names in the middle of a word.
			picker.Show()
			picker.Resize(a.window.Canvas().Size().SubtractWidthHeight(60, 60).Min(fyne.NewSize(860, 600)))
		case err != nil:
			a.showProblem(err)
		case len(paths) > 0 && paths[0] != "":
			then(paths...)
		}
	})
}

func one(path string, err error) ([]string, error) { return []string{path}, err }

func (a *App) pickFolder(title string, then func(string)) {
	a.pick(title, func() ([]string, error) { return one(a.config.System.ChooseFolder(title, a.config.Supervisor.Home)) },
		func(chosen func(fyne.URI)) *dialog.FileDialog {
			return dialog.NewFolderOpen(func(folder fyne.ListableURI, _ error) {
				if folder != nil {
					chosen(folder)
				}
			}, a.window)
		}, func(paths ...string) { then(paths[0]) })
}

func (a *App) ownOpenDialog(extensions ...string) func(func(fyne.URI)) *dialog.FileDialog {
	return func(chosen func(fyne.URI)) *dialog.FileDialog {
		picker := dialog.NewFileOpen(func(file fyne.URIReadCloser, _ error) {
			if file != nil {
				_ = file.Close()
				chosen(file.URI())
			}
		}, a.window)
		if extensions != nil {
			picker.SetFilter(storage.NewExtensionFileFilter(extensions))
		}
		return picker
	}
}

func (a *App) pickFile(title string, then func(string), extensions ...string) {
	a.pick(title, func() ([]string, error) {
		return one(a.config.System.ChooseOpenFile(title, a.config.Supervisor.Home, extensions...))
	}, a.ownOpenDialog(extensions...), func(paths ...string) { then(paths[0]) })
}

func (a *App) pickAttachments(then func(...string)) {
	title := words.T("Attach files")
	a.pick(title, func() ([]string, error) { return a.config.System.ChooseFiles(title, a.config.Supervisor.Home) }, a.ownOpenDialog(), then)
}

func (a *App) pickSavePath(title, name string, then func(string)) {
	a.pick(title, func() ([]string, error) {
		return one(a.config.System.ChooseSaveFile(title, a.config.Supervisor.Home, name))
	},
		func(chosen func(fyne.URI)) *dialog.FileDialog {
			picker := dialog.NewFileSave(func(file fyne.URIWriteCloser, _ error) {
				if file != nil {
					_ = file.Close()
					chosen(file.URI())
				}
			}, a.window)
			picker.SetFileName(name)
			return picker
		}, func(paths ...string) { then(paths[0]) })
}
