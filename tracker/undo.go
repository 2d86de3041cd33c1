package tracker

import (
	"cmp"

	"tickmark/agent"
)

// Reach is how much a restore took back.
type Reach string

// The reaches.
const (
	SomeFiles  Reach = "files"
	BeforeTask Reach = "task"
	WholeJob   Reach = "job"
	// Reversal takes back the restore before it.
	Reversal Reach = "reversal"
)

// WentBack is a restore.
type WentBack struct {
	Reach Reach `json:"reach"`
	// Step is the restore's own step. Going back to before it undoes the restore.
	Step int `json:"step"`
	// Tasks are those that it undid or, for a Reversal, that stand again.
	Tasks []Key        `json:"tasks"`
	Files []FileChange `json:"files"`
	// ShortOf is the reach that it set out for, if some files could not be put back.
	ShortOf Reach `json:"shortOf"`
}

// GoingBack announces a restore. If no WentBack follows, the restore was interrupted.
type GoingBack struct {
	Reach Reach `json:"reach"`
	Tasks []Key `json:"tasks"`
}

func (GoingBack) Kind() string { return "goingBack" }
func (WentBack) Kind() string  { return "wentBack" }

// Target says what to take back.
type Target struct {
	Reach Reach
	// Task is the task to go back to before or, for some files, the one whose receipt lists them.
	// Zero stands for the whole job.
	Task  Key
	Paths []string
}

// Aim returns the first step that a target takes back, and the restore that it amounts to. It is not
// ok if the checkpoints that this needs have been freed.
func (j *Job) Aim(t Target) (from int, intent GoingBack, ok bool) {
	from, intent = j.FreedSteps+1, GoingBack{Reach: t.Reach}
	switch {
	case t.Reach == Reversal:
		last, ok := j.Reversible()
		return cmp.Or(last.Step, j.Steps+1), GoingBack{Reach: t.Reach, Tasks: last.Tasks}, ok
	case t.Task != 0:
		from = cmp.Or(j.Receipt(t.Task).From, j.Steps+1)
	case j.All.Any():
		from = j.All.FirstStep
	}
	if t.Reach != SomeFiles {
		intent.Tasks = j.TasksFrom(t.Task)
	}
	return from, intent, from > j.FreedSteps
}

// CanUndo reports whether going back to a target is on offer: there is something to take back, and
// its checkpoints are kept.
func (j *Job) CanUndo(t Target) bool {
	from, _, ok := j.Aim(t)
	switch task := j.Task(t.Task); {
	case !ok || task != nil && task.Undone:
		return false
	case t.Reach == WholeJob:
		return len(j.All.Net().Files) > 0
	}
	return t.Reach == Reversal || from <= j.All.LastStep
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
	var keys []Key
	for _, row := range j.Rows {
		task := j.Task(row)
		later := task.From != 0 && task.rank >= from.rank || task.Any() && task.LastStep >= from.From
		if later && !task.Undone && (task.Status != agent.Deleted || task.Any()) {
			keys = append(keys, row)
		}
	}
	return keys
}

// Reversible returns the last restore, if nothing that the job did has followed it. Its Step is that
// of its first try, and a reversal that fell short leaves it still to be reversed.
func (j *Job) Reversible() (WentBack, bool) {
	// Claude has done nothing since the restores that it has not been told of.
	recent := j.Restores[len(j.Restores)-j.Untold:]
	at := len(j.Restores) - 1
	if at < 0 || len(recent) == 0 && (j.Restores[at].Step == 0 || j.Restores[at].Step != j.All.LastStep) {
		return WentBack{}, false
	}
	first := len(j.Restores) - len(recent)
	for at > first && j.Restores[at].ShortOf == Reversal {
		at--
	}
	last := j.Restores[at]
	for ; at > first && j.Restores[at-1].ShortOf == cmp.Or(last.ShortOf, last.Reach); at-- {
		last.Step = j.Restores[at-1].Step
	}
	return last, last.Reach != Reversal && (last.Step == 0 || last.Step > j.FreedSteps)
}

func (t *Tracker) wentBack(e WentBack) {
	t.job.Restoring, t.job.Steps = nil, max(t.job.Steps, e.Step)
	if len(e.Files)+len(e.Tasks) == 0 && e.Reach != WholeJob && e.Reach != Reversal {
		return
	}
	t.job.Restores = append(t.job.Restores, e)
	t.job.Untold++
	t.job.All.add(e.Step, e.Files)
	t.addEntry(Entry{Kind: Restored, State: Succeeded, Text: string(e.Reach)})
	for _, key := range e.Tasks {
		if t.job.Task(key) != nil {
			t.setUndone(t.edit(key), e.Reach != Reversal)
		}
	}
	before := t.job.Outcome
	switch {
	case t.job.Running():
	case e.Reach == WholeJob, e.Reach == Reversal && t.beforeRestore == Undone:
		t.job.Outcome = Undone
	case e.Reach == Reversal || before != Undone:
		t.job.Outcome = t.outcome()
	}
	if e.ShortOf != Reversal {
		t.beforeRestore = before
	}
}

func (t *Tracker) setUndone(task *Task, undone bool) {
	t.count(task, -1)
	if undone {
		t.plan.undone = append(t.plan.undone, task.Key)
	} else if first := task.firstTry; first != nil {
		task.Changes, task.Check, task.From, task.rank = first.Changes, first.Check, first.From, first.rank
	}
	if !undone && task.Shelved && task.Status == agent.InProgress && task.Plan == t.job.Plan {
		t.job.Active = append(t.job.Active, task.Key)
	}
	task.Undone, task.Shelved, task.firstTry = undone, undone && task.Shelved, nil
	t.count(task, 1)
}

// retake gives an undone task back to Claude. Its receipt starts afresh, but for what could not be undone.
func (t *Task) retake() {
	if t.Undone {
		t.Undone, t.Shelved, t.firstTry = false, false, new(t.Receipt)
		t.Changes, t.Check, t.From = Changes{Elsewhere: t.Elsewhere, RanProgram: t.RanProgram}, NotChecked, 0
	}
}

// shelveUndone keeps the tasks that the person took back from counting against the new ones.
func (t *Tracker) shelveUndone() {
	for _, key := range t.plan.undone {
		if t.job.Task(key).Undone {
			task := t.edit(key)
			t.count(task, -1)
			task.Shelved = true
			task.Clock.run(false, t.now)
			t.deactivate(key)
		}
	}
	t.plan.undone = nil
}
