// Package tracker turns a job's events into its state. It has no I/O and no clock, so a live job, a
// stored one, the sample and a report all come out of the same code.
//
// It believes only what Claude Code has confirmed. It does not promise that a task which Claude
// ticked was done well.
package tracker

import (
	"cmp"
	"strings"
	"time"

	"tickmark/agent"
)

// Tracker holds the state of one job. It belongs to one goroutine, which shares it through View.
type Tracker struct {
	job Job
	now time.Time
	// brief drops the conversation, so that memory does not grow with it.
	brief bool
	// recorded is set for events from a file, which come with no checkpoints.
	recorded bool

	// views counts calls of View. What was made before the last one may be in use, and is copied
	// before it is changed.
	views int
	// rowsViewed is how far into the job's Rows a view may look. Adding one needs no copy.
	rowsViewed int

	// lastStored is the time of the last event that a history would keep.
	lastStored time.Time
	// beforeRestore is the outcome that reversing the last restore returns to.
	beforeRestore Outcome

	// elsewhere holds what is listed in an Elsewhere, and examinedAt where a file is in its receipt's Examined.
	elsewhere  map[ownedPath]bool
	examinedAt map[ownedPath]int
	// faulty holds the paths that are among the job's faults.
	faulty map[string]bool
	// timing is set while the clocks of the tasks in progress run.
	timing bool

	plan    plan
	turn    turn
	cost    cost
	typing  strings.Builder
	calls   map[string]*openCall
	waiting map[string]int // messages that Claude has not taken, to their entries
}

// New returns the tracker of a job that has no events yet.
func New() *Tracker {
	return &Tracker{
		job:        Job{Outcome: Running},
		plan:       newPlan(0),
		turn:       turn{heard: -1},
		calls:      map[string]*openCall{},
		waiting:    map[string]int{},
		faulty:     map[string]bool{},
		elsewhere:  map[ownedPath]bool{},
		examinedAt: map[ownedPath]int{},
	}
}

// NewForRecording returns a tracker for the events of a file. A brief one keeps no conversation.
func NewForRecording(brief bool) *Tracker {
	t := New()
	t.recorded, t.brief = true, brief
	return t
}

// View returns the job as it is now.
func (t *Tracker) View() *Job {
	t.views++
	t.rowsViewed = len(t.job.Rows)
	view := t.job
	return &view
}

// Peek returns the present state without a copy. It is valid until the next Apply, and only on the
// tracker's own goroutine.
func (t *Tracker) Peek() *Job { return &t.job }

// Apply takes in the next event.
func (t *Tracker) Apply(record Record) {
	if _, passing := record.Event.(agent.Typing); !passing {
		t.followClock(record.At)
	}
	t.now, t.job.Updated = record.At, record.At
	defer t.timeTasks()
	if t.job.Started.IsZero() {
		t.job.Started = record.At
	}
	if !t.applyClaude(record.Event) {
		t.applyOwn(record.Event)
		return
	}
	t.job.Alive = record.At
	if !t.job.Running() {
		t.cutShort() // A straggler from a process that is being ended.
	}
}

// applyClaude takes in the events that show Claude at work.
func (t *Tracker) applyClaude(event agent.Event) bool {
	if t.job.PlanLost && showsTask(event) {
		t.startPlan()
	}
	switch e := event.(type) {
	case agent.Init:
		t.init(e)
	case agent.Heard:
		t.heard(e)
	case agent.Typing:
		t.typing.WriteString(e.Text)
		t.job.Typing, t.job.Retry = t.typing.String(), agent.Retry{}
	case agent.Said:
		t.said(e)
	case agent.Call:
		t.called(e)
	case agent.Began:
		t.began(e.Call)
	case agent.CallResult:
		t.returned(e)
	case agent.TaskCreated:
		t.created(e)
	case agent.TaskUpdated:
		t.updated(e)
	case agent.TasksRead:
		t.read(e)
	case agent.TodosWritten:
		t.todosWritten(e)
	case agent.WorkStarted:
		t.workStarted(e)
	case agent.WorkEnded:
		t.job.Work = without(t.job.Work, func(w Work) bool { return w.ID == e.ID })
	case agent.Retry:
		t.job.Retry = e
		t.dropTyping()
	case agent.Ask:
		t.asked(Asked{Ask: e})
	case agent.Withdrawn:
		t.closeAsk(e.ID)
	case agent.InputDeclined:
		t.addEntry(Entry{Kind: InputDeclined, State: Declined, Text: e.Server + ": " + e.Message})
	case agent.Ended:
		t.ended(e)
	default:
		return false
	}
	return true
}

func (t *Tracker) applyOwn(event agent.Event) {
	switch e := event.(type) {
	case agent.Ready:
		t.job.Account, t.cost.restarted = e.Account, true
	case agent.OwnRules:
		t.job.Rules = e
	case agent.Fencing:
		t.job.Fencing = e
	case agent.Usage:
		t.job.Usage = e
	case agent.Cost:
		t.spent(e.USD, false)
	case agent.Exited:
		t.exited(e)
	case Placed:
		if t.job.MovedFrom = cmp.Or(t.job.MovedFrom, t.job.Folder); t.job.MovedFrom == e.Folder {
			t.job.MovedFrom = ""
		}
		t.job.Folder, t.job.More = e.Folder, e.More
	case Options:
		t.job.Options = e
	case Repeated:
		if t.job.Saved = e.Saved; e.Programs {
			t.job.Granted = append(t.job.Granted, Rule{Kind: RulePrograms})
		}
	case CarryOnSet:
		t.job.Wants.CarriesOn = e.On && t.job.Wants.Resets != 0
	case Dismissed:
		t.job.Wants = Wants{}
	case Sent:
		t.sent(e)
	case Asked:
		t.asked(e)
	case Answered:
		t.answered(e)
	case Held:
		t.job.Hold, t.job.Alive = e.Hold, t.now
	case PauseSet:
		t.job.PauseAsked = e.On
	case Changed:
		t.changed(e)
	case Reached:
		t.reached(e)
	case Examined:
		t.examined(e)
	case Checked:
		t.checked(e)
	case Reminded:
		t.turn.summary = t.job.Closing
	case Protection:
		t.job.Protection = e
	case Freed:
		t.job.FreedSteps = t.job.Steps
	case GoingBack:
		t.job.Restoring, t.job.Wants = &e, Wants{}
	case WentBack:
		t.wentBack(e)
	case Halted:
		t.halted(e)
	case Settled:
		t.settle()
	}
}
