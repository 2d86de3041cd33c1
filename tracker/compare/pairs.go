package compare

import (
	"hash/maphash"
	"slices"
)

// likeness scores an earlier item against a later one. Zero means that neither is a change of the other.
type likeness func(before, after int) float32

// pair lines up two lists: equal keys first, then those that only moved, then those that are alike.
func pair[T comparable](a, b []T, like likeness, movable func(T) bool) []Pair {
	changes, pairs, at := edits(a, b), make([]Pair, 0, len(b)), point{}
	from, moved := moves(a, b, changes, movable)
	for _, e := range append(changes, edit{Start: len(a), End: len(a), ReplStart: len(b), ReplEnd: len(b)}) {
		for ; at.a < e.Start; at = (point{at.a + 1, at.b + 1}) {
			pairs = append(pairs, Pair{int32(at.a), int32(at.b), Same})
		}
		var gone, come []int
		for ; at.a < e.End; at.a++ {
			if !moved[at.a] {
				gone = append(gone, at.a)
			}
		}
		for ; at.b < e.ReplEnd; at.b++ {
			come = append(come, at.b)
		}
		for _, p := range align(gone, come, func(i, j int) float32 {
			if _, isMove := from[j]; isMove {
				return 0
			}
			return like(i, j)
		}) {
			if origin, isMove := from[int(p.After)]; isMove {
				p.Before, p.Op = int32(origin), Moved
			}
			pairs = append(pairs, p)
		}
	}
	return pairs
}

// moves finds what was taken out in one place and put in at another. It gives the origin of each later index.
func moves[T comparable](a, b []T, changes []edit, movable func(T) bool) (from map[int]int, moved map[int]bool) {
	gone := map[T][]int{}
	from, moved = map[int]int{}, map[int]bool{}
	for _, e := range changes {
		for i := e.Start; i < e.End; i++ {
			if movable(a[i]) {
				gone[a[i]] = append(gone[a[i]], i)
			}
		}
	}
	for _, e := range changes {
		for j := e.ReplStart; j < e.ReplEnd; j++ {
			if origins := gone[b[j]]; len(origins) > 0 {
				from[j], moved[origins[0]], gone[b[j]] = origins[0], true, origins[1:]
			}
		}
	}
	return from, moved
}

// align pairs indexes in order, for the most likeness in all. It works through long lists in windows, and
// keeps the first half of each, so that its time grows only with their length.
func align(a, b []int, like likeness) (pairs []Pair) {
	for len(a)+len(b) > 0 {
		window := 24
		if len(a)*len(b) <= 1<<16 {
			window = 1 << 16
		}
		n, m := min(len(a), window), min(len(b), window)
		best := make([]float32, (n+1)*(m+1))
		at := func(i, j int) *float32 { return &best[i*(m+1)+j] }
		for i := n - 1; i >= 0; i-- {
			for j := m - 1; j >= 0; j-- {
				*at(i, j) = max(*at(i+1, j), *at(i, j+1), *at(i+1, j+1)+like(a[i], b[j]))
			}
		}
		i, j, whole := 0, 0, n == len(a) && m == len(b)
		for (i < n || j < m) && (whole || max(i, j) < window/2) {
			// With nothing alike in sight, the longer list gives way.
			switch score := *at(i, j); {
			case i < n && j < m && score > *at(i+1, j+1) && score == *at(i+1, j+1)+like(a[i], b[j]):
				pairs, i, j = append(pairs, Pair{int32(a[i]), int32(b[j]), Changed}), i+1, j+1
			case j == m || i < n && score == *at(i+1, j) && (whole || score > 0 || len(a) >= len(b)):
				pairs, i = append(pairs, Pair{int32(a[i]), -1, Removed}), i+1
			default:
				pairs, j = append(pairs, Pair{-1, int32(b[j]), Added}), j+1
			}
		}
		a, b = a[i:], b[j:]
	}
	return pairs
}

func upTo(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

// hashes is a sorted list, which may hold a value more than once.
type hashes []uint64

var seed = maphash.MakeSeed()

// remembered gathers and sorts the hashes of each index only once.
func remembered(gather func(int) hashes) func(int) hashes {
	known := map[int]hashes{}
	return func(i int) hashes {
		found, ok := known[i]
		if !ok {
			found = gather(i)
			slices.Sort(found)
			known[i] = found
		}
		return found
	}
}

// overlap returns the share of the longer list that the other has too.
func (h hashes) overlap(other hashes) float32 {
	shared := 0
	for i, j := 0, 0; i < len(h) && j < len(other); {
		switch {
		case h[i] < other[j]:
			i++
		case h[i] > other[j]:
			j++
		default:
			i, j, shared = i+1, j+1, shared+1
		}
	}
	return float32(shared) / float32(max(len(h), len(other), 1))
}
