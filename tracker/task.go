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
	// Shared is set if work was done while this task and another were both in progress.
	Shared bool
	Clock  Stopwatch
	Receipt

	batch string
	order int
	// unborn is set on a task that a change was confirmed for before its creation was.
	unborn bool
	view   int
}

// Done reports whether the task is ticked, and its work still stands.
func (t *Task) Done() bool { return t.Status == agent.Completed && !t.Undone }

// TaskChange is a line of the timed log. From is empty for a new task.
type TaskChange struct {
	At       time.Time
	Task     Key
	From, To agent.Status
}

// edit returns a task that may be changed.
func (t *Tracker) edit(key Key) *Task {
	t.tasksChanged = true
	task := t.job.Task(key)
	if task.view != t.views {
		unshare(&t.job.tasks, &t.tasksShared)
		task = new(*task)
		task.view = t.views
		t.job.tasks[key-1] = task
	}
	return task
}

// addTask puts a new task at the end of the current plan.
func (t *Tracker) addTask(state agent.TaskState) *Task {
	task := &Task{
		Key: Key(len(t.job.tasks) + 1), Plan: t.job.Plan, ID: state.ID, Status: agent.Pending, view: t.views,
		Subject: state.Subject, Description: state.Description, ActiveForm: state.ActiveForm, Owner: state.Owner,
	}
	t.job.tasks, t.job.Rows = append(t.job.tasks, task), append(t.job.Rows, task.Key)
	t.job.Log = append(t.job.Log, TaskChange{At: t.now, Task: task.Key, To: agent.Pending})
	t.plan.byID[task.ID], t.tasksChanged = task.Key, true
	t.confirmAdded(task)
	return task
}

func (t *Tracker) setStatus(key Key, status agent.Status) {
	known := []agent.Status{agent.Pending, agent.InProgress, agent.Completed, agent.Deleted}
	if from := t.job.Task(key).Status; status == from || from == agent.Deleted || !slices.Contains(known, status) {
		return
	}
	t.cost.boundary(t.owner())
	task := t.edit(key)
	t.job.Log = append(t.job.Log, TaskChange{At: t.now, Task: key, From: task.Status, To: status})
	task.WasDone = status == agent.Deleted && task.Done()
	task.Status, task.Undone = status, false
	task.Clock.run(status == agent.InProgress, t.now)
	t.job.Active = without(t.job.Active, func(active Key) bool { return active == key })
	switch status {
	case agent.InProgress:
		t.job.Active = append(t.job.Active, key)
		t.begin(&task.Receipt)
	case agent.Completed:
		t.begin(&task.Receipt)
		t.confirmSkipped(key)
	case agent.Deleted:
		t.unblock(key)
		t.confirmSkipped(key)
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

func (t *Tracker) count() {
	if !t.tasksChanged {
		return
	}
	job := &t.job
	t.tasksChanged, job.Counts, job.timed, job.timedTotal = false, Counts{}, 0, 0
	for _, task := range job.tasks[t.plan.first:] {
		if task.Status == agent.Deleted {
			job.Counts.Dropped++
			continue
		}
		job.Counts.Total++
		if task.Done() {
			job.Counts.Done++
			if task.Clock.total > 0 {
				job.timed++
				job.timedTotal += task.Clock.total
			}
		}
	}
}
