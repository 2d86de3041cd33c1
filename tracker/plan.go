package tracker

import (
	"cmp"
	"slices"

	"tickmark/agent"
)

// plan mirrors Claude Code's task store for the current plan.
type plan struct {
	// first is where the plan's tasks start, among all tasks and among the rows.
	first int
	byID  map[string]Key
	// emptied is set when the store has been seen empty. The rows stay until a new plan starts.
	emptied bool
	// early holds dependencies that were confirmed before one of their tasks was, by that task's id.
	early map[string][]dependency
	// blocks is the reverse of the tasks' BlockedBy.
	blocks map[Key][]Key
	// undone lists the tasks that have been taken back since the last one was created.
	undone []Key
	// marked counts the first of the job's Active tasks, which are known to be marked as Shared.
	marked int
}

func newPlan(first int) plan {
	return plan{first: first, byID: map[string]Key{}, early: map[string][]dependency{}, blocks: map[Key][]Key{}}
}

func (t *Tracker) startPlan() {
	if t.plan.first < len(t.job.Rows) {
		t.job.Plan++
	}
	t.job.PlanLost = false
	t.runTaskClocks(false)
	t.plan = newPlan(len(t.job.Rows))
	t.job.Active, t.job.Counts, t.job.timed, t.job.timedTotal = nil, Counts{}, 0, 0
}

// showsTask reports whether an event shows a task in Claude Code's store.
func showsTask(event agent.Event) bool {
	switch e := event.(type) {
	case agent.TaskCreated, agent.TaskUpdated, agent.TodosWritten:
		return true
	case agent.TasksRead:
		return len(e.Tasks) > 0
	}
	return false
}

func (t *Tracker) created(e agent.TaskCreated) {
	key, taken := t.plan.byID[e.Task.ID]
	if taken && t.job.Task(key).placeholder {
		// What its update has set is newer, and stays.
		task := t.edit(key)
		task.Subject, task.Description = cmp.Or(task.Subject, e.Task.Subject), cmp.Or(task.Description, e.Task.Description)
		task.ActiveForm, task.placeholder = cmp.Or(task.ActiveForm, e.Task.ActiveForm), false
	} else {
		if taken || t.plan.emptied {
			t.startPlan()
		}
		key = t.addTask(e.Task).Key
	}
	task := t.edit(key)
	task.batch, task.order = e.Batch, e.Order
	t.placeRow(task)
	early := t.plan.early[task.ID]
	delete(t.plan.early, task.ID)
	for _, d := range early {
		t.depend(d)
	}
}

// placeRow moves a new task above those that Claude asked for after it.
func (t *Tracker) placeRow(task *Task) {
	at := len(t.job.Rows) - 1
	for t.job.Rows[at] != task.Key {
		at--
	}
	for step := -1; step <= 1; step += 2 {
		for next := at + step; next >= t.plan.first && next < len(t.job.Rows); next += step {
			other := t.job.Task(t.job.Rows[next])
			if !other.placeholder && (task.batch == "" || other.batch != task.batch || (other.order-task.order)*step >= 0) {
				break
			}
			if min(at, next) < t.rowsViewed {
				t.job.Rows, t.rowsViewed = slices.Clone(t.job.Rows), 0
			}
			t.job.Rows[at], t.job.Rows[next] = other.Key, task.Key
			at = next
		}
	}
}

func (t *Tracker) updated(e agent.TaskUpdated) {
	key, known := t.plan.byID[e.ID]
	if !known {
		task := t.addTask(agent.TaskState{ID: e.ID})
		key, task.placeholder = task.Key, true
	}
	task := t.edit(key)
	assign(&task.Subject, e.Subject)
	assign(&task.Description, e.Description)
	assign(&task.ActiveForm, e.ActiveForm)
	assign(&task.Owner, e.Owner)
	for _, id := range e.BlockedBy {
		t.depend(dependency{blocker: id, blocked: e.ID})
	}
	for _, id := range e.Blocks {
		t.depend(dependency{blocker: e.ID, blocked: id})
	}
	t.setStatus(key, e.Status)
}

func assign(field, value *string) {
	if value != nil {
		*field = *value
	}
}

// read follows what Claude Code's store showed, which has the last word.
func (t *Tracker) read(e agent.TasksRead) {
	if e.Whole && len(e.Tasks) == 0 {
		t.plan.emptied = true
		return
	}
	listed := map[string]bool{}
	for _, state := range e.Tasks {
		listed[state.ID] = true
		if _, known := t.plan.byID[state.ID]; !known {
			t.addTask(state)
		}
	}
	for _, state := range e.Tasks {
		update := agent.TaskUpdated{ID: state.ID, Status: state.Status, Subject: &state.Subject, BlockedBy: state.BlockedBy}
		if e.Whole {
			update.Owner = &state.Owner
		} else {
			update.Description = &state.Description
		}
		t.updated(update)
		t.edit(t.plan.byID[state.ID]).placeholder = false
	}
	if !e.Whole {
		return
	}
	for _, key := range t.job.Rows[t.plan.first:] {
		if task := t.job.Task(key); !listed[task.ID] && task.Status != agent.Completed {
			t.setStatus(key, agent.Deleted)
		}
	}
}
