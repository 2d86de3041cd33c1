package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

func (d *decoder) assistant(l *line) {
	content := l.message.Get("content")
	if cause := l.Get("error"); cause.Type == gjson.String {
		// The text is Claude Code's report of a failure, which the result repeats.
		// An older one gives no status here, which looks like being offline unless a retry said more.
		fault := faultOf(cause.Str, l.Get("api_error_status"))
		if !l.helper && (fault != FaultOffline || d.fault == "") {
			d.fault = fault
		}
		return
	}
	d.fault = ""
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
	d.emit(taskCallMade{call.ID, l.parent})
}

func (d *decoder) user(l *line) {
	var content string
	l.split(l.message.Raw, func(name, raw string) {
		if name == "content" {
			content = raw
		}
	})
	results := 0
	block := func(_, raw string) {
		if result, ok := l.toolResult(raw); ok {
			results++
			d.returned(l, result)
		}
	}
	if strings.HasPrefix(content, "[") {
		l.split(content, block)
	} else {
		block("", content)
	}
	if results == 0 {
		d.heard(l, gjson.Parse(content))
	}
}

// helped takes a subagent's task calls from the reports of progress that some transcripts keep.
func (d *decoder) helped(report *line) {
	l, _ := readLine(report.Get("data.message").Raw)
	l.helper, l.parent = true, field(report.Result, "parentToolUseID")
	for _, block := range l.message.Get("content").Array() {
		if block.Get("type").Str == "tool_use" && toolNamed(block.Get("name").Str) == ToolTasks {
			d.called(&l, block)
		} else if result, ok := l.toolResult(block.Raw); ok && d.taskCalls[result.call] != nil {
			d.returned(&l, result)
		}
	}
}

func (d *decoder) heard(l *line, content gjson.Result) {
	if text := typedByPerson(textOf(content)); !l.helper && !l.hidden && text != "" {
		heard := Heard{ID: field(l.Result, "uuid")}
		if d.recorded {
			heard.Text = strings.Clone(text)
		}
		d.emit(heard)
	}
}

// toolResult is a block that answers a call.
type toolResult struct {
	call, content string // The content is still JSON.
	failed        bool
}

func (l *line) toolResult(block string) (result toolResult, ok bool) {
	l.split(block, func(name, raw string) {
		switch name {
		case "type":
			ok = raw == `"tool_result"`
		case "tool_use_id":
			result.call = own(gjson.Parse(raw))
		case "is_error":
			result.failed = raw == "true"
		case "content":
			result.content = raw
		}
	})
	return result, ok
}

func (d *decoder) returned(l *line, result toolResult) {
	id, failed, text := result.call, result.failed, textOf(abridged(result.content))
	delete(d.settings, id)
	if call, ok := d.taskCalls[id]; ok {
		delete(d.taskCalls, id)
		if !call.reads() {
			d.openWrites = max(d.openWrites-1, 0)
		}
		if !failed {
			d.confirm(call, l.result, text)
		}
		d.emit(taskCallOver{id})
		return
	}
	exited := strings.HasPrefix(text, "Exit code ")
	if !failed {
		// Claude Code excuses some statuses, and a command sent to the background has none yet.
		exited = !strings.Contains(text, "background with ID")
		l.split(l.result.Raw, func(name, raw string) {
			if name == "returnCodeInterpretation" || name == "backgroundTaskId" || name == "interrupted" && raw == "true" {
				exited = false
			}
		})
	}
	d.emit(CallResult{Call: id, Failed: failed, Exited: exited, Created: strings.HasPrefix(text, "File created"), Output: excerpt(text, maxOutput)})
}
