package tracker

import (
	"cmp"
	"path"
	"slices"

	"tickmark/tracker/moves"
	"tickmark/tracker/paths"
)

// sum follows each file from where it started, through moves, to where it ended.
func sum(batches []Batch) Net {
	var all []*FileChange
	at := map[string]*FileChange{}
	for _, batch := range batches {
		step := batch.Files
		// The changes of a step happen at once, as when two files swap names.
		files := make([]*FileChange, len(step))
		for i, change := range step {
			from := cmp.Or(change.From, change.Path)
			if files[i] = at[from]; files[i] == nil || change.Kind == FileAdded {
				files[i] = &FileChange{From: from, Before: change.Before, Fate: change.Fate}
				all = append(all, files[i])
			} else {
				delete(at, from)
			}
		}
		for i, change := range step {
			file := files[i]
			file.Path, file.After, file.Uncertain = change.Path, change.After, file.Uncertain || change.Uncertain
			if file.Fate = min(file.Fate, change.Fate); change.After == nil {
				file.Path = file.From
				continue
			}
			if replaced := at[file.Path]; replaced != nil {
				replaced.Path, replaced.After = replaced.From, nil
			}
			at[file.Path] = file
		}
	}
	all = dropRedone(all)
	joinRemade(all)
	joinMoved(all)
	return netOf(all)
}

// dropRedone leaves out what was undone to a file that has been changed again since.
func dropRedone(all []*FileChange) []*FileChange {
	if !slices.ContainsFunc(all, func(file *FileChange) bool { return file.Fate != Stands }) {
		return all
	}
	last := map[string]*FileChange{}
	for _, file := range all {
		if file.Before != nil {
			last[file.From] = file
		}
	}
	return slices.DeleteFunc(all, func(file *FileChange) bool {
		return file.Fate != Stands && file.Before != nil && last[file.From] != file
	})
}

// joinRemade makes one change of a file that was deleted and made again.
func joinRemade(all []*FileChange) {
	deleted := map[string]*FileChange{}
	for _, file := range all {
		if kindOf(file) == FileDeleted {
			deleted[file.Path] = file
		}
	}
	for _, file := range all {
		if gone := deleted[file.Path]; gone != nil && kindOf(file) == FileAdded {
			join(gone, file)
		}
	}
}

// joinMoved makes a move of a deleted file whose content turns up elsewhere in another step.
func joinMoved(all []*FileChange) {
	moves.Pair(len(all), func(i int) (moves.File[string], bool) {
		file := all[i]
		kind, version := kindOf(file), cmp.Or(file.After, file.Before)
		if kind != FileAdded && kind != FileDeleted || version.Content == "" {
			return moves.File[string]{}, false
		}
		return moves.File[string]{Gone: kind == FileDeleted, Content: version.Content, Name: path.Base(file.Path), Empty: version.Size == 0}, true
	}, func(from, to int) { join(all[from], all[to]) })
}

func join(gone, added *FileChange) {
	added.From, added.Before, added.Uncertain = gone.From, gone.Before, added.Uncertain || gone.Uncertain
	added.Fate, gone.Before = min(added.Fate, gone.Fate), nil
}

func netOf(all []*FileChange) Net {
	net := Net{Files: slices.Grow([]FileChange(nil), len(all))}
	holders := map[string]bool{}
	for _, file := range all {
		if file.Kind = kindOf(file); file.Kind == "" {
			continue
		}
		for _, name := range []string{file.Path, file.From} {
			for dir := paths.Parent(name); dir != "" && !holders[dir]; dir = paths.Parent(dir) {
				holders[dir] = true
			}
		}
		if file.Kind != FileMoved {
			file.From = ""
		}
		net.Files = append(net.Files, *file)
	}
	net.Files = slices.DeleteFunc(net.Files, func(file FileChange) bool { return file.Dir() && holders[file.Path] })
	slices.SortStableFunc(net.Files, func(a, b FileChange) int {
		return cmp.Or(cmp.Compare(paths.Parent(a.Path), paths.Parent(b.Path)), cmp.Compare(a.Path, b.Path))
	})
	for _, file := range net.Files {
		if file.Fate != Stands {
			net.Undone++
		} else if file.Kind == FileDeleted && !file.Dir() {
			net.Deleted++
		}
	}
	return net
}

// kindOf returns nothing for a file that is as it was.
func kindOf(file *FileChange) ChangeKind {
	switch {
	case file.Before == nil && file.After == nil:
		return ""
	case file.Before == nil:
		return FileAdded
	case file.After == nil:
		return FileDeleted
	case file.From != file.Path:
		return FileMoved
	case *file.Before == *file.After && (file.After.Dir || file.After.Content != ""):
		return ""
	}
	return FileChanged
}
