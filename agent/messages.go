package agent

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

func (d *decoder) assistant(l *line) {
	content := l.message.Get("content")
	if cause := l.Get("error"); cause.Type == gjson.String {
		// The text is Claude Code's report of a failure, which the result repeats.
		if !l.helper {
			d.fault = faultOf(cause.Str, l.Get("api_error_status"))
		}
		return
	}
	for _, block := range content.Array() {
		switch {
		case block.Type == gjson.String:
			d.said(l, own(block))
		case block.Get("type").Str == "text":
			d.said(l, field(block, "text"))
		case block.Get("type").Str == "tool_use":
			d.called(l, block)
		}
	}
}

func (d *decoder) said(l *line, text string) {
	if !l.helper && strings.TrimSpace(text) != "" {
		d.emit(Said{Text: text})
	}
}

func (d *decoder) called(l *line, block gjson.Result) {
	input := block.Get("input")
	call := readCall(field(block, "id"), field(block, "name"), input)
	call.Parent = l.parent
	if call.Tool != ToolTasks {
		d.emit(call)
		return
	}
	task := &taskCall{name: call.Name, input: input, helper: l.helper, batch: field(l.message, "id"), raced: d.openWrites > 0}
	if !task.reads() {
		d.writes++
		d.openWrites++
	}
	task.order = d.writes
	d.taskCalls[call.ID] = task
}

func (d *decoder) user(l *line) {
	content := l.message.Get("content")
	results := 0
	for _, block := range content.Array() {
		if block.IsObject() && block.Get("type").Str == "tool_result" {
			results++
			d.returned(block, l.result)
		}
	}
	if text := textOf(content); results == 0 && !l.helper && !l.hidden && typedByPerson(text) {
		heard := Heard{ID: field(l.Result, "uuid")}
		if d.recorded {
			heard.Text = strings.Clone(text)
		}
		d.emit(heard)
	}
}

// typedByPerson tells the person's words from the notes that Claude Code files under their name.
func typedByPerson(text string) bool {
	notes := []string{"<command-", "<local-command-", "<task-notification>", "<system-reminder>", "[Request interrupted"}
	return text != "" && !slices.ContainsFunc(notes, func(note string) bool { return strings.HasPrefix(text, note) })
}

func (d *decoder) returned(block, structured gjson.Result) {
	id, failed, text := field(block, "tool_use_id"), block.Get("is_error").Bool(), textOf(block.Get("content"))
	if call, ok := d.taskCalls[id]; ok {
		delete(d.taskCalls, id)
		if !call.reads() {
			d.openWrites = max(d.openWrites-1, 0)
		}
		if !failed {
			d.confirm(call, structured, text)
		}
		d.emit(taskCallOver{id})
		return
	}
	exited := strings.HasPrefix(text, "Exit code ")
	if !failed {
		// Claude Code excuses some statuses, and a command sent to the background has none yet.
		exited = !structured.Get("returnCodeInterpretation").Exists() && !structured.Get("interrupted").Bool() &&
			!structured.Get("backgroundTaskId").Exists() && !strings.Contains(text, "background with ID")
	}
	d.emit(CallResult{Call: id, Failed: failed, Exited: exited, Created: strings.HasPrefix(text, "File created"), Output: excerpt(text, maxOutput)})
}
