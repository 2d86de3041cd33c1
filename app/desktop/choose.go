package desktop

import (
	"errors"
	"os"
)

// ErrNoDialog means that the system showed no file dialog, and the caller
// should show its own.
var ErrNoDialog = errors.New("the system has no file dialog")

type choiceKind int

const (
	oneFolder choiceKind = iota
	oneFile
	manyFiles
	newFile
)

// choice describes a file dialog.
type choice struct {
	kind     choiceKind
	title    string
	start    string   // The folder to show first, if any.
	name     string   // The suggested name of a new file.
	patterns []string // Such as "*.jsonl"; none means any file.
}

// ChooseFolder asks for a folder, showing start first if that is one. Like the
// other dialogs it returns no path and no error if the person cancels.
func ChooseFolder(title, start string) (string, error) {
	return choice{kind: oneFolder, title: title, start: start}.showForOne()
}

// ChooseFiles asks for one or more files of any kind.
func ChooseFiles(title, start string) ([]string, error) {
	return choice{kind: manyFiles, title: title, start: start}.show()
}

// ChooseOpenFile asks for one file, with one of the extensions (such as
// ".jsonl") if any are given.
func ChooseOpenFile(title, start string, extensions ...string) (string, error) {
	c := choice{kind: oneFile, title: title, start: start}
	for _, extension := range extensions {
		c.patterns = append(c.patterns, "*"+extension)
	}
	return c.showForOne()
}

// ChooseSaveFile asks where to save a file, suggesting name. The dialog itself
// asks before an existing file is chosen.
func ChooseSaveFile(title, start, name string) (string, error) {
	return choice{kind: newFile, title: title, start: start, name: plain(name, maxTitle*2)}.showForOne()
}

func (c choice) show() ([]string, error) {
	if info, err := os.Stat(c.start); err != nil || !info.IsDir() {
		c.start = ""
	}
	c.title = plain(c.title, maxTitle)
	return choose(c)
}

func (c choice) showForOne() (string, error) {
	paths, err := c.show()
	if len(paths) == 0 {
		return "", err
	}
	return paths[0], err
}
