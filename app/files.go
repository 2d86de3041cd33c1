package app

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"tickmark/app/desktop"
	"tickmark/app/phrase"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/widgets"
	"tickmark/widgets/feed"
	"tickmark/widgets/look"
	"tickmark/widgets/words"
)

// fileList shows the files of a receipt or of the whole job, and one of them in detail.
type fileList struct {
	page *jobPage
	// task owns the files, and is zero for the whole job.
	task  tracker.Key
	files []tracker.FileChange
	lines grouped
	// saved is set while the earlier versions of these files are kept, and restorable if they have not
	// been brought back with their task.
	saved, restorable bool

	open comparison
	// chosen holds the paths that are ticked, and is nil unless the person is choosing.
	chosen map[string]bool
}

// The actions on files.
const (
	actOpen, actEarlier, actReveal, actBringBack = "open", "earlier", "reveal", "bring back"
	actChoose, actAll, actDone                   = "choose", "all", "done"
)

func (p *jobPage) inFolder(path string) string {
	return filepath.Join(p.shown.view.Folder, filepath.FromSlash(path))
}

func (l *fileList) add(r *rows, changes *tracker.Changes, task tracker.Key, heading string) {
	shown, files := l.page.shown, changes.Net().Files
	if len(files) != len(l.files) || len(files) > 0 && &files[0] != &l.files[0] {
		l.files, l.lines = files, group(len(files), func(i int) string { return files[i].Path })
		l.open.follow(l)
	}
	l.task, l.saved = task, shown.job != nil && changes.FirstStep > shown.view.FreedSteps
	owner := shown.view.Task(task)
	l.restorable = l.saved && (owner == nil || !owner.Undone)
	if len(files) > 0 {
		r.add(feed.Heading{Key: "files", Text: heading})
	}
	if l.chosen != nil {
		r.add(feed.Actions{Key: "choosing", Buttons: [6]feed.Action{{ID: actAll, Label: words.T("Choose all")}, {ID: actDone, Label: words.T("Cancel")}}})
	} else if l.restorable && len(files) > 3 {
		r.add(feed.Actions{Key: "choosing", Buttons: [6]feed.Action{{ID: actChoose, Label: words.T("Choose files to bring back")}}})
	}
	lines := l.lines
	r.addAround(len(lines), l.open.line(), func(i int) feed.Row { return l.row(files, lines, i) }, func() { l.addOpen(r) })
	r.addNotes("untracked", phrase.Untracked(changes)...)
}

func (l *fileList) row(files []tracker.FileChange, lines grouped, line int) feed.Row {
	members, check := lines.members(line), feed.NoCheck
	if l.chosen != nil {
		check = checkOf(members, func(i int) bool { return l.chosen[files[i].Path] })
	}
	file := files[members[0]]
	if lines[line] < 0 {
		return feed.Folder{Key: indexKey("folder", line), Name: tracker.Parent(file.Path), Count: len(members), Check: check}
	}
	kind := phrase.Kind(file.Kind)
	row := feed.File{Key: indexKey("file", line), Check: check, Pill: kind.Text, PillTone: kind.Tone, Open: l.open.line() == line}
	row.Name, row.OldName = names(file.Path, file.From, file.Dir())
	if file.Uncertain {
		row.Note, row.NoteTone = phrase.Uncertain(), look.ToneAttention
	}
	switch version := cmp.Or(file.After, file.Before); {
	case file.Kind == tracker.FileDeleted && l.restorable && l.chosen == nil:
		row.Action = feed.Action{ID: actBringBack, Label: words.T("Bring back")}
	case row.Open && l.open.counts() != "":
		row.Detail = l.open.counts()
	case file.Kind != tracker.FileMoved && version.Content != "":
		row.Detail = phrase.Size(version.Size)
	}
	return row
}

func (l *fileList) addOpen(r *rows) {
	if l.page.shown.job == nil {
		r.addNotes("no copies", words.T("In a job of your own, this shows what changed in the file."))
		return
	}
	file := l.open.file
	l.open.add(r)
	var actions []feed.Action
	offer := func(wanted bool, id, label string) {
		if wanted {
			actions = append(actions, feed.Action{ID: id, Label: label})
		}
	}
	offer(file.After != nil && desktop.CanOpen(file.Path), actOpen, words.T("Open"))
	offer(file.Before != nil && file.Before.Content != "" && l.saved, actEarlier, words.T("Earlier version"))
	offer(file.After != nil, actReveal, words.T("Show in folder"))
	offer(l.restorable && file.Kind != tracker.FileAdded, actBringBack, words.T("Bring back"))
	offer(l.restorable && file.Kind == tracker.FileAdded, actBringBack, words.T("Remove"))
	row := feed.Actions{Key: "open"}
	copy(row.Buttons[:], actions)
	r.add(row)
}

func (l *fileList) toggle(key string) {
	if line := indexIn(key); line == l.open.line() {
		l.open = comparison{}
	} else {
		l.open.start(l, line)
	}
}

func (l *fileList) check(row feed.Row, on bool) {
	for _, i := range l.lines.members(lineOf(row)) {
		if l.chosen[l.files[i].Path] = on; !on {
			delete(l.chosen, l.files[i].Path)
		}
	}
}

// lineOf returns the line that a File or a Folder row was made from.
func lineOf(row feed.Row) int {
	if folder, ok := row.(feed.Folder); ok {
		return indexIn(folder.Key)
	}
	file, _ := row.(feed.File)
	return indexIn(file.Key)
}

func (l *fileList) act(row feed.Row, id string) {
	a, file := l.page.app, l.open.file
	if _, own := row.(feed.File); own {
		file = l.files[l.lines[lineOf(row)]]
	}
	switch id {
	case actOpen:
		a.open(a.config.System.OpenFile, l.page.inFolder(file.Path))
	case actReveal:
		a.open(a.config.System.Reveal, l.page.inFolder(file.Path))
	case actEarlier:
		fetch(a, func() (string, error) { return a.sup.Earlier(file) }, func(path string, err error) {
			if err != nil {
				a.showProblem(err)
			} else {
				a.open(a.config.System.OpenFile, path)
			}
		})
	case actBringBack:
		l.bringBack(file.Path)
	case actChoose:
		l.chosen, l.page.shown.pinned = map[string]bool{}, true
	case actAll:
		for _, each := range l.files {
			l.chosen[each.Path] = true
		}
	case actDone:
		l.chosen = nil
	}
}

func (l *fileList) bringBack(paths ...string) {
	l.page.previewGoingBack(supervisor.Target{Reach: tracker.SomeFiles, Task: l.task, Paths: paths})
}

func (l *fileList) footer() []widgets.Action {
	if len(l.chosen) == 0 {
		return nil
	}
	return []widgets.Action{{Label: words.N("Bring back %d file…", "Bring back %d files…", len(l.chosen)), Primary: true, Do: func() {
		l.bringBack(slices.Collect(maps.Keys(l.chosen))...)
	}}}
}
