package tracker

import (
	"iter"
	"slices"
)

const (
	branchBits = 5
	branchSize = 1 << branchBits
)

// List is a list that views share. It is a shallow tree, so that a change copies only the path to one
// item, and a copy of the List stays as it is while the original changes.
type List[T any] struct {
	root   *branch[T]
	length int
	// shift is how many bits of an index the branches below the root take.
	shift int
}

// branch holds items if it is at the bottom of the tree, and otherwise more branches.
type branch[T any] struct {
	items []T
	below []*branch[T]
	// view is the tracker's count of views when the branch was made.
	view int
}

// Len returns the number of items.
func (l List[T]) Len() int { return l.length }

// At returns an item.
func (l List[T]) At(index int) T {
	b := l.root
	for shift := l.shift; shift > 0; shift -= branchBits {
		b = b.below[index>>shift%branchSize]
	}
	return b.items[index%branchSize]
}

// All yields the items in order.
func (l List[T]) All() iter.Seq[T] {
	return func(yield func(T) bool) {
		for i := 0; i < l.length && yield(l.At(i)); {
			i++
		}
	}
}

// put replaces an item or, at the list's length, adds one. What a view before this one may hold is copied.
func (l *List[T]) put(index int, item T, view int) {
	if index == branchSize<<l.shift {
		l.root, l.shift = &branch[T]{below: []*branch[T]{l.root}, view: view}, l.shift+branchBits
	}
	l.root, l.length = l.root.put(index, l.shift, item, view), max(l.length, index+1)
}

func (b *branch[T]) put(index, shift int, item T, view int) *branch[T] {
	if b == nil {
		b = &branch[T]{view: view}
	}
	at := index >> shift % branchSize
	adds := at == len(b.items)+len(b.below)
	if b.view != view {
		b = &branch[T]{items: slices.Clone(b.items), below: slices.Clone(b.below), view: view}
	}
	switch {
	case shift == 0 && adds:
		b.items = append(b.items, item)
	case shift == 0:
		b.items[at] = item
	default:
		if adds {
			b.below = append(b.below, nil)
		}
		b.below[at] = b.below[at].put(index, shift-branchBits, item, view)
	}
	return b
}

// without returns a slice less some items. The slice itself may be in a view, and stays as it is.
func without[T any](list []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}

// union returns the names in any of some lists, sorted and each once.
func union(lists ...[]string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(lists...))))
}
