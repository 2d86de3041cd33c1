// Package moves tells which deleted file became which added one. Receipts and restores both go by
// it, so that they name the same moves.
package moves

import "hash/maphash"

// File is a file that is gone, or one that has appeared. Content is whatever must be equal for two
// files to be the same.
type File[C comparable] struct {
	Gone    bool
	Content C
	Name    string
	// Date is zero if it is not known.
	Date int64
	// Empty files are all alike, so they must also share a name or a date. Unread ones are known only
	// by their size, and must share a date.
	Empty, Unread bool
}

// Pair calls moved for each file that is gone and has appeared elsewhere. Among copies, it prefers the
// one that also has the same date or name. Files for which describe is false take no part. The calls
// come in no set order.
func Pair[C comparable](count int, describe func(i int) (File[C], bool), moved func(from, to int)) {
	// Files are chained by a hash of their content, which takes far less room than the content would. If two
	// contents ever share one, those of the second are left as deleted and added.
	seed, last, next, follows := maphash.MakeSeed(), map[uint64]int{}, make([]int, count), make([]bool, count)
	for i := range count {
		if file, ok := describe(i); ok {
			sum := maphash.Comparable(seed, file.Content)
			if before, chained := last[sum]; chained {
				next[before], follows[i] = i, true
			}
			last[sum] = i
		}
	}
	var chain []candidate[C]
	for first := range count {
		if follows[first] || next[first] == 0 {
			continue
		}
		chain = chain[:0]
		for at := first; len(chain) == 0 || at > 0; at = next[at] {
			if file, _ := describe(at); len(chain) == 0 || file.Content == chain[0].Content {
				chain = append(chain, candidate[C]{file, at, false})
			}
		}
		pairAlike(chain, moved)
	}
}

type candidate[C comparable] struct {
	File[C]
	at     int
	paired bool
}

func pairAlike[C comparable](files []candidate[C], moved func(from, to int)) {
	type key struct {
		date int64
		name string
	}
	left := len(files)
	for _, by := range [...]struct{ date, name bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		if left < 2 {
			return
		}
		keyOf := func(file *candidate[C], gone bool) (k key, ok bool) {
			if by.date {
				k.date = file.Date
			}
			if by.name {
				k.name = file.Name
			}
			return k, !file.paired && file.Gone == gone && (k.date != 0 || !file.Unread && (by.name || !file.Empty))
		}
		gone := map[key][]*candidate[C]{}
		for i := range files {
			if k, ok := keyOf(&files[i], true); ok {
				gone[k] = append(gone[k], &files[i])
			}
		}
		for i := 0; i < len(files) && len(gone) > 0; i++ {
			if k, ok := keyOf(&files[i], false); ok && len(gone[k]) > 0 {
				from := gone[k][0]
				gone[k], from.paired, files[i].paired = gone[k][1:], true, true
				moved(from.at, files[i].at)
				left -= 2
			}
		}
	}
}
