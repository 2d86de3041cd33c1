package agent

import "github.com/tidwall/gjson"

// Point is the moment at which Claude Code calls back.
type Point int

// The moments that Tickmark registers for.
const (
	BeforeCall Point = iota
	AfterCall
	BeforeEnd
)

// Hook holds Claude Code until Session.Resume is called with it. One at BeforeCall comes only after
// the task calls before it have been confirmed.
type Hook struct {
	ID      string
	Point   Point
	Call    Call
	Setting Setting
	// Again marks a BeforeEnd that follows a reminder.
	Again bool
}

// Setting is the state of Claude Code as it makes a call.
type Setting struct {
	// Dir is the shell's working folder, which earlier commands may have changed.
	Dir string
	// Planning is set while Claude Code is in its plan mode.
	Planning bool
}

func (Hook) Kind() string { return "hook" }

func (d *decoder) hook(id string, input gjson.Result) {
	hook := Hook{
		ID: id, Point: AfterCall,
		Call:    readCall(field(input, "tool_use_id"), field(input, "tool_name"), input.Get("tool_input")),
		Setting: Setting{Dir: field(input, "cwd"), Planning: input.Get("permission_mode").Str == "plan"},
	}
	switch input.Get("hook_event_name").Str {
	case "PreToolUse":
		hook.Point, d.settings[hook.Call.ID] = BeforeCall, hook.Setting
	case "PostToolUse":
		// The callback has the repaired input, and a structured result even from a subagent.
		if call, ok := d.taskCalls[hook.Call.ID]; ok {
			call.input = input.Get("tool_input")
			d.confirm(call, input.Get("tool_response"), "")
		}
	case "Stop":
		hook.Point, hook.Again = BeforeEnd, input.Get("stop_hook_active").Bool()
	}
	d.emit(hook)
	if hook.Point == AfterCall && hook.Call.Tool == ToolTasks {
		d.emit(taskCallOver{hook.Call.ID})
	}
}
