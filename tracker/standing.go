package tracker

import "tickmark/agent"

// Standing is how a task stands, all things considered. Every list and report goes by it.
type Standing int

// The standings.
const (
	TaskPending Standing = iota
	// TaskBlocked waits for another task.
	TaskBlocked
	// TaskBusy is being worked on right now.
	TaskBusy
	// TaskLeft was started and never ticked, and nobody is at work on it.
	TaskLeft
	TaskDone
	// TaskIdle was ticked with nothing seen to be done for it.
	TaskIdle
	TaskDropped
	TaskUndone
	// TaskPartlyUndone was ticked, and some of its changes have been taken back.
	TaskPartlyUndone
)

// Open reports whether a task that stands so has yet to be done.
func (s Standing) Open() bool { return s <= TaskLeft }

// Standing returns how one of the job's tasks stands.
func (j *Job) Standing(task *Task) Standing {
	switch {
	case task.Undone:
		return TaskUndone
	case task.Status == agent.Deleted:
		return TaskDropped
	case task.Status == agent.Completed && task.PartlyUndone:
		return TaskPartlyUndone
	case task.Status == agent.Completed && task.Calls == 0 && !task.Shared && !task.Any():
		return TaskIdle
	case task.Status == agent.Completed:
		return TaskDone
	case task.Status == agent.InProgress && j.Running() && task.Plan == j.Plan:
		return TaskBusy
	case task.Status == agent.InProgress:
		return TaskLeft
	case len(j.Waiting(task)) > 0:
		return TaskBlocked
	}
	return TaskPending
}
