package present

import (
	"strings"

	"tickmark/tracker/paths"
	"tickmark/widgets/show"
)

// Lines is a list of paths with a heading before each folder's files. It holds a path's index, or
// for a heading the complement of the index of its first path.
type Lines []int

// group makes the lines of paths that are sorted by folder. Files at the top need no heading.
func group(count int, path func(i int) string) Lines {
	lines := make(Lines, 0, count+1)
	folder := ""
	for i := range count {
		if parent := paths.Parent(path(i)); parent != folder {
			folder, lines = parent, append(lines, ^i)
		}
		lines = append(lines, i)
	}
	return lines
}

// Members returns the indexes of the paths that a line stands for.
func (g Lines) Members(line int) []int {
	if g[line] >= 0 {
		return g[line : line+1]
	}
	end := line + 1
	for end < len(g) && g[end] >= 0 {
		end++
	}
	return g[line+1 : end]
}

// checkOf returns the state of the check box for some paths.
func checkOf(count int, chosen func(i int) bool) show.Check {
	on := 0
	for i := range count {
		if chosen(i) {
			on++
		}
	}
	switch on {
	case 0:
		return show.Unchecked
	case count:
		return show.Checked
	}
	return show.Mixed
}

// names returns how a file is named under its folder's heading, and what it was called before a move.
func names(path, from string, dir bool) (name, old string) {
	name, old = path[strings.LastIndexByte(path, '/')+1:], from
	if from != "" && paths.Parent(from) == paths.Parent(path) {
		old = from[strings.LastIndexByte(from, '/')+1:]
	} else if from != "" {
		name = path
	}
	if dir {
		name += "/"
	}
	return name, old
}
