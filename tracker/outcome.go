package tracker

import (
	"maps"
	"slices"

	"tickmark/agent"
)

// Outcome is how a job stands.
type Outcome string

// The outcomes.
const (
	// Running also covers being queued, paused or asked, and lasts until the last receipt is stored.
	Running Outcome = "running"
	Done    Outcome = "done"
	// Unfinished ended cleanly with tasks open.
	Unfinished Outcome = "unfinished"
	Stopped    Outcome = "stopped"
	Limit      Outcome = "limit"
	Failed     Outcome = "failed"
	Undone     Outcome = "undone"
	// Unknown is a file that records no ending.
	Unknown Outcome = "unknown"
)

// Cause is what ended a request.
type Cause string

// The causes. The zero value is an ending that nothing records.
const (
	ByFinishing Cause = "finished"
	ByStop      Cause = "stop"
	// ByClosing is Tickmark having quit, crashed or been killed.
	ByClosing Cause = "closed"
	// ByNoAnswer is an unattended job giving up its folder, as nobody came to answer it.
	ByNoAnswer   Cause = "noAnswer"
	ByTurnLimit  Cause = "turnLimit"
	ByMoneyLimit Cause = "moneyLimit"
	ByTimeLimit  Cause = "timeLimit"
	// ByFault is a failure that Claude Code reported, and ByCrash its exit without one.
	ByFault         Cause = "fault"
	ByCrash         Cause = "crash"
	ByMissingClaude Cause = "missingClaude"
	ByMissingFolder Cause = "missingFolder"
	// ByStorage is the history having become unwritable.
	ByStorage Cause = "storage"
)

// Ending says why the job last ended.
type Ending struct {
	Cause  Cause
	Fault  agent.Fault
	Detail string
}

// turn is the state of the present request.
type turn struct {
	open, halted bool
	ending       Ending
	// summary is what Claude closed with before it was reminded of its list, until it does more than tend that.
	summary string
	// heard is the entry of the last message that Claude Code took, and untold what that was to tell of.
	heard, untold int
	// said is the entry that Closing starts with, and unfiled holds those of Claude's that are in no receipt yet.
	said    int
	unfiled []int
}

// Quiet reports whether a running job has nothing left under way, and so may be settled. The work of
// some calls may be left to go on.
func (t *Tracker) Quiet(spared ...string) bool {
	return t.job.Running() && t.turn.ending.Cause != "" && !t.turn.open && len(t.waiting)+len(t.job.Asks) == 0 &&
		!slices.ContainsFunc(t.job.Work, func(work Work) bool { return !slices.Contains(spared, work.Call) })
}

func (t *Tracker) reopen() {
	if !t.job.Running() {
		t.turn.halted, t.beforeRestore = false, ""
		t.job.Outcome, t.job.Ending, t.job.Wants = Running, Ending{}, Wants{}
	}
	if t.job.Clock.since.IsZero() {
		t.job.Clock.run(true, t.now)
	}
	t.job.Alive = t.now
}

func (t *Tracker) openTurn() {
	t.reopen()
	if !t.turn.open && !t.turn.halted {
		t.turn.ending, t.turn.summary, t.job.Closing, t.job.Replied = Ending{}, "", "", false
	}
	t.turn.open = true
}

func (t *Tracker) init(e agent.Init) {
	t.openTurn()
	if t.job.Conversation != e.Conversation {
		t.job.Conversation, t.cost.restarted = e.Conversation, true
		if !t.recorded {
			t.cost.last = 0 // Only a fork carries its total over, and Tickmark makes none.
		}
		// Open tasks stay on the list until Claude has planned others.
		if t.job.PlanLost = !t.recorded && t.job.Counts.Open() > t.job.Counts.Undone; !t.job.PlanLost {
			t.startPlan()
		}
	}
	if t.job.Folder == "" {
		t.job.Folder = e.Folder
	}
	t.job.NoTaskTools, t.job.Unconnected = e.NoTaskTools, e.Unconnected
}

