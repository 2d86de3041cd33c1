package tracker

import (
	"slices"
	"time"

	"tickmark/agent"
)

// Key identifies a task for the life of its job. Claude Code's ids do not: they restart with a plan.
type Key int

// Work that belongs to no single task is filed under these.
const (
	NoTask       Key = -1
	SeveralTasks Key = -2
)

// Task is one item of Claude's plan.
type Task struct {
	Key  Key
	Plan int
	// ID is Claude Code's id, or the position in a TodoWrite list.
	ID                                      string
	Subject, Description, ActiveForm, Owner string
	Status                                  agent.Status
	// BlockedBy keeps finished blockers and drops removed ones.
	BlockedBy []Key
	// WasDone is set on a task that Claude ticked and then dropped.
	WasDone bool
	// Undone is set from going back until Claude takes the task up again.
	Undone bool
	// PartlyUndone is set while some of its changes have been taken back and others stand.
	PartlyUndone bool
	// Outdated is set while it stands on earlier work that has been undone.
	Outdated bool
	// Shelved is set on an undone task once Claude has planned others. It is neither counted nor active.
	Shelved bool
	// Shared is set if work was done while this task and another were both in progress.
	Shared bool
	Clock  Stopwatch
	Receipt

	batch string
	order int
	// placeholder is set from an update that overtook the task's creation until that is confirmed.
	placeholder bool
	// firstTry is the receipt of work that was undone and then taken up again.
	firstTry *Receipt
	view     int
}

// Done reports whether the task is ticked, and its work still stands.
func (t *Task) Done() bool { return t.Status == agent.Completed && !t.Undone && !t.PartlyUndone }

// TaskChange is a line of the timed log. From is empty for a new task.
type TaskChange struct {
	At       time.Time
	Task     Key
	From, To agent.Status
}

// edit returns a task that may be changed.
func (t *Tracker) edit(key Key) *Task {
	task := t.job.Task(key)
	if task.view != t.views {
		task = new(*task)
		task.view = t.views
		t.job.tasks.put(int(key)-1, task, t.views)
	}
	return task
}

// addTask puts a new task at the end of the current plan.
func (t *Tracker) addTask(state agent.TaskState) *Task {
	t.shelveUndone()
	task := &Task{
		Key: Key(t.job.tasks.Len() + 1), Plan: t.job.Plan, ID: state.ID, Status: agent.Pending, view: t.views,
		Subject: state.Subject, Description: state.Description, ActiveForm: state.ActiveForm, Owner: state.Owner,
	}
	task.section, t.job.listSection = t.job.Sections, t.job.Sections
	t.job.tasks.put(int(task.Key)-1, task, t.views)
	t.job.Rows = append(t.job.Rows, task.Key)
	t.job.Log = append(t.job.Log, TaskChange{At: t.now, Task: task.Key, To: agent.Pending})
	t.plan.byID[task.ID] = task.Key
	t.count(task, 1)
	t.confirmAdded(task)
	return task
}

func (t *Tracker) setStatus(key Key, status agent.Status) {
	known := []agent.Status{agent.Pending, agent.InProgress, agent.Completed, agent.Deleted}
	from := t.job.Task(key).Status
	if status == from || from == agent.Deleted || !slices.Contains(known, status) {
		return
	}
	t.cost.boundary(t.owner())
	task := t.edit(key)
	t.job.Log = append(t.job.Log, TaskChange{At: t.now, Task: key, From: from, To: status})
	t.count(task, -1)
	task.WasDone = status == agent.Deleted && task.Done()
	if task.Status = status; status != agent.Deleted {
		task.retake()
	}
	// A finished task that is cleared off the list stays with the request that it was done for.
	if t.job.listSection = t.job.Sections; !task.WasDone {
		task.section = t.job.Sections
	}
	task.Clock.run(status == agent.InProgress && t.timing, t.now)
	t.count(task, 1)
	if from == agent.InProgress {
		t.deactivate(key)
	}
	switch status {
	case agent.InProgress:
		t.job.Active, task.Outdated = append(t.job.Active, key), false
		t.begin(&task.Receipt)
		t.fileSaid(key)
	case agent.Completed:
		t.begin(&task.Receipt)
		t.fileSaid(key)
		t.confirmSkipped(key)
		t.job.tickedIdle = t.job.tickedIdle || task.Calls == 0 && t.job.loose.Calls > 0
	case agent.Deleted:
		t.unblock(key)
		t.confirmSkipped(key)
	}
}

// deactivate takes a task off the list of those in progress, which views may hold.
func (t *Tracker) deactivate(key Key) {
	at := slices.Index(t.job.Active, key)
	if at < 0 {
		return
	}
	if at < t.plan.marked {
		t.plan.marked--
	}
	if at == 0 {
		t.job.Active = t.job.Active[1:]
	} else {
		t.job.Active = slices.Concat(t.job.Active[:at], t.job.Active[at+1:])
	}
}

// owner returns the key that work is filed under now.
func (t *Tracker) owner() Key {
	switch len(t.job.Active) {
	case 0:
		return NoTask
	case 1:
		return t.job.Active[0]
	}
	return SeveralTasks
}

// count adds a task to the job's sums or, with a weight of -1, takes it out before it changes.
func (t *Tracker) count(task *Task, weight int) {
	job := &t.job
	switch {
	case task.Plan != job.Plan, task.Shelved:
	case task.Status == agent.Deleted:
		job.Counts.Dropped += weight
	default:
		job.Counts.Total += weight
		switch {
		case task.Undone:
			job.Counts.Undone += weight
		case task.PartlyUndone && task.Status == agent.Completed:
			job.Counts.PartlyUndone += weight
		case task.Done():
			job.Counts.Done += weight
			if task.Clock.total > 0 {
				job.timed += weight
				job.timedTotal += time.Duration(weight) * task.Clock.total
			}
		}
	}
}
