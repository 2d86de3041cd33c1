package agent

import (
	"strings"

	"github.com/tidwall/gjson"
)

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
	// Blocked marks an AfterCall whose command printed what the system says when it refuses something.
	Blocked bool

	name string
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
		Call:    readCheckedCall(field(input, "tool_use_id"), field(input, "tool_name"), input.Get("tool_input")),
		Setting: Setting{Dir: field(input, "cwd"), Planning: input.Get("permission_mode").Str == "plan"},
	}
	switch hook.name = field(input, "hook_event_name"); hook.name {
	case "ConfigChange":
		d.emit(SettingsChanged{id})
		return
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
	if hook.Point == AfterCall && hook.Call.Tool == ToolShell {
		printed := input.Get("error").Raw + input.Get("tool_response").Raw
		hook.Blocked = strings.Contains(printed, "ermission denied") || strings.Contains(printed, "peration not permitted")
	}
	d.emit(hook)
	if hook.Point == AfterCall && toolNamed(hook.Call.Name) == ToolTasks {
		d.emit(taskCallOver{hook.Call.ID})
	}
}
