package tracker

import (
	"slices"

	"tickmark/agent"
)

// PostKind says what a post of the thread is.
type PostKind uint8

// The kinds of post.
const (
	// Opening is a message that sets Claude to work, and starts a section. Remark is any other entry.
	Opening PostKind = iota
	Remark
	// Answer is what Claude ended a turn with.
	Answer
	// Ended is the end of a request.
	Ended
)

// Post is one item of a job's thread, which is the conversation less what happened during the tasks.
type Post struct {
	Kind PostKind
	// Entry is the index of its entry. An answer also has its Text, which may take in a later entry.
	Entry   int
	Text    string
	Outcome Outcome
}

func (t *Tracker) post(post Post) {
	if post.Kind == Opening {
		t.postAnswer()
		t.job.Sections++
	}
	t.job.Thread = append(t.job.Thread, post)
}

func (t *Tracker) postAnswer() {
	if t.job.Unposted && t.job.Closing != "" {
		t.post(Post{Kind: Answer, Entry: t.turn.said, Text: t.job.Closing})
	}
	t.job.Unposted, t.turn.unfiled = false, nil
}

// fileSaid puts what Claude has said since its last call into a receipt. Words between two tasks lead up to
// the second, so they wait for that.
func (t *Tracker) fileSaid(key Key) {
	if len(t.turn.unfiled) > 0 {
		receipt := t.editReceipt(key)
		receipt.Activity, t.turn.unfiled = append(receipt.Activity, t.turn.unfiled...), nil
	}
}

// SectionOf returns the section of the thread in which a task, or other work, was last touched. The open tasks
// of the current plan go along with whatever request takes the list up again.
func (j *Job) SectionOf(key Key) int {
	if task := j.Task(key); task != nil && task.Plan == j.Plan && !task.Shelved && (task.Status == agent.Pending || task.Status == agent.InProgress) {
		return j.listSection
	}
	return j.Receipt(key).section
}

// Result returns the sum of what one request changed.
func (j *Job) Result(request int) Net {
	return sum(slices.DeleteFunc(slices.Clone(j.All.Batches), func(b Batch) bool { return b.Request != request || b.Owner == 0 }))
}