func (t *Tracker) ended(e agent.Ended) {
	// A process that fails before it has loaded the conversation knows no total.
	if e.USD > 0 || e.Reason == agent.Finished {
		t.spent(e.USD, true)
	}
	t.dropTyping()
	t.postAnswer()
	t.turn.open, t.job.Replied, t.job.Retry = false, true, agent.Retry{}
	if !t.turn.halted {
		t.turn.ending = EndingOf(e)
	}
	if e.Fault == agent.FaultBlocked {
		t.setState(t.turn.heard, CutShort)
		t.job.Untold = t.turn.untold
	}
}

// EndingOf returns the ending that Claude Code's own account of a turn amounts to.
func EndingOf(e agent.Ended) Ending {
	causes := map[agent.Reason]Cause{
		agent.Finished: ByFinishing, agent.Interrupted: ByStop, agent.Failed: ByFault,
		agent.TurnLimit: ByTurnLimit, agent.MoneyLimit: ByMoneyLimit,
	}
	return Ending{Cause: causes[e.Reason], Fault: e.Fault, Detail: e.Detail}
}

func (t *Tracker) halted(e Halted) {
	if t.job.Running() && !t.turn.halted {
		t.turn.halted, t.turn.ending = true, Ending(e)
		t.job.Stopping, t.job.Asks = true, nil
	}
}

// exited ends all that was under way. That is a crash, unless an ending explains it.
func (t *Tracker) exited(e agent.Exited) {
	if !t.job.Running() {
		return
	}
	explained := t.turn.ending.Cause != "" && t.turn.ending.Cause != ByFinishing
	if !explained && !t.Quiet() {
		t.turn.ending = Ending{Cause: ByCrash, Detail: e.LastWords}
	}
	t.cutShort()
}

// cutShort leaves nothing looking busy.
func (t *Tracker) cutShort() {
	inOrder := func(a, b *openCall) int { return a.entry - b.entry }
	for _, open := range slices.SortedFunc(maps.Values(t.calls), inOrder) {
		if open.owner == 0 && t.recorded {
			t.began(open.call.ID)
		}
		t.setState(open.entry, CutShort)
	}
	for _, entry := range t.waiting {
		t.setState(entry, CutShort)
	}
	clear(t.calls)
	clear(t.waiting)
	t.dropTyping()
	t.turn.open, t.job.Asks, t.job.Work, t.job.Retry = false, nil, nil, agent.Retry{}
}

func (t *Tracker) settle() {
	if !t.job.Running() {
		return
	}
	if t.recorded && len(t.job.Work) > 0 && t.turn.ending.Cause == ByFinishing {
		t.turn.ending = Ending{}
	}
	t.cutShort()
	t.job.Clock.run(false, t.now)
	t.job.Hold, t.job.PauseAsked, t.job.Stopping = NotHeld, false, false
	t.job.Ending = t.turn.ending
	if t.job.refusals++; t.job.Ending.Fault != agent.FaultRefused {
		t.job.refusals = 0
	}
	t.job.Outcome, t.job.Wants = t.outcome(), wantsAfter(&t.job)
	t.postAnswer()
	t.post(Post{Kind: Ended, Outcome: t.job.Outcome})
}

func (t *Tracker) outcome() Outcome {
	switch ending := t.job.Ending; ending.Cause {
	case "":
		return Unknown
	case ByFinishing:
		if t.job.Counts.Open() > 0 {
			return Unfinished
		}
		return Done
	case ByStop, ByClosing, ByNoAnswer:
		return Stopped
	case ByTurnLimit, ByMoneyLimit, ByTimeLimit:
		return Limit
	default:
		if ending.Fault == agent.FaultUsageLimit {
			return Limit
		}
		return Failed
	}
}

// Stuck reports whether the job can only go on in a new conversation.
func (j *Job) Stuck() bool {
	fault := j.Ending.Fault
	return fault == agent.FaultForgotten || fault == agent.FaultTooLong || fault == agent.FaultRefused && j.refusals > 1
}

// Abandon ends a job whose Tickmark is gone, as of its last event, and returns the records of that.
func (t *Tracker) Abandon() []Record {
	ending := []Record{{At: t.job.Updated, Event: Halted{Cause: ByClosing}}, {At: t.job.Updated, Event: Settled{}}}
	for _, record := range ending {
		t.Apply(record)
	}
	return ending
}
