package tracker

import (
	"cmp"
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

type dependency struct{ blocker, blocked string }

func (t *Tracker) startPlan() {
	if t.plan.first < len(t.job.Rows) {
		t.job.Plan++
	}
	t.runTaskClocks(false)
	t.plan = newPlan(len(t.job.Rows))
	t.job.Active, t.job.Counts, t.job.timed, t.job.timedTotal = nil, Counts{}, 0, 0
}

func (t *Tracker) created(e agent.TaskCreated) {
	key, taken := t.plan.byID[e.Task.ID]
	if taken && t.job.Task(key).unborn {
		// What its update has set is newer, and stays.
		task := t.edit(key)
		task.Subject, task.Description = cmp.Or(task.Subject, e.Task.Subject), cmp.Or(task.Description, e.Task.Description)
		task.ActiveForm, task.unborn = cmp.Or(task.ActiveForm, e.Task.ActiveForm), false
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
			if !other.unborn && (task.batch == "" || other.batch != task.batch || (other.order-task.order)*step >= 0) {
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

// depend records a dependency. In a recording, where task calls ran at once, one of its tasks may be
// confirmed later. Live it does not exist, though an older Claude Code reports success.
func (t *Tracker) depend(d dependency) {
	for _, id := range []string{d.blocker, d.blocked} {
		if _, known := t.plan.byID[id]; !known {
			if t.recorded {
				t.plan.early[id] = append(t.plan.early[id], d)
			}
			return
		}
	}
	blocker, blocked := t.job.Task(t.plan.byID[d.blocker]), t.job.Task(t.plan.byID[d.blocked])
	if blocker.Status != agent.Deleted && !slices.Contains(blocked.BlockedBy, blocker.Key) {
		blocked = t.edit(blocked.Key)
		blocked.BlockedBy = append(blocked.BlockedBy, blocker.Key)
		t.plan.blocks[blocker.Key] = append(t.plan.blocks[blocker.Key], blocked.Key)
	}
}

func (t *Tracker) unblock(removed Key) {
	for _, key := range t.plan.blocks[removed] {
		task := t.edit(key)
		task.BlockedBy = without(task.BlockedBy, func(blocker Key) bool { return blocker == removed })
	}
	delete(t.plan.blocks, removed)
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
	if !e.Whole {
		return
	}
	for _, key := range t.job.Rows[t.plan.first:] {
		if task := t.job.Task(key); !listed[task.ID] && task.Status != agent.Completed {
			t.setStatus(key, agent.Deleted)
		}
	}
}

// todosWritten follows a list that is rewritten whole, and knows its tasks again by their subjects.
func (t *Tracker) todosWritten(e agent.TodosWritten) {
	bySubject := map[string][]Key{}
	for _, key := range t.job.Rows[t.plan.first:] {
		if task := t.job.Task(key); task.Status != agent.Deleted {
			bySubject[task.Subject] = append(bySubject[task.Subject], key)
		}
	}
	carriesOn := slices.ContainsFunc(e.Tasks, func(state agent.TaskState) bool { return bySubject[state.Subject] != nil })
	if !carriesOn && t.job.Counts.Open() == 0 {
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

// timeTasks leaves waiting for the person out of a task's time, and so out of the time left.
func (t *Tracker) timeTasks() {
	if timing := t.job.AtWork(); timing != t.timing {
		t.timing = timing
		t.runTaskClocks(timing)
	}
}

func (t *Tracker) runTaskClocks(running bool) {
	for _, key := range t.job.Active {
		t.edit(key).Clock.run(running, t.now)
	}
}
