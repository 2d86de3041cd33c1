package tracker

import (
	"slices"
	"strings"
)

// Request is the person's wish to skip or add a task. It stands until Claude's own task calls
// confirm it.
type Request struct {
	Skip Key
	Add  string
}

// SkipRequested reports whether the person has asked to skip a task.
func (j *Job) SkipRequested(key Key) bool {
	return slices.ContainsFunc(j.Requests, func(r Request) bool { return r.Skip == key })
}

func (t *Tracker) confirmSkipped(key Key) {
	t.job.Requests = without(t.job.Requests, func(r Request) bool { return r.Skip == key })
}

// confirmAdded closes the request that a new task answers. Claude is asked to use the person's
// words, and nothing else can tell their task from one of Claude's own.
func (t *Tracker) confirmAdded(task *Task) {
	plain := func(text string) string { return strings.Trim(text, " .。\"“”") }
	at := slices.IndexFunc(t.job.Requests, func(r Request) bool {
		return r.Add != "" && strings.EqualFold(plain(r.Add), plain(task.Subject))
	})
	if at >= 0 {
		t.job.Requests = slices.Delete(slices.Clone(t.job.Requests), at, at+1)
	}
}
