package app

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

func (p *newJobPage) pickFolder() {
	p.app.pickFolder(words.T("Choose the folder to work in"), p.choose)
}

func (p *newJobPage) choose(folder string) {
	p.folder, p.problem = folder, nil
	p.app.sup.Prepare(folder)
	p.warm()
	p.app.draw()
}

func (p *newJobPage) makeFolder() {
	a := p.app
	a.askText(words.T("Name the new folder"), words.T("Next you will choose where to put it."), "", words.T("Continue"), func(name string) {
		a.pickFolder(words.T("Choose where to put the new folder"), func(parent string) {
			folder := filepath.Join(parent, fileName(name))
			a.attempt(func() error { return os.Mkdir(folder, 0o777) }, func() { p.choose(folder) })
		})
	})
}

func (p *newJobPage) folderCard() widgets.Folder {
	var card widgets.Folder
	for _, folder := range recentFolders(p.app.sup.Jobs()) {
		card.Menu = append(card.Menu, widgets.Action{Label: folderLine(folder), Do: func() { p.choose(folder) }})
	}
	if card.Menu != nil {
		card.Menu = append(card.Menu, widgets.Action{})
	}
	card.Menu = append(card.Menu, widgets.Action{Label: words.T("New folder…"), Do: p.makeFolder})
	if p.folder != "" {
		ready := p.app.sup.Preparation()
		path := cmp.Or(ready.Folder, p.folder)
		card.Name, card.Parent, card.Status = phrase.Name(path), phrase.Parent(path), folderStatus(ready, p.options.Mode)
	}
	return card
}

func folderStatus(ready supervisor.Preparation, mode tracker.Mode) widgets.Status {
	if ready.Err != nil {
		title, _, _ := phrase.Problem(ready.Err)
		return widgets.Status{Text: title, Tone: look.ToneRemoved}
	}
	if !ready.Saved {
		return widgets.Status{Text: savingLine(ready.Saving)}
	}
	if gap := phrase.Protection(ready.Protection); gap != "" {
		return widgets.Status{Text: gap, Tone: look.ToneAttention}
	}
	return widgets.Status{Text: phrase.Line(phrase.Files(ready.Files), words.T("a copy is saved, so you can go back"), rulesLine(ready.Rules, mode))}
}

func recentFolders(listing supervisor.Listing) []string {
	const most, searched = 8, 200
	var folders []string
	add := func(folder string) {
		if len(folders) < most && !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	for _, live := range slices.Backward(listing.Live) {
		add(live.Job.Folder)
	}
	for _, job := range listing.Earlier[:min(len(listing.Earlier), searched)] {
		add(job.Folder)
	}
	return folders
}

func folderLine(folder string) string {
	if folder == "" {
		return ""
	}
	return strings.TrimPrefix(phrase.Parent(folder)+" / "+phrase.Name(folder), " / ")
}
