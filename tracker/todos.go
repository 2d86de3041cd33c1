package tracker

import (
	"slices"
	"strconv"

	"tickmark/agent"
)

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
