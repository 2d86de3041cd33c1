package tracker

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker/paths"
)

// Job is a job at one moment. Neither it nor anything that it points to ever changes, so it can be
// read from any goroutine.
type Job struct {
	Folder string
	More   []paths.Extra
	// MovedFrom is where Claude last knew the folder to be, if it has been elsewhere since.
	MovedFrom string
	Request   string
	Options   Options
	// Saved is the id of the saved job that it is a run of. Unattended is set from a message that was sent at a set
	// time until the person says or answers something.
	Saved      string
	Unattended bool
	// Conversation is Claude Code's id for it, for resuming.
	Conversation string
	Account      agent.Account
	Rules        agent.OwnRules
	Fencing      agent.Fencing
	NoTaskTools  bool
	// Unconnected names the connectors that did not start.
	Unconnected []string
	// Granted holds what the person has allowed for the rest of the job.
	Granted []Rule

	Outcome Outcome
	Ending  Ending
	Wants   Wants
	Hold    Hold
	// PauseAsked is set from the request for a pause until the person continues.
	PauseAsked bool
	// Stopping is set while a halted job winds down.
	Stopping bool
	// Replied is set when Claude has finished its turn, though background work may go on.
	Replied bool
	Retry   agent.Retry
	Usage   agent.Usage
	USD     float64

	Started time.Time
	// Updated is the time of the last event, and Alive that of the last sign of work.
	Updated, Alive time.Time
	Clock          Stopwatch

	// Rows lists the tasks of every plan, in the order in which they are shown.
	Rows []Key
	// Plan numbers the current plan.
	Plan int
	// PlanLost is set while it is from an earlier conversation, so that Claude can no longer tick it.
	PlanLost bool
	// Active lists the tasks of the current plan that Claude has marked as in progress.
	Active []Key
	Counts Counts
	Log    []TaskChange
	Wishes []Wish
	// Requests lists the messages that set Claude to work. The first is number 1.
	Requests []Request

	Entries List[*Entry]
	// Typing is the reply that Claude is writing, and Closing the last one of this turn.
	Typing, Closing string
	// Thread is cut into so many Sections by its openings. Unposted is set until Closing is in it.
	Thread   []Post
	Sections int
	Unposted bool
	Asks     []Ask
	Work     []Work

	// All holds every change of the job's, and Foreign what changed in the folder by other hands.
	All, Foreign Changes
	Protection   Protection
	// Steps is the number of the last step of changes. The first FreedSteps cannot be gone back to.
	Steps, FreedSteps int
	// Restoring is set while a restore is under way, or was interrupted.
	Restoring *GoingBack
	Restores  []Restore
	// Untold counts the last Restores that Claude has not been told of.
	Untold int

	tasks List[*Task]
	// loose and shared are the receipts for the keys NoTask and SeveralTasks.
	loose, shared Receipt
	// faults holds each examination of a file from the first that found something in it.
	faults []Examined
	// listSection is the last section in which Claude changed its list.
	listSection int
	// refusals counts the requests in a row that the service called invalid.
	refusals int
	// tickedIdle is set once a task has been ticked with no call of its own, after calls outside any task.
	tickedIdle bool
	// timed counts the finished tasks whose duration is known, and timedTotal adds those up.
	timed      int
	timedTotal time.Duration
}

// Counts sums up the current plan. Dropped and shelved tasks are not part of Total.
type Counts struct {
	Done, Total, Dropped int
	// Undone tasks are open again. PartlyUndone ones are neither done nor open.
	Undone, PartlyUndone int
}

// Open counts the tasks that remain.
func (c Counts) Open() int { return c.Total - c.Done - c.PartlyUndone }

// Folders returns where the job works.
func (j *Job) Folders() paths.Folders { return paths.Folders{Folder: j.Folder, More: j.More} }

// Running reports whether the job has yet to end.
func (j *Job) Running() bool { return j.Outcome == Running }

// AtWork reports whether a running job is waiting for neither the person nor its folder.
func (j *Job) AtWork() bool { return j.Running() && len(j.Asks) == 0 && j.Hold == NotHeld }

// Task returns the task with a key from this job, or nil for a key that is not a task's.
func (j *Job) Task(key Key) *Task {
	if key < 1 || int(key) > j.tasks.Len() {
		return nil
	}
	return j.tasks.At(int(key) - 1)
}

// Tasks returns the current plan, without dropped tasks.
func (j *Job) Tasks() []*Task {
	var tasks []*Task
	for _, key := range j.Rows {
		if task := j.Task(key); task.Plan == j.Plan && task.Status != agent.Deleted {
			tasks = append(tasks, task)
		}
	}
	return tasks
}

// Receipt returns what happened during a task, or under NoTask or SeveralTasks.
func (j *Job) Receipt(key Key) *Receipt {
	if task := j.Task(key); task != nil {
		return &task.Receipt
	}
	if key == SeveralTasks {
		return &j.shared
	}
	return &j.loose
}

// Waiting returns the unfinished tasks that block a task.
func (j *Job) Waiting(task *Task) []*Task {
	var blockers []*Task
	for _, key := range task.BlockedBy {
		if blocker := j.Task(key); blocker.Status != agent.Completed {
			blockers = append(blockers, blocker)
		}
	}
	return blockers
}
