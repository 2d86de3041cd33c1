package tracker

import (
	"slices"
	"strings"

	"tickmark/agent"
)

// Asked is something that waits for the person, with what Tickmark found that it would do.
type Asked struct {
	agent.Ask   `json:"ask"`
	Consequence Consequence `json:"consequence"`
}

// Ask is an Asked that has no answer yet, and the task that it belongs to.
type Ask struct {
	Asked
	Owner Key
}

// Answered is the person's answer to an ask.
type Answered struct {
	ID      string `json:"id"`
	Allowed bool   `json:"allowed"`
	Always  bool   `json:"always"`
	// Reason goes with a refusal, and Answers with questions.
	Reason  string   `json:"reason"`
	Answers []string `json:"answers"`
}

func (Asked) Kind() string    { return "asked" }
func (Answered) Kind() string { return "answered" }

// Ask returns an open ask.
func (j *Job) Ask(id string) (Ask, bool) {
	at := slices.IndexFunc(j.Asks, func(ask Ask) bool { return ask.ID == id })
	if at < 0 {
		return Ask{}, false
	}
	return j.Asks[at], true
}

func (t *Tracker) asked(e Asked) {
	if t.recorded {
		// A recording holds no answers, so its asks could only look as if they still waited.
		return
	}
	t.reopen()
	t.job.Asks = append(t.job.Asks, Ask{Asked: e, Owner: t.began(e.Call.ID)})
	if open, ok := t.calls[e.Call.ID]; ok {
		t.setState(open.entry, Asking)
	}
}

func (t *Tracker) closeAsk(id string) (Ask, bool) {
	ask, ok := t.job.Ask(id)
	if open, known := t.calls[ask.Call.ID]; ok && known {
		t.setState(open.entry, Underway)
	}
	t.job.Asks = without(t.job.Asks, func(ask Ask) bool { return ask.ID == id })
	return ask, ok
}

func (t *Tracker) answered(e Answered) {
	ask, ok := t.closeAsk(e.ID)
	if !ok {
		return
	}
	t.job.Alive, t.job.Unattended = t.now, false
	if words := strings.TrimSpace(e.Reason + ask.Retell(e.Answers)); words != "" {
		t.addEntry(Entry{Kind: FromPerson, State: Succeeded, Text: words, Sent: &Sent{}})
	}
	if e.Allowed {
		t.job.Granted = slices.Concat(t.job.Granted, ask.Consequence.Grants)
		return
	}
	if open, ok := t.calls[ask.Call.ID]; ok {
		open.declined = true
	}
	if ask.Type() == agent.AskApproval {
		t.editReceipt(ask.Owner).Declined++
	}
}
