// Package agent is the only code that knows Claude Code: how it is launched, what it prints and how
// it is answered. Everything that leaves the package is a typed Event.
//
// The JSON names of events are part of the history format, so they never change.
package agent

import "time"

// Event is something that Claude Code reported.
type Event interface {
	// Kind is the event's stable name.
	Kind() string
}

// Ready says that the process has started, who pays, and which models it offers.
type Ready struct {
	Version string  `json:"version"`
	Account Account `json:"account"`
	Models  []Model `json:"-"`
}

// Account says who pays, and holds nothing that identifies the person. At most one field is set. None
// is for a subscription whose plan Claude Code does not name. The JSON names are part of the history format.
type Account struct {
	// Subscription is the plan that pays, such as "pro" or "max".
	Subscription string `json:"subscription"`
	// APIKey means that use is billed to a key, even if there is a subscription too.
	APIKey bool `json:"apiKey"`
	// Provider is who bills in Anthropic's stead, such as "bedrock" or "vertex".
	Provider string `json:"provider"`
}

// Model is one entry of Claude Code's own list of models.
type Model struct {
	Value   string   `json:"value"`
	Name    string   `json:"name"`
	Efforts []string `json:"efforts"`
}

// OwnRules describes the permission rules in the person's own Claude Code settings.
type OwnRules struct {
	// Allow lists those that let a request through unasked.
	Allow []string `json:"allow"`
	// Guarded is set if any rule asks about or denies something.
	Guarded bool `json:"guarded"`
	// Unreadable names the mistakes for which Claude Code has left out a settings file.
	Unreadable string `json:"-"`
}

// Init opens a turn.
type Init struct {
	Conversation string `json:"conversation"`
	Folder       string `json:"folder"`
	NoTaskTools  bool   `json:"noTaskTools"`
	// Unconnected names the connectors that failed to start.
	Unconnected []string `json:"unconnected"`
}

// Heard says that Claude has taken a message of the person's.
type Heard struct {
	ID   string `json:"id"`
	Text string `json:"text"`
}

// Typing is the next piece of a reply that Said will deliver whole. Text is empty while Claude
// thinks or composes a call, which still shows that it is alive.
type Typing struct {
	Text string
}

// Said is a finished piece of Claude's reply.
type Said struct {
	Text string `json:"text"`
}

// Began says that a call is about to run, after everything that comes before it in its batch.
type Began struct {
	Call string `json:"call"`
}

// CallResult ends a call.
type CallResult struct {
	Call   string `json:"call"`
	Failed bool   `json:"failed"`
	// Exited is set when a command ran to its end, so that Failed is its own verdict.
	Exited bool `json:"exited"`
	// Created is set when a write made a new file.
	Created bool   `json:"created"`
	Output  string `json:"output"`
}

// WorkStarted announces a subagent, or a command that goes on after its call has returned.
type WorkStarted struct {
	ID          string `json:"id"`
	Call        string `json:"call"`
	Description string `json:"description"`
	Helper      bool   `json:"helper"`
}

// WorkEnded ends what WorkStarted announced.
type WorkEnded struct {
	ID string `json:"id"`
}

// Retry says that a request to the model failed and will be made again.
type Retry struct {
	Attempt int   `json:"attempt"`
	Of      int   `json:"of"`
	Fault   Fault `json:"fault"`
	// Wait is how many milliseconds it is until the next try.
	Wait int64 `json:"wait"`
}

// Usage reports how close a subscription is to its usage limit.
type Usage struct {
	Near    bool      `json:"near"`
	Reached bool      `json:"reached"`
	Resets  time.Time `json:"resets"`
}

// Cost is Claude Code's own running total for the conversation.
type Cost struct {
	USD float64 `json:"usd"`
}

// InputDeclined says that a connector asked for input of a kind that no form can take, and was told no.
type InputDeclined struct {
	Server  string `json:"server"`
	Message string `json:"message"`
}

// Exited is the last event of a process.
type Exited struct {
	Code      int    `json:"code"`
	LastWords string `json:"lastWords"`
}

func (Ready) Kind() string         { return "ready" }
func (OwnRules) Kind() string      { return "ownRules" }
func (Init) Kind() string          { return "init" }
func (Heard) Kind() string         { return "heard" }
func (Typing) Kind() string        { return "typing" }
func (Said) Kind() string          { return "said" }
func (Began) Kind() string         { return "began" }
func (CallResult) Kind() string    { return "callResult" }
func (WorkStarted) Kind() string   { return "workStarted" }
func (WorkEnded) Kind() string     { return "workEnded" }
func (Retry) Kind() string         { return "retry" }
func (Usage) Kind() string         { return "usage" }
func (Cost) Kind() string          { return "cost" }
func (InputDeclined) Kind() string { return "inputDeclined" }
func (Exited) Kind() string        { return "exited" }
