package present

import (
	"cmp"
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/paths"
	"tickmark/widgets/show"
	"tickmark/widgets/words"
)

// The kinds of row in a list of files. Their index is a line of its Lines.
const (
	KindFile   show.Kind = "file"
	KindFolder show.Kind = "folder"
)

// KindForeign is the kind of a row for a change that was made outside the job. Its index is among those.
const KindForeign show.Kind = "foreign"

// What the buttons in rows do.
const (
	VerbOpen show.Verb = iota
	VerbEarlier
	VerbBringBack
	VerbChoose
	VerbChooseAll
	VerbStopChoosing
	VerbUndoRequest
	VerbUndoJob
	VerbDoAgain
	VerbShow
	VerbFix
)

// FileList is some changes, grouped by folder. It is kept between views, as it may be very long.
type FileList struct {
	Files []tracker.FileChange
	Lines Lines
}

// Follow makes it the list of these changes.
func (l *FileList) Follow(changes *tracker.Changes) {
	if files := changes.Net().Files; len(files) != len(l.Files) || len(files) > 0 && &files[0] != &l.Files[0] {
		*l = FileList{Files: files, Lines: group(len(files), func(i int) string { return files[i].Path })}
	}
}

// LineOf returns the line of a path, or -1.
func (l *FileList) LineOf(path string) int {
	return slices.IndexFunc(l.Lines, func(i int) bool { return i >= 0 && l.Files[i].Path == path })
}

// At returns the change of a line that is a file's.
func (l *FileList) At(line int) tracker.FileChange { return l.Files[l.Lines[line]] }

func (d Details) restorable() bool { return d.Do.Own && d.Job.CanUndo(d.Target()) }

func (d Details) addFiles(r *show.Rows, heading string) {
	list, restorable := *d.Files, d.restorable()
	if len(list.Files) > 0 {
		r.Add(show.HeadingRow{Key: show.ID{Kind: "files"}, Text: heading})
	}
	if d.Chosen != nil {
		r.Add(actionsRow("choosing", show.RowAction{Verb: VerbChooseAll, Label: words.T("Choose all")}, show.RowAction{Verb: VerbStopChoosing, Label: words.T("Cancel")}))
	} else if restorable && len(list.Files) > 3 {
		r.Add(actionsRow("choosing", show.RowAction{Verb: VerbChoose, Label: words.T("Choose files to bring back")}))
	}
	r.AddRun(len(list.Lines), func(line int) show.Row { return d.fileRow(&list, line, restorable) })
	r.AddNotes("untracked", Untracked(d.Changes())...)
}

func actionsRow(kind show.Kind, actions ...show.RowAction) show.ActionsRow {
	row := show.ActionsRow{Key: kind.At(0)}
	copy(row.Buttons[:], actions)
	return row
}

func (d Details) fileRow(list *FileList, line int, restorable bool) show.Row {
	members, check := list.Lines.Members(line), show.NoCheck
	if d.Chosen != nil {
		for n := 0; n < len(members) && check != show.Mixed; n++ {
			if file := &list.Files[members[n]]; file.Fate == tracker.Stands {
				check = checkWith(check, d.Chosen[file.Path])
			}
		}
		check = cmp.Or(check, show.Unchecked)
	}
	file := list.Files[members[0]]
	if list.Lines[line] < 0 {
		return show.FolderRow{Key: KindFolder.At(line), Name: paths.Parent(file.Path), Count: len(members), Check: check}
	}
	kind, stands := Fate(file), file.Fate == tracker.Stands
	row := show.FileRow{Key: KindFile.At(line), Check: check, Pill: kind.Text, PillTone: kind.Tone}
	from, to := asItEnded(file)
	row.Name, row.OldName = names(to, from, file.Dir())
	if !stands {
		row.Check = show.NoCheck
	} else if file.Uncertain {
		row.Note, row.NoteTone = Uncertain(), show.ToneAttention
	}
	switch version := cmp.Or(file.After, file.Before); {
	case file.Kind == tracker.FileDeleted && stands && restorable && d.Chosen == nil:
		row.Action = show.RowAction{Verb: VerbBringBack, Label: words.T("Bring back")}
	case file.Kind != tracker.FileMoved && version.Content != "":
		row.Detail = Size(version.Size)
	}
	return row
}

// asItEnded returns the ends of a change, which a move that was taken back has the other way round.
func asItEnded(file tracker.FileChange) (from, to string) {
	if file.Kind == tracker.FileMoved && file.Fate == tracker.TakenBack {
		return file.Path, file.From
	}
	return file.From, file.Path
}
