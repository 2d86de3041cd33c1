package compare

import (
	"slices"
	"sort"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// An edit replaces a run of earlier lines with a run of later ones.
type edit = lcs.Diff

// searchDepth is about how many differences lcs follows from each end before it gives up and
// calls all that lies between them replaced.
const searchDepth = 50

// edits gives the changes from a to b, in order. They are always right, though past a budget that
// grows with the number of lines they may not be the fewest.
//
// Since lcs gives up early, it only gets what is left after two cheap steps: lines that one side
// lacks are set aside, and lines that each side has once divide the rest into short stretches.
func edits[T comparable](a, b []T) []edit {
	ids := make(map[T]rune, len(a))
	x, y := numberLines(ids, a), numberLines(ids, b)
	inA, inB := tally(x, len(ids)), tally(y, len(ids))
	m := matcher{searches: 100 + (len(a)+len(b))/searchDepth}
	m.a, m.lineA = shared(x, inB)
	m.b, m.lineB = shared(y, inA)

	var from point
	for _, anchor := range m.anchors(inA, inB) {
		m.align(from, anchor)
		m.keep(anchor, 1)
		from = point{anchor.a + 1, anchor.b + 1}
	}
	m.align(from, point{len(m.a), len(m.b)})
	m.reach(point{len(a), len(b)})
	return m.edits
}

func numberLines[T comparable](ids map[T]rune, lines []T) []rune {
	numbered := make([]rune, len(lines))
	for i, line := range lines {
		id, ok := ids[line]
		if !ok {
			id = rune(len(ids))
			ids[line] = id
		}
		numbered[i] = id
	}
	return numbered
}

func tally(lines []rune, kinds int) []int32 {
	counts := make([]int32, kinds)
	for _, id := range lines {
		counts[id]++
	}
	return counts
}

// shared gives the lines that the other side has too, and where each stood.
func shared(lines []rune, inOther []int32) (kept []rune, places []int) {
	kept, places = make([]rune, 0, len(lines)), make([]int, 0, len(lines))
	for i, id := range lines {
		if inOther[id] > 0 {
			kept, places = append(kept, id), append(places, i)
		}
	}
	return kept, places
}

// point is a position in both versions.
type point struct{ a, b int }

// matcher pairs up shared lines in order, and records what lies between the pairs as edits.
type matcher struct {
	a, b         []rune
	lineA, lineB []int
	searches     int
	// next is the first line of each version that is not yet accounted for.
	next  point
	edits []edit
}

// anchors gives the longest series of lines that occur once on each side and in the same order.
func (m *matcher) anchors(inA, inB []int32) []point {
	whereB := make([]int, len(inB))
	for j, id := range m.b {
		whereB[id] = j
	}
	// ends[n] is the line that ends the best series of n+1 so far.
	var ends []int
	previous := make([]int, len(m.a))
	for i, id := range m.a {
		if inA[id] != 1 || inB[id] != 1 {
			continue
		}
		n := sort.Search(len(ends), func(n int) bool { return whereB[m.a[ends[n]]] > whereB[id] })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	// A few such lines among many repeated ones are no guide: one that moved would mislead.
	if len(ends) == 0 || len(ends) < len(m.a)/searchDepth {
		return nil
	}
	series := make([]point, 0, len(ends))
	for i := ends[len(ends)-1]; len(series) < len(ends); i = previous[i] {
		series = append(series, point{i, whereB[m.a[i]]})
	}
	slices.Reverse(series)
	return series
}

// align pairs the lines of one stretch.
func (m *matcher) align(from, to point) {
	for from.a < to.a && from.b < to.b && m.a[from.a] == m.b[from.b] {
		m.keep(from, 1)
		from = point{from.a + 1, from.b + 1}
	}
	size := to.a - from.a + to.b - from.b
	if from.a == to.a || from.b == to.b {
		return
	}
	if size > searchDepth {
		if m.searches--; m.searches < 0 {
			return
		}
	}
	at := from
	for _, d := range lcs.DiffRunes(m.a[from.a:to.a], m.b[from.b:to.b]) {
		start, end := point{from.a + d.Start, from.b + d.ReplStart}, point{from.a + d.End, from.b + d.ReplEnd}
		m.keep(at, start.a-at.a)
		if left := d.End - d.Start + d.ReplEnd - d.ReplStart; left > searchDepth && left < size {
			m.align(start, end)
		}
		at = end
	}
	m.keep(at, to.a-at.a)
}

// keep records that n shared lines from p on are unchanged.
func (m *matcher) keep(p point, n int) {
	for i := range n {
		line := point{m.lineA[p.a+i], m.lineB[p.b+i]}
		m.reach(line)
		m.next = point{line.a + 1, line.b + 1}
	}
}

// reach records all that is not accounted for before line as replaced.
func (m *matcher) reach(line point) {
	if line != m.next {
		m.edits = append(m.edits, edit{Start: m.next.a, End: line.a, ReplStart: m.next.b, ReplEnd: line.b})
	}
}
