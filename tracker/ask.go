package tracker

import (
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker/command"
)

// Asked is a request that waits for the person, with what Tickmark found that it would do.
type Asked struct {
	agent.Ask   `json:"ask"`
	Consequence Consequence `json:"consequence"`
}

// Ask is an open request, and the task that it belongs to.
type Ask struct {
	Asked
	Owner Key
}

// Consequence is what a request would do. It comes from the request itself, never from Claude's
// description of it.
type Consequence struct {
	Acts []Act `json:"acts"`
	Risk Risk  `json:"risk"`
	// AtRisk names the files that Risk is about, if it is about some.
	AtRisk []string `json:"atRisk"`
	// Always is the rule that "Always in this folder" would store, if that is on offer.
	Always *Rule `json:"always"`
}

// Act is one kind of thing that a request does.
type Act struct {
	Kind command.Kind `json:"kind"`
	// Names are files (relative, if inside the folder), sites, packages or programs.
	Names   []string `json:"names"`
	Outside bool     `json:"outside"`
	// Unknown is set if it also touches files that cannot be told from the request.
	Unknown bool `json:"unknown"`
}

// Risk says why a request could not be undone.
type Risk string

// The risks, from the least to the gravest.
const (
	// Undoable is a request whose every change a checkpoint covers.
	Undoable Risk = ""
	// RiskBeyond is a program or a connection, which may also act outside the folder.
	RiskBeyond Risk = "beyond"
	// RiskOutside changes a named file outside the folder.
	RiskOutside Risk = "outside"
	// RiskNotSaved could touch a file that the checkpoint left out.
	RiskNotSaved Risk = "notSaved"
	// RiskHistory deletes or discards git history.
	RiskHistory Risk = "history"
	// RiskNoCheckpoint changes a folder that could not be saved.
	RiskNoCheckpoint Risk = "noCheckpoint"
)

// RuleKind is what a Rule covers.
type RuleKind string

// The kinds of rule.
const (
	RuleCommand   RuleKind = "command"
	RuleSite      RuleKind = "site"
	RuleWebSearch RuleKind = "webSearch"
	RuleTool      RuleKind = "tool"
	RuleRead      RuleKind = "read"
	RuleWrite     RuleKind = "write"
)

// Rule lets one exact request through unasked, in one folder.
type Rule struct {
	Kind  RuleKind `json:"kind"`
	Value string   `json:"value"`
	// Scripts names the files that a command runs.
	Scripts []string `json:"scripts"`
	// Digest covers those files and where the command runs. The rule lapses when it changes.
	Digest string `json:"digest"`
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
	t.job.Alive = t.now
	if words := strings.TrimSpace(e.Reason + strings.Join(e.Answers, "\n")); words != "" {
		t.addEntry(Entry{Kind: FromPerson, State: Succeeded, Text: words, Sent: &Sent{}})
	}
	if e.Allowed {
		return
	}
	if open, ok := t.calls[ask.Call.ID]; ok {
		open.declined = true
	}
	if ask.Call.Tool != agent.ToolQuestion && ask.Call.Tool != agent.ToolPlan {
		t.editReceipt(ask.Owner).Declined++
	}
}
