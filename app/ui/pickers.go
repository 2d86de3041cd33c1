package ui

import (
	"cmp"
	"errors"

	"tickmark/app/desktop"
	"tickmark/app/present"
)

// pick shows the system's dialog or, where there is none, Tickmark's own. Cancelling does not call then.
func (d *Desktop) pick(own picker, system func() ([]string, error), then func(...string)) {
	if d.Picking() {
		return
	}
	d.asking = true
	Fetch(d.sheets.loop, system, func(paths []string, err error) {
		switch d.asking = false; {
		case errors.Is(err, desktop.ErrNoDialog):
			own.sheets, own.home, own.then = d.above, d.home, then
			own.open()
		case err != nil:
			d.sheets.Problem(err)
		case len(paths) > 0 && paths[0] != "":
			then(paths...)
		}
	})
}

// Picking reports whether a dialog is open.
func (d *Desktop) Picking() bool { return d.asking || d.above.IsOpen() }

func one(path string, err error) ([]string, error) { return []string{path}, err }

func first(then func(string)) func(...string) { return func(paths ...string) { then(paths[0]) } }

// PickFolder asks for a folder.
func (d *Desktop) PickFolder(what present.Picking, then func(string)) {
	title := what.Title()
	d.pick(picker{Title: title, Wants: present.OneFolder, Folder: d.home},
		func() ([]string, error) { return one(d.System.ChooseFolder(title, d.home)) }, first(then))
}

// PickFile asks for a file to open.
func (d *Desktop) PickFile(what present.Picking, then func(string), extensions ...string) {
	title := what.Title()
	d.pick(picker{Title: title, Wants: present.OneFile, Folder: d.home, extensions: extensions},
		func() ([]string, error) { return one(d.System.ChooseOpenFile(title, d.home, extensions...)) }, first(then))
}

// PickAttachments asks for files to attach.
func (d *Desktop) PickAttachments(then func(...string)) {
	title := present.PickAttachments.Title()
	d.pick(picker{Title: title, Wants: present.ManyFiles, Folder: d.home},
		func() ([]string, error) { return d.System.ChooseFiles(title, d.home) }, then)
}

// PickSavePath asks where to save a file, and suggests a folder and a name.
func (d *Desktop) PickSavePath(what present.Picking, folder, name string, then func(string)) {
	title, folder := what.Title(), cmp.Or(folder, d.home)
	d.pick(picker{Title: title, Wants: present.NewFile, Folder: folder, Typed: name},
		func() ([]string, error) { return one(d.System.ChooseSaveFile(title, folder, name)) }, first(then))
}
