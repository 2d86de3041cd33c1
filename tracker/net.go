package tracker

import (
	"cmp"
	"slices"
	"strings"
)

// sum follows each file from where it started, through moves, to where it ended.
func sum(steps [][]FileChange) Net {
	var all []*FileChange
	at := map[string]*FileChange{}
	for _, step := range steps {
		// The changes of a step happen at once, as when two files swap names.
		files := make([]*FileChange, len(step))
		for i, change := range step {
			from := cmp.Or(change.From, change.Path)
			if files[i] = at[from]; files[i] == nil || change.Kind == FileAdded {
				files[i] = &FileChange{From: from, Before: change.Before}
				all = append(all, files[i])
			} else {
				delete(at, from)
			}
		}
		for i, change := range step {
			file := files[i]
			file.Path, file.After, file.Uncertain = change.Path, change.After, file.Uncertain || change.Uncertain
			if change.After == nil {
				file.Path = file.From
				continue
			}
			if replaced := at[file.Path]; replaced != nil {
				replaced.Path, replaced.After = replaced.From, nil
			}
			at[file.Path] = file
		}
	}
	// A file that was deleted and made again has changed. One whose content turns up elsewhere has moved.
	reunite(all, func(path string, _ *Version) string { return path })
	reunite(all, func(_ string, version *Version) string {
		if version.Size == 0 {
			return "" // Empty files are all alike.
		}
		return version.Content
	})
	return list(all)
}

// reunite joins each deleted file to an added one with the same mark, if that is not empty.
func reunite(all []*FileChange, mark func(path string, version *Version) string) {
	deleted := map[string][]*FileChange{}
	for _, file := range all {
		if kindOf(file) == FileDeleted {
			key := mark(file.Path, file.Before)
			deleted[key] = append(deleted[key], file)
		}
	}
	delete(deleted, "")
	for _, file := range all {
		if kindOf(file) != FileAdded {
			continue
		}
		if key := mark(file.Path, file.After); len(deleted[key]) > 0 {
			gone := deleted[key][0]
			file.From, file.Before, file.Uncertain = gone.From, gone.Before, file.Uncertain || gone.Uncertain
			gone.Before, deleted[key] = nil, deleted[key][1:]
		}
	}
}

func list(all []*FileChange) Net {
	var net Net
	holders := map[string]bool{}
	for _, file := range all {
		if file.Kind = kindOf(file); file.Kind == "" {
			continue
		}
		for _, path := range []string{file.Path, file.From} {
			for dir := Parent(path); dir != "" && !holders[dir]; dir = Parent(dir) {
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
		return cmp.Or(cmp.Compare(Parent(a.Path), Parent(b.Path)), cmp.Compare(a.Path, b.Path))
	})
	for _, file := range net.Files {
		if file.Kind == FileDeleted && !file.Dir() {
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

// Parent returns the folder that holds a path, which is empty for the job's folder itself.
func Parent(path string) string {
	return path[:max(strings.LastIndexByte(path, '/'), 0)]
}
