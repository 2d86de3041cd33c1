// Package moves tells which deleted file became which added one. Receipts and restores both go by
// it, so that they name the same moves.
package moves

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
// one that also has the same date or name. Files for which describe is false take no part.
func Pair[C comparable](count int, describe func(i int) (File[C], bool), moved func(from, to int)) {
	paired := make([]bool, count)
	for _, by := range []struct{ date, name bool }{{true, true}, {true, false}, {false, true}, {false, false}} {
		key := func(i int, gone bool) (File[C], bool) {
			if paired[i] {
				return File[C]{}, false
			}
			file, ok := describe(i)
			key := File[C]{Content: file.Content}
			if by.date {
				key.Date = file.Date
			}
			if by.name {
				key.Name = file.Name
			}
			dated := key.Date != 0
			return key, ok && file.Gone == gone && (dated || !file.Unread && (by.name || !file.Empty))
		}
		gone := map[File[C]][]int{}
		for i := range count {
			if key, ok := key(i, true); ok {
				gone[key] = append(gone[key], i)
			}
		}
		for i := 0; i < count && len(gone) > 0; i++ {
			if key, ok := key(i, false); ok && len(gone[key]) > 0 {
				from := gone[key][0]
				gone[key], paired[from], paired[i] = gone[key][1:], true, true
				moved(from, i)
			}
		}
	}
}
