package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// known is a tool of Claude Code's whose reach is understood, for as long as it is given only these options.
type known struct {
	tool    Tool
	options string
}

const shellOptions = "command description timeout run_in_background dangerouslyDisableSandbox"

// tools classifies every tool of the versions that are tested. Any other, and any call with another option, is
// ToolOther. So is an option that has a ! in front: that is known to reach further than its tool.
var tools = map[string]known{
	"Read":         {ToolRead, "file_path limit offset pages allow_large"},
	lookTool:       {ToolRead, "file_path page"},
	"Glob":         {ToolSearch, "path pattern"},
	"Grep":         {ToolSearch, "path pattern glob type output_mode context head_limit offset multiline -A -B -C -i -n -o"},
	"LSP":          {ToolSearch, "operation filePath line character query"},
	"Write":        {ToolWrite, "file_path content"},
	"Edit":         {ToolEdit, "file_path old_string new_string replace_all"},
	"MultiEdit":    {ToolEdit, "file_path edits"},
	"NotebookEdit": {ToolEdit, "notebook_path cell_id cell_type edit_mode new_source"},
	"Bash":         {ToolShell, shellOptions},
	"PowerShell":   {ToolShell, shellOptions},
	"Monitor":      {ToolShell, "command description timeout_ms persistent !ws"},
	"WebFetch":     {ToolFetch, "url prompt offset"},
	"WebSearch":    {ToolWebSearch, "query allowed_domains blocked_domains"},
	"Agent":        {ToolHelper, helperOptions},
	"Task":         {ToolHelper, helperOptions},

	"AskUserQuestion": {ToolQuestion, "questions answers annotations metadata"},
	"ExitPlanMode":    {ToolPlan, "plan planFilePath allowedPrompts"},

	"TaskCreate": {ToolTasks, "subject description activeForm metadata"},
	"TaskUpdate": {ToolTasks, "taskId subject description activeForm status owner addBlockedBy addBlocks metadata"},
	"TaskList":   {ToolTasks, ""},
	"TaskGet":    {ToolTasks, "taskId"},
	"TodoWrite":  {ToolTasks, "todos"},

	"ToolSearch":     {ToolInternal, "query max_results"},
	"Skill":          {ToolInternal, "skill args"},
	"EnterPlanMode":  {ToolInternal, ""},
	"TaskStop":       {ToolInternal, "task_id shell_id"},
	"TaskOutput":     {ToolInternal, "task_id block timeout"},
	"ReportFindings": {ToolInternal, "findings level"},

	// The first two reach the person's other conversations, which no fence holds. The last runs a script.
	"ListAgents":  {ToolOther, ""},
	"SendMessage": {ToolOther, ""},
	"Workflow":    {ToolOther, ""},
}

const helperOptions = "description prompt subagent_type model effort run_in_background isolation"

func toolNamed(name string) Tool { return cmp.Or(tools[name].tool, ToolOther) }

// understood reports whether a call has only options whose reach is known.
func understood(name string, input gjson.Result) bool {
	options := strings.Fields(tools[name].options)
	for option := range input.ForEach {
		if input.IsObject() && !slices.Contains(options, option.Str) {
			return false
		}
	}
	return true
}

// readCheckedCall is readCall for a call that is about to run, whose input Claude Code has checked and repaired.
func readCheckedCall(id, name string, input gjson.Result) Call {
	call := readCall(id, name, input)
	if !understood(name, input) {
		call.Tool, call.Input = ToolOther, excerpt(input.Raw, maxPreview)
	}
	return call
}
