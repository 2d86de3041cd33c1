package tracker

import (
	"slices"
	"strings"
)

// Wish is the person's wish to skip or add a task. It stands until Claude's own task calls
// confirm it.
type Wish struct {
	Skip Key
	Add  string
}

// SkipRequested reports whether the person has asked to skip a task.
func (j *Job) SkipRequested(key Key) bool {
	return slices.ContainsFunc(j.Wishes, func(wish Wish) bool { return wish.Skip == key })
}

func (t *Tracker) confirmSkipped(key Key) {
	t.job.Wishes = without(t.job.Wishes, func(wish Wish) bool { return wish.Skip == key })
}

// confirmAdded closes the wish that a new task answers. Claude is asked to use the person's
// words, and nothing else can tell their task from one of Claude's own.
func (t *Tracker) confirmAdded(task *Task) {
	plain := func(text string) string { return strings.Trim(text, " .。\"“”") }
	at := slices.IndexFunc(t.job.Wishes, func(wish Wish) bool {
		return wish.Add != "" && strings.EqualFold(plain(wish.Add), plain(task.Subject))
	})
	if at >= 0 {
		t.job.Wishes = slices.Delete(slices.Clone(t.job.Wishes), at, at+1)
	}
}
