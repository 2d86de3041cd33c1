package tracker

import (
	"cmp"
	"slices"

	"tickmark/agent"
)

// Reach is how much a restore takes back.
type Reach string

// The reaches.
const (
	SomeFiles Reach = "files"
	// OneTask keeps the later tasks, and BeforeTask takes them back too. Likewise for requests.
	OneTask       Reach = "oneTask"
	BeforeTask    Reach = "task"
	OneRequest    Reach = "oneRequest"
	BeforeRequest Reach = "request"
	WholeJob      Reach = "job"
	// Reversal takes back the restore before it.
	Reversal Reach = "reversal"
)

// Target says what to take back.
type Target struct {
	Reach Reach
	// Task is the task to undo or, for some files, the one whose receipt lists them. Request is likewise.
	// With neither, it is the whole job.
	Task    Key
	Request int
	Paths   []string
}

// Covers reports whether a target takes in a batch that is not before its first step.
func (t Target) Covers(batch Batch) bool {
	switch {
	case t.Reach == OneRequest, t.Reach == SomeFiles && t.Request != 0:
		return batch.Request == t.Request
	case t.Task != 0 && t.Reach != BeforeTask:
		return batch.Owner == t.Task
	}
	return true
}

// From returns the first step that a target can take back. It is not ok if the checkpoints that this
// needs have been freed.
func (j *Job) From(t Target) (from int, ok bool) {
	switch from = j.FreedSteps + 1; {
	case t.Reach == Reversal:
		last, ok := j.Reversible()
		return cmp.Or(last.Step, j.Steps+1), ok
	case t.Reach == BeforeTask:
		from = cmp.Or(j.Receipt(t.Task).From, j.Steps+1)
	case t.Task != 0:
		from = cmp.Or(j.Receipt(t.Task).FirstStep, j.Steps+1)
	case t.Request != 0:
		from = j.Requests[t.Request-1].From
	case j.All.Any():
		from = j.All.FirstStep
	}
	return from, from > j.FreedSteps
}

// Aim returns the restore that a target amounts to, short of the changes that it finds to take back.
func (j *Job) Aim(t Target) GoingBack {
	intent := GoingBack{Reach: t.Reach, Task: t.Task, Request: t.Request}
	from, _ := j.From(t)
	switch t.Reach {
	case Reversal:
		last, _ := j.Reversible()
		intent.Tasks = last.Tasks
	case BeforeTask, WholeJob:
		intent.Tasks = j.TasksFrom(t.Task)
	case OneTask:
		intent.Tasks = j.undoable(func(task *Task) bool { return task.Key == t.Task })
	case OneRequest, BeforeRequest:
		intent.Tasks = j.undoable(func(task *Task) bool {
			began := task.request == t.Request || t.Reach == BeforeRequest && task.request > t.Request
			return began || slices.ContainsFunc(task.Batches, func(b Batch) bool { return b.Step >= from && t.Covers(b) })
		})
	case SomeFiles:
	}
	if t.Reach == OneTask || t.Reach == OneRequest {
		intent.Outdated = j.undoable(func(task *Task) bool {
			return task.LastStep > from && !slices.Contains(intent.Tasks, task.Key) && len(task.Written()) > 0
		})
	}
	return intent
}

// Written returns the files that the changes made or rewrote, as far as those still stand.
func (c *Changes) Written() (files []string) {
	for _, file := range c.Net().Files {
		if file.Fate == Stands && !file.Dir() && (file.Kind == FileAdded || file.Kind == FileChanged) {
			files = append(files, file.Path)
		}
	}
	return files
}

// CanUndo reports whether going back to a target is on offer: there is something to take back, and
// its checkpoints are kept.
func (j *Job) CanUndo(t Target) bool {
	from, ok := j.From(t)
	switch task := j.Task(t.Task); {
	case !ok || task != nil && task.Undone:
		return false
	case t.Reach == Reversal:
		return true
	case t.Reach == WholeJob:
		return j.All.Net().Standing() > 0
	case t.Task != 0 && t.Reach != BeforeTask:
		return j.Receipt(t.Task).Net().Standing() > 0
	}
	first, _ := slices.BinarySearchFunc(j.All.Batches, from, func(b Batch, step int) int { return cmp.Compare(b.Step, step) })
	return slices.ContainsFunc(j.All.Batches[first:], func(b Batch) bool { return t.Covers(b) && b.Stands() })
}

// Beyond returns what the work within a target did that no restore can take back.
func (j *Job) Beyond(t Target) *Changes {
	if t.Reach == OneTask {
		return &j.Receipt(t.Task).Changes
	}
	if t.Reach == WholeJob {
		return &j.All
	}
	all, keys := &Changes{}, j.Aim(t).Tasks
	if t.Request != 0 {
		keys = append(keys, NoTask, SeveralTasks)
	}
	for _, key := range keys {
		receipt := j.Receipt(key)
		all.Elsewhere, all.Connectors = append(all.Elsewhere, receipt.Elsewhere...), append(all.Connectors, receipt.Connectors...)
		all.RanProgram, all.Fenced = all.RanProgram || receipt.RanProgram, all.Fenced.plus(receipt.Fenced)
	}
	all.Elsewhere, all.Connectors = union(all.Elsewhere), union(all.Connectors)
	return all
}

// LastWork returns the last step that holds work which stands.
func (j *Job) LastWork() int {
	for _, batch := range slices.Backward(j.All.Batches) {
		if batch.Stands() {
			return batch.Step
		}
	}
	return 0
}

// Kept reports whether the earlier versions of some changes are still in the checkpoints.
func (j *Job) Kept(changes *Changes) bool { return changes.FirstStep > j.FreedSteps }

// TasksFrom returns the tasks whose work goes with going back to before a task, or with undoing the
// job if key is zero.
func (j *Job) TasksFrom(key Key) []Key {
	from := &Receipt{}
	if key != 0 {
		if from = j.Receipt(key); from.From == 0 {
			return nil
		}
	}
	return j.undoable(func(task *Task) bool {
		return task.From != 0 && task.rank >= from.rank || task.Any() && task.LastStep >= from.From
	})
}

// undoable returns the wanted tasks that could be undone.
func (j *Job) undoable(wanted func(*Task) bool) (keys []Key) {
	for _, key := range j.Rows {
		if task := j.Task(key); !task.Undone && (task.Status != agent.Deleted || task.Any()) && wanted(task) {
			keys = append(keys, key)
		}
	}
	return keys
}
