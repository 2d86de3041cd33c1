package tracker

import (
	"slices"
	"strconv"

	"tickmark/agent"
)

// plan mirrors Claude Code's task store for the current plan.
type plan struct {
	// first is where the plan's tasks start, among all tasks and among the rows.
	first int
	byID  map[string]Key
	// emptied is set when the store has been seen empty. The rows stay until a new plan starts.
	emptied bool
	// early holds dependencies that were confirmed before one of their tasks was.
	early []dependency
}

type dependency struct{ blocker, blocked string }

func (t *Tracker) startPlan() {
	if t.plan.first < len(t.job.tasks) {
		t.job.Plan++
	}
	t.runTaskClocks(false)
	t.plan = plan{first: len(t.job.tasks), byID: map[string]Key{}}
	t.job.Active, t.tasksChanged = nil, true
}

func (t *Tracker) created(e agent.TaskCreated) {
	key, taken := t.plan.byID[e.Task.ID]
	if taken && t.job.Task(key).unborn {
		t.fillIn(t.edit(key), e.Task)
	} else {
		if taken || t.plan.emptied {
			t.startPlan()
		}
		key = t.addTask(e.Task).Key
	}
	task := t.edit(key)
	task.batch, task.order = e.Batch, e.Order
	t.placeRow(task)
	t.plan.early = slices.DeleteFunc(t.plan.early, t.link)
}

// fillIn completes an unborn task. What its update has set is newer, and stays.
func (t *Tracker) fillIn(task *Task, state agent.TaskState) {
	task.unborn = false
	for own, given := range map[*string]string{
		&task.Subject: state.Subject, &task.Description: state.Description, &task.ActiveForm: state.ActiveForm,
	} {
		if *own == "" {
			*own = given
		}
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
			if !other.unborn && (task.batch == "" || other.batch != task.batch || (other.order-task.order)*step >= 0) {
				break
			}
			unshare(&t.job.Rows, &t.rowShared)
			t.job.Rows[at], t.job.Rows[next] = other.Key, task.Key
			at = next
		}
	}
}

func (t *Tracker) updated(e agent.TaskUpdated) {
	key, known := t.plan.byID[e.ID]
	if !known {
		task := t.addTask(agent.TaskState{ID: e.ID})
		key, task.unborn = task.Key, true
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

func (t *Tracker) depend(d dependency) {
	if !t.link(d) {
		t.plan.early = append(t.plan.early, d)
	}
}

// link records a dependency, and reports whether both of its tasks are known.
func (t *Tracker) link(d dependency) bool {
	blocker, blocked := t.job.Task(t.plan.byID[d.blocker]), t.job.Task(t.plan.byID[d.blocked])
	if blocker == nil || blocked == nil {
		return false
	}
	if blocker.Status != agent.Deleted && !slices.Contains(blocked.BlockedBy, blocker.Key) {
		blocked = t.edit(blocked.Key)
		blocked.BlockedBy = append(blocked.BlockedBy, blocker.Key)
	}
	return true
}

func (t *Tracker) unblock(removed Key) {
	for _, task := range t.job.tasks[t.plan.first:] {
		if slices.Contains(task.BlockedBy, removed) {
			t.edit(task.Key).BlockedBy = without(task.BlockedBy, func(key Key) bool { return key == removed })
		}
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
		t.edit(t.plan.byID[state.ID]).unborn = false
	}
	for _, task := range t.job.tasks[t.plan.first:] {
		if e.Whole && !listed[task.ID] && task.Status != agent.Completed {
			t.setStatus(task.Key, agent.Deleted)
		}
	}
}

// todosWritten follows a list that is rewritten whole, and knows its tasks again by their subjects.
func (t *Tracker) todosWritten(e agent.TodosWritten) {
	bySubject := map[string][]Key{}
	for _, task := range t.job.Tasks() {
		bySubject[task.Subject] = append(bySubject[task.Subject], task.Key)
	}
	carriesOn := slices.ContainsFunc(e.Tasks, func(state agent.TaskState) bool { return bySubject[state.Subject] != nil })
	if t.count(); !carriesOn && t.job.Counts.Open() == 0 {
		if len(e.Tasks) == 0 {
			return
		}
		t.startPlan()
	}
	earlier := t.job.Rows[t.plan.first:]
	rows, listed := slices.Clone(t.job.Rows[:t.plan.first]), map[Key]bool{}
	for i, state := range e.Tasks {
		var key Key
		if same := bySubject[state.Subject]; len(same) > 0 {
			key, bySubject[state.Subject] = same[0], same[1:]
		} else {
			key = t.addTask(state).Key
		}
		task := t.edit(key)
		task.ID, task.ActiveForm = strconv.Itoa(i+1), state.ActiveForm
		t.setStatus(key, state.Status)
		rows, listed[key] = append(rows, key), true
	}
	for _, key := range earlier {
		if !listed[key] {
			t.setStatus(key, agent.Deleted)
			rows = append(rows, key)
		}
	}
	t.job.Rows = rows
}

func (t *Tracker) runTaskClocks(running bool) {
	for _, key := range t.job.Active {
		t.edit(key).Clock.run(running, t.now)
	}
}
