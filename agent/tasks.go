package agent

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// Status is the state of a task.
type Status string

// The states of a task.
const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
	Deleted    Status = "deleted"
)

// TaskState is a task as Claude Code gave it. Fields that it left out are empty.
type TaskState struct {
	ID          string   `json:"id"`
	Subject     string   `json:"subject"`
	Description string   `json:"description"`
	ActiveForm  string   `json:"activeForm"`
	Owner       string   `json:"owner"`
	Status      Status   `json:"status"`
	BlockedBy   []string `json:"blockedBy"`
}

// TaskCreated is a confirmed new task. Creations of one Batch are confirmed in any order, and
// Order gives the one in which Claude asked for them.
type TaskCreated struct {
	Task  TaskState `json:"task"`
	Batch string    `json:"batch"`
	Order int       `json:"order"`
}

// TaskUpdated is a confirmed change. What is nil or empty stayed as it was.
type TaskUpdated struct {
	ID          string   `json:"id"`
	Status      Status   `json:"status"`
	Subject     *string  `json:"subject"`
	Description *string  `json:"description"`
	ActiveForm  *string  `json:"activeForm"`
	Owner       *string  `json:"owner"`
	BlockedBy   []string `json:"blockedBy"`
	Blocks      []string `json:"blocks"`
}

// TasksRead is what Claude Code's store held when Claude read it: the Whole list, or one task.
// Its BlockedBy leaves out finished blockers.
type TasksRead struct {
	Tasks []TaskState `json:"tasks"`
	Whole bool        `json:"whole"`
}

// TodosWritten replaces the list, for a Claude Code that keeps it with TodoWrite. It has no ids.
type TodosWritten struct {
	Tasks []TaskState `json:"tasks"`
}

func (TaskCreated) Kind() string  { return "taskCreated" }
func (TaskUpdated) Kind() string  { return "taskUpdated" }
func (TasksRead) Kind() string    { return "tasksRead" }
func (TodosWritten) Kind() string { return "todosWritten" }

// taskCall waits for its result, which alone says whether anything happened.
type taskCall struct {
	name, batch       string
	order             int
	input             gjson.Result
	helper, confirmed bool
	// raced is set when a change to the list was under way as this call was made.
	raced bool
}

func (c *taskCall) reads() bool { return c.name == "TaskList" || c.name == "TaskGet" }

// confirm emits what a task call did. A subagent's result is only text, unless a callback brought it.
func (d *decoder) confirm(call *taskCall, result gjson.Result, text string) {
	// Neighbouring task calls run at once, so a read beside a change may show either side of it.
	if call.confirmed || call.reads() && (call.raced || call.order != d.writes) {
		return
	}
	call.confirmed = true
	switch call.name {
	case "TaskCreate":
		if task := createdTask(call.input, result, text); task.ID != "" {
			d.emit(TaskCreated{Task: task, Batch: call.batch, Order: call.order})
		}
	case "TaskUpdate":
		if update := updatedTask(call.input, result, text); update.ID != "" {
			d.emit(update)
		}
	case "TaskList":
		if list := result.Get("tasks"); list.IsArray() {
			d.emit(TasksRead{Tasks: readTasks(list), Whole: true})
		}
	case "TaskGet":
		if task := result.Get("task"); task.IsObject() {
			d.emit(TasksRead{Tasks: readTasks(task)})
		}
	case "TodoWrite":
		if list := result.Get("newTodos"); list.IsArray() && !call.helper {
			d.emit(TodosWritten{Tasks: readTasks(list)})
		}
	}
}

func readTask(task gjson.Result) TaskState {
	return TaskState{
		ID:          field(task, "id"),
		Subject:     own(either(task, "subject", "content")),
		Description: field(task, "description"),
		ActiveForm:  field(task, "activeForm"),
		Owner:       field(task, "owner"),
		Status:      Status(field(task, "status")),
		BlockedBy:   fields(task.Get("blockedBy")),
	}
}

func readTasks(list gjson.Result) []TaskState {
	var tasks []TaskState
	for _, task := range list.Array() {
		tasks = append(tasks, readTask(task))
	}
	return tasks
}

// either finds a value under any of the names that Claude Code repairs to one.
func either(object gjson.Result, paths ...string) gjson.Result {
	for _, path := range paths {
		if value := object.Get(path); value.Exists() {
			return value
		}
	}
	return gjson.Result{}
}

func createdTask(input, result gjson.Result, text string) TaskState {
	task := readTask(result.Get("task"))
	if rest, ok := strings.CutPrefix(text, "Task #"); ok && !result.IsObject() {
		if id, subject, ok := strings.Cut(rest, " created successfully: "); ok {
			task.ID, task.Subject = strings.Clone(id), strings.Clone(subject)
		}
	}
	if task.Description == "" {
		task.Description = own(either(input, "description", "task.description"))
	}
	task.ActiveForm = own(either(input, "activeForm", "active_form", "task.activeForm", "task.active_form"))
	task.Status = Pending
	return task
}

func updatedTask(input, result gjson.Result, text string) TaskUpdated {
	var update TaskUpdated
	var changed []string
	if result.Get("success").Bool() {
		update.ID, changed = field(result, "taskId"), fields(result.Get("updatedFields"))
	} else if rest, ok := strings.CutPrefix(text, "Updated task #"); ok && !result.IsObject() {
		first, _, _ := strings.Cut(rest, "\n")
		id, names, _ := strings.Cut(first, " ")
		update.ID, changed = strings.Clone(id), strings.Split(names, ", ")
	}
	value := func(name string, aliases ...string) *string {
		if given := either(input, append([]string{name}, aliases...)...); given.Exists() && slices.Contains(changed, name) {
			return new(own(given))
		}
		return nil
	}
	update.Subject, update.Description = value("subject"), value("description")
	update.ActiveForm, update.Owner = value("activeForm", "active_form"), value("owner")
	if to := result.Get("statusChange.to"); to.Exists() {
		update.Status = Status(own(to))
	} else if slices.Contains(changed, "status") || slices.Contains(changed, "deleted") || result.Get("success").Bool() && len(changed) == 0 {
		// An update that had nothing to change shows that the task already was as it asked.
		update.Status = Status(field(input, "status"))
	}
	// An update succeeds even if some of its dependencies were refused, which only its text says.
	refusals := text + result.Get("error").Str
	linked := func(name, path string) []string {
		if !slices.Contains(changed, name) {
			return nil
		}
		return slices.DeleteFunc(fields(input.Get(path)), func(other string) bool {
			return strings.Contains(refusals, "between #"+update.ID+" and #"+other+":") ||
				strings.Contains(refusals, "between #"+other+" and #"+update.ID+":")
		})
	}
	update.BlockedBy, update.Blocks = linked("blockedBy", "addBlockedBy"), linked("blocks", "addBlocks")
	return update
}
