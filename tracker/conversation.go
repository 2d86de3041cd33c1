package tracker

import (
	"time"

	"tickmark/agent"
)

// EntryKind says what a line of the conversation is.
type EntryKind uint8

// The kinds of entry.
const (
	FromPerson EntryKind = iota
	FromClaude
	ToolCall
	// InputDeclined is a connected tool's request for input, which was turned down.
	InputDeclined
	// Restored marks where the person went back.
	Restored
)

// State is how far a call, or a message of the person's, has come.
type State uint8

// The states of an entry.
const (
	// Underway is a call that has no result yet, or a message that Claude has not taken yet.
	Underway State = iota
	Asking
	Succeeded
	Errored
	Declined
	// CutShort is a call that never got a result, or a message that Claude never took.
	CutShort
)

// Entry is one line of the conversation.
type Entry struct {
	Kind  EntryKind
	State State
	// Number is that of the request which a message began, or the index of a restore among the job's.
	Number int32
	At     time.Time
	Text   string
	// Sent is set for a message of the person's, and Call for a tool call. A call's output is left
	// in the history, to be read on demand.
	Sent *Sent
	Call *agent.Call
}

// addEntry returns the entry's index, or -1 where no conversation is kept.
func (t *Tracker) addEntry(entry Entry) int {
	if t.brief {
		return -1
	}
	entry.At = t.now
	index := t.job.Entries.Len()
	t.job.Entries.put(index, &entry, t.views)
	switch {
	case entry.Kind == FromPerson && (entry.Number != 0 || t.recorded):
		t.post(Post{Kind: Opening, Entry: index})
	case entry.Kind != FromClaude && entry.Kind != ToolCall:
		t.post(Post{Kind: Remark, Entry: index})
	}
	return index
}

func (t *Tracker) setState(index int, state State) {
	if index < 0 || t.job.Entries.At(index).State == state {
		return
	}
	entry := *t.job.Entries.At(index)
	entry.State = state
	t.job.Entries.put(index, &entry, t.views)
}

// Request is a message that set Claude to work, and all that followed until the job next ended.
type Request struct {
	Text string
	// From is the first step that can be its work.
	From int
}

// Reminded is Tickmark having answered the end of a turn with a reminder of open tasks.
type Reminded struct{}

func (Reminded) Kind() string { return "reminded" }

func (t *Tracker) sent(e Sent) {
	entry := Entry{Kind: FromPerson, Text: e.Text, Sent: &e}
	// With Claude's answer on the page, a message is a new request even while its files are still being examined.
	answered := t.job.Replied && len(t.job.Work)+len(t.waiting) == 0
	if !t.job.Running() || t.job.Requests == nil || answered {
		t.job.Requests = append(t.job.Requests, Request{Text: e.Text, From: t.job.Steps + 1})
		entry.Number = int32(len(t.job.Requests))
	}
	if !t.job.Running() {
		// The last ending must not pass for that of the work which starts now.
		t.job.Wishes, t.turn.ending, t.job.Replied = nil, Ending{}, false
	}
	t.reopen()
	if t.job.Unattended = e.Unattended; t.job.Request == "" {
		t.job.Request = e.Text
	}
	if e.Skip != 0 || e.Add != "" {
		t.job.Wishes = append(t.job.Wishes, Wish{Skip: e.Skip, Add: e.Add})
	}
	if earlier, ok := t.waiting[e.ID]; ok {
		t.setState(earlier, CutShort)
	}
	t.waiting[e.ID] = t.addEntry(entry)
}

func (t *Tracker) heard(e agent.Heard) {
	if index, ok := t.waiting[e.ID]; ok {
		delete(t.waiting, e.ID)
		t.setState(index, Succeeded)
		t.turn.heard, t.turn.untold = index, t.job.Untold
		t.job.Untold, t.job.MovedFrom, t.turn.summary = 0, "", ""
		t.openTurn()
	} else if e.Text != "" {
		if t.job.Request == "" {
			t.job.Request = e.Text
		}
		t.addEntry(Entry{Kind: FromPerson, State: Succeeded, Text: e.Text, Sent: &Sent{}})
		t.openTurn()
	}
}

func (t *Tracker) said(e agent.Said) {
	t.dropTyping()
	t.job.Closing, t.job.Retry = e.Text, agent.Retry{}
	// A reply to the reminder is only news if it says why tasks stay open.
	if summary := t.turn.summary; summary != "" && t.job.Counts.Open() > 0 {
		t.job.Closing = summary + "\n\n" + e.Text
	} else if summary != "" {
		t.job.Closing = summary
	}
	index := t.addEntry(Entry{Kind: FromClaude, State: Succeeded, Text: e.Text})
	if t.job.Unposted = index >= 0; t.turn.summary == "" {
		t.turn.said = index
	}
	if index >= 0 {
		t.turn.unfiled = append(t.turn.unfiled, index)
	}
	if t.owner() != NoTask {
		t.fileSaid(t.owner())
	}
}

func (t *Tracker) dropTyping() {
	t.typing.Reset()
	t.job.Typing = ""
}
