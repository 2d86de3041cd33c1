package agent

import (
	"slices"
	"strconv"

	"tickmark/agent/fence"
)

// Program is a way to run Claude Code with no shell in between.
type Program struct {
	Path string
	// Args lead every call, as when Path is Node.js and the script comes first.
	Args []string
}

// Launch says how to start Claude Code.
type Launch struct {
	Program Program
	Env     []string
	// Folder is the job's, and Home the person's.
	Folder, Home string
	// Changeable and ReadOnly list the job's further folders. Claude is only told of them: given to Claude Code,
	// they would have their skills loaded unasked.
	Changeable, ReadOnly []string
	// Reserved lists the paths in the folder at which nothing may be made.
	Reserved []string
	// Standing is what the person wants of every job, or of every job in this folder.
	Standing []string
	// Off names the connectors that are not to be started.
	Off []string
	// Resume is the conversation to go on with.
	Resume string
	// IgnoreFolderSettings keeps the folder's own hooks, servers and rules from loading.
	IgnoreFolderSettings bool
	Model, Effort        string
	// MaxUSD counts from the start of the process, and MaxTurns from each message. Zero is no limit.
	MaxUSD   float64
	MaxTurns int
	// Fence is what Claude's commands are confined to. It is nil where they cannot be.
	Fence *fence.Config
}

// Tools that would move the work out of the folder, or wake Claude when nobody supervises it.
const disallowedTools = "EnterWorktree,ExitWorktree,CronCreate,CronDelete,CronList,ScheduleWakeup"

// prefixVariable names the program that Claude Code puts in front of every script. It takes no arguments of its own, since
// a connector is started with the whole value as the program's name.
const prefixVariable = "CLAUDE_CODE_SHELL_PREFIX"

// pinnedSettings outrank the person's and the folder's.
func (l Launch) pinnedSettings(f *fence.Fence) string {
	// A skill's inline commands would run with no callback, and so with no question, receipt or copy.
	settings := object{"disableSkillShellExecution": true}
	var denied []object
	for _, name := range l.Off {
		denied = append(denied, object{"serverName": name})
	}
	if denied != nil {
		settings["deniedMcpServers"] = denied
	}
	if f != nil {
		// Claude Code's own sandbox would keep the wrapper from its socket.
		settings["env"], settings["sandbox"] = object{prefixVariable: f.Wrapper(), "CLAUDE_CODE_TMPDIR": f.Notes()}, object{"enabled": false}
	}
	return string(marshal(settings))
}

func (l Launch) args(f *fence.Fence) []string {
	args := slices.Concat(l.Program.Args, []string{
		"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose",
		"--include-partial-messages", "--replay-user-messages",
		"--permission-prompt-tool=stdio", "--permission-mode=" + workingMode, "--disallowedTools=" + disallowedTools,
		// Otherwise a conversation that is resumed keeps the folders, instructions and scratch folder that it began with.
		"--system-prompt-snapshot=off",
		"--allowedTools=" + lookTool, "--settings=" + l.pinnedSettings(f),
	})
	add := func(wanted bool, flag string) {
		if wanted {
			args = append(args, flag)
		}
	}
	add(l.Resume != "", "--resume="+l.Resume)
	add(l.IgnoreFolderSettings, "--setting-sources=user")
	add(l.Model != "", "--model="+l.Model)
	add(l.Effort != "", "--effort="+l.Effort)
	add(l.MaxUSD > 0, "--max-budget-usd="+strconv.FormatFloat(l.MaxUSD, 'f', -1, 64))
	add(l.MaxTurns > 0, "--max-turns="+strconv.Itoa(l.MaxTurns))
	return args
}

func (l Launch) env() []string {
	// Enabled tools are not yet loaded ones. With "auto", many connected tools would defer them again.
	return slices.Concat(l.Env, []string{"CLAUDE_CODE_ENABLE_TODO_TOOLS=1", "ENABLE_TOOL_SEARCH=false"})
}
