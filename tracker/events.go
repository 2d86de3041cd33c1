package tracker

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker/paths"
)

// Record is an event and the time at which it happened. A job is the sum of its records.
//
// Beside the events of package agent there are those below, for what the person and Tickmark do.
// Their JSON names are part of the history format, so they never change.
type Record struct {
	At    time.Time
	Event agent.Event
}

// Placed puts the job in its folders: when it starts, and again if one is added or renamed.
type Placed paths.Folders

// Mode is how readily Claude may change things. No mode skips all checks.
type Mode string

// The modes. The zero value is the default.
const (
	AskWhenIrreversible Mode = ""
	AskAlways           Mode = "askAlways"
	PlanFirst           Mode = "planFirst"
)

// Limits bound each request, from its message to its ending. Zero is no limit.
type Limits struct {
	USD     float64 `json:"usd"`
	Seconds int     `json:"seconds"`
	Turns   int     `json:"turns"`
}

// Options are the person's choices for a job. As an event, they replace the earlier ones.
type Options struct {
	Mode   Mode   `json:"mode"`
	Model  string `json:"model"`
	Effort string `json:"effort"`
	Limits Limits `json:"limits"`
	// Off names the connectors that the job is not to use.
	Off []string `json:"off"`
}

// Sent is a message of the person's, which may be a request to skip or add a task.
type Sent struct {
	ID          string   `json:"id"`
	Text        string   `json:"text"`
	Attachments []string `json:"attachments"`
	Skip        Key      `json:"skip"`
	Add         string   `json:"add"`
	// Unattended is set if Tickmark sent it at a set time.
	Unattended bool `json:"unattended"`
}

// Repeated says that the job is a run of a saved one.
type Repeated struct {
	Saved string `json:"saved"`
	// Programs is the person's leave to run programs with no fence, as given for a schedule.
	Programs bool `json:"programs"`
}

// Hold is why a running job is not at work.
type Hold string

// The holds.
const (
	NotHeld Hold = ""
	// HeldInQueue waits for another job in the same folder.
	HeldInQueue Hold = "queue"
	// HeldForCopy waits for the folder's first checkpoint.
	HeldForCopy Hold = "copy"
	HeldByPause Hold = "pause"
	// HeldForPython waits for its download.
	HeldForPython Hold = "python"
)

// Held changes the hold.
type Held struct {
	Hold Hold `json:"hold"`
}

// PauseSet asks for a pause after the tasks in progress, or takes that back.
type PauseSet struct {
	On bool `json:"on"`
}

// Halted says that Tickmark is ending the work, and why. It outranks Claude Code's own account.
type Halted struct {
	Cause  Cause       `json:"cause"`
	Fault  agent.Fault `json:"fault"`
	Detail string      `json:"detail"`
}

// Settled ends a request, once its last receipt is stored.
type Settled struct{}

func (Placed) Kind() string   { return "placed" }
func (Repeated) Kind() string { return "repeated" }
func (Options) Kind() string  { return "options" }
func (Sent) Kind() string     { return "sent" }
func (Held) Kind() string     { return "held" }
func (PauseSet) Kind() string { return "pauseSet" }
func (Halted) Kind() string   { return "halted" }
func (Settled) Kind() string  { return "settled" }
