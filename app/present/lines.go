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

// checkWith returns the state of the check box for some paths and one more. With no paths, it is NoCheck.
func checkWith(check show.Check, chosen bool) show.Check {
	next := show.Unchecked
	if chosen {
		next = show.Checked
	}
	if check != show.NoCheck && check != next {
		return show.Mixed
	}
	return next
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
