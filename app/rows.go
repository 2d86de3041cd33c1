package app

import (
	"sort"
	"strconv"
	"strings"

	"tickmark/tracker"
	"tickmark/widgets/feed"
)

// rows is a feed's content, as runs whose rows are only made when they come into view.
type rows struct {
	count int
	runs  []run
}

type run struct {
	start int
	row   func(i int) feed.Row
}

func (r *rows) add(fixed ...feed.Row) {
	r.addRun(len(fixed), func(i int) feed.Row { return fixed[i] })
}

func (r *rows) addRun(count int, row func(i int) feed.Row) {
	if count > 0 {
		r.runs = append(r.runs, run{r.count, row})
		r.count += count
	}
}

// addAround adds a run, with what inside adds placed after its row at. A negative at places nothing.
func (r *rows) addAround(count, at int, row func(i int) feed.Row, inside func()) {
	r.addRun(at+1, row)
	if at >= 0 {
		inside()
	}
	r.addRun(count-at-1, func(i int) feed.Row { return row(at + 1 + i) })
}

func (r *rows) addNotes(key string, notes ...string) {
	for i, note := range notes {
		if note != "" {
			r.add(feed.Paragraph{Key: key + strconv.Itoa(i), Text: note, Quiet: true})
		}
	}
}

func (r *rows) row(i int) feed.Row {
	run := r.runs[sort.Search(len(r.runs), func(n int) bool { return r.runs[n].start > i })-1]
	return run.row(i - run.start)
}

// grouped is a list of paths with a heading before each folder's files. It holds a path's index, or
// for a heading the complement of the index of its first path.
type grouped []int

// group groups paths that are sorted by folder. Files at the top need no heading.
func group(count int, path func(i int) string) grouped {
	lines := make(grouped, 0, count+1)
	folder := ""
	for i := range count {
		if parent := tracker.Parent(path(i)); parent != folder {
			folder, lines = parent, append(lines, ^i)
		}
		lines = append(lines, i)
	}
	return lines
}

// members returns the indexes of the paths that a line stands for.
func (g grouped) members(line int) []int {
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
func checkOf(members []int, chosen func(i int) bool) feed.Check {
	on := 0
	for _, i := range members {
		if chosen(i) {
			on++
		}
	}
	switch on {
	case 0:
		return feed.Unchecked
	case len(members):
		return feed.Checked
	}
	return feed.Mixed
}

// names returns how a file is named under its folder's heading, and what it was called before a move.
func names(path, from string, dir bool) (name, old string) {
	name, old = path[strings.LastIndexByte(path, '/')+1:], from
	if from != "" && tracker.Parent(from) == tracker.Parent(path) {
		old = from[strings.LastIndexByte(from, '/')+1:]
	} else if from != "" {
		name = path
	}
	if dir {
		name += "/"
	}
	return name, old
}

func indexKey(kind string, index int) string { return kind + " " + strconv.Itoa(index) }

func indexIn(key string) int {
	index, _ := strconv.Atoi(key[strings.LastIndexByte(key, ' ')+1:])
	return index
}
