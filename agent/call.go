package agent

import (
	"cmp"

	"github.com/tidwall/gjson"
)

// Tool is what a call does, whatever Claude Code names it.
type Tool string

// The kinds of call.
const (
	ToolRead      Tool = "read"
	ToolSearch    Tool = "search"
	ToolWrite     Tool = "write"
	ToolEdit      Tool = "edit"
	ToolShell     Tool = "shell"
	ToolFetch     Tool = "fetch"
	ToolWebSearch Tool = "webSearch"
	ToolHelper    Tool = "helper"
	ToolQuestion  Tool = "question"
	ToolPlan      Tool = "plan"
	// ToolTasks keeps the task list. Such calls surface as task events, never as a Call.
	ToolTasks Tool = "tasks"
	// ToolInternal is Claude Code's own housekeeping, which touches nothing of the person's.
	ToolInternal Tool = "internal"
	// ToolOther is a connected tool or one that we do not know. It may do anything.
	ToolOther Tool = "other"
)

// Changes reports whether a call of this kind can change files.
func (t Tool) Changes() bool {
	return t == ToolWrite || t == ToolEdit || t == ToolShell || t == ToolOther
}

// Call is Claude's request to use a tool.
type Call struct {
	ID string `json:"id"`
	// Parent is the call that started the subagent which makes this one.
	Parent string `json:"parent"`
	Tool   Tool   `json:"tool"`
	Name   string `json:"name"`
	Path   string `json:"path"`
	// Text is Claude's own description of a command or subagent, the search words, or the address.
	Text       string `json:"text"`
	Command    string `json:"command"`
	PowerShell bool   `json:"powerShell"`
	// Unfenced is set if Claude asks to run the command outside the fence.
	Unfenced bool `json:"unfenced"`
	// Input is the request as sent, for a tool that we do not know.
	Input string `json:"input"`
	// Isolated is set for a subagent that is to work on a copy of the folder, elsewhere.
	Isolated bool `json:"-"`
}

func (Call) Kind() string { return "call" }

// Unusual reports whether a call is to a known tool, with an option whose reach is not known.
func (c Call) Unusual() bool { return c.Tool == ToolOther && toolNamed(c.Name) != ToolOther }

// Unknown reports whether a call is to a tool of Claude Code's whose reach is not known. Claude Code may let such a
// call through unasked.
func (c Call) Unknown() bool { return c.Tool == ToolOther && !IsConnector(c.Name) }

// Skill returns the name of the skill that a call loads, if it loads one.
func (c Call) Skill() string {
	if c.Name == "Skill" {
		return gjson.Get(c.Input, "skill").Str
	}
	return ""
}

// FilePattern returns the pattern of a search for names, which may lead anywhere from its Path.
func (c Call) FilePattern() string {
	if c.Name == "Glob" {
		return c.Text
	}
	return ""
}

func readCall(id, name string, input gjson.Result) Call {
	call := Call{ID: id, Name: name, Tool: toolNamed(name)}
	switch call.Tool {
	case ToolRead, ToolWrite, ToolEdit:
		call.Path = cmp.Or(field(input, "file_path"), field(input, "notebook_path"))
	case ToolSearch:
		call.Path, call.Text = cmp.Or(field(input, "path"), field(input, "filePath")), field(input, "pattern")
	case ToolShell:
		call.Command, call.Text = field(input, "command"), field(input, "description")
		call.PowerShell, call.Unfenced = name == "PowerShell", input.Get("dangerouslyDisableSandbox").Bool()
		if call.Command == "" {
			call.Tool = ToolOther
		}
	case ToolFetch:
		call.Text = field(input, "url")
	case ToolWebSearch:
		call.Text = field(input, "query")
	case ToolHelper:
		call.Text, call.Isolated = field(input, "description"), input.Get("isolation").Str != ""
	}
	if call.Tool == ToolOther || call.Tool == ToolInternal {
		call.Input = excerpt(input.Raw, maxPreview)
	}
	return call
}
