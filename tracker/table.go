package tracker

import "slices"

const pageSize = 64

// table holds a job's tasks by key. A copy of it stays as it is while the original changes, at the
// cost of one page for each change rather than of all the tasks.
type table struct {
	pages []*page
	size  int
	// view is the tracker's count of views when the list of pages was last copied.
	view int
}

type page struct {
	tasks [pageSize]*Task
	view  int
}

func (t *table) get(key Key) *Task {
	if key < 1 || int(key) > t.size {
		return nil
	}
	return t.pages[(key-1)/pageSize].tasks[(key-1)%pageSize]
}

// put stores the next task or replaces an earlier one, and copies what an earlier view may hold.
func (t *table) put(task *Task) {
	if t.view != task.view {
		t.pages, t.view = slices.Clone(t.pages), task.view
	}
	at := int(task.Key - 1)
	if at/pageSize == len(t.pages) {
		t.pages = append(t.pages, &page{view: task.view})
	}
	own := t.pages[at/pageSize]
	if own.view != task.view {
		own = &page{tasks: own.tasks, view: task.view}
		t.pages[at/pageSize] = own
	}
	own.tasks[at%pageSize], t.size = task, max(t.size, at+1)
}

// unshare readies a list for a change at an index, by copying it if a view holds that far.
// Appending needs no copy, as a view never looks past its own length.
func unshare[T any](list *[]T, viewed *int, index int) {
	if index < *viewed {
		const room = 16
		*list, *viewed = append(make([]T, 0, len(*list)+room), *list...), 0
	}
}

// without returns a list less some items. The list itself may be in a view, and stays as it is.
func without[T any](list []T, unwanted func(T) bool) []T {
	if !slices.ContainsFunc(list, unwanted) {
		return list
	}
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
