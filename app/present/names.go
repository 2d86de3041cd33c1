package present

import (
	"cmp"
	"path/filepath"
	"strings"

	"tickmark/widgets/words"
)

// Some lists the first few of a number of names. The total may be more than are given.
func Some(names []string, total int) string {
	const most = 4
	shown := names[:min(len(names), most)]
	list := words.List(shown)
	if more := max(total, len(names)) - len(shown); more > 0 {
		return words.T("%s and %d more", list, more)
	}
	return list
}

// Name returns the last part of a path, which may come from another system than this.
func Name(path string) string {
	path = strings.TrimRight(path, `/\`)
	if name := path[strings.LastIndexAny(path, `/\`)+1:]; name != "" {
		return name
	}
	return string(filepath.Separator)
}

// Parent returns the name of the folder that holds a path, if that has one.
func Parent(path string) string {
	dir := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(path, `/\`), Name(path)), `/\`)
	if dir == "" {
		return ""
	}
	return Name(dir)
}

// Moved names a file, after the name that it had if it was moved.
func Moved(from, path string) string {
	if from == "" {
		return path
	}
	return from + " → " + path
}

// FileName returns a text as a name that every system accepts.
func FileName(text string) string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|…`, r) {
			return ' '
		}
		return r
	}, text)
	return cmp.Or(strings.Trim(strings.Join(strings.Fields(name), " "), ". "), AppName)
}
