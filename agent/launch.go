package agent

import (
	"slices"
	"strconv"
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
	Folder  string
	// Resume is the conversation to go on with.
	Resume string
	// IgnoreFolderSettings keeps the folder's own hooks, servers and rules from loading.
	IgnoreFolderSettings bool
	Model, Effort        string
	// MaxUSD counts from the start of the process, and MaxTurns from each message. Zero is no limit.
	MaxUSD   float64
	MaxTurns int
}

// instructions is appended to the system prompt, since models do not plan in writing unasked.
const instructions = `You are running inside Tickmark, a desktop app for people who do not use a terminal.
The person watches your task list as a checklist, and it is their main view of your work.
- Unless the request takes a single step, plan first: create every task before you change anything.
- Keep tasks short, concrete and in plain words, in the language that the person writes in. Give each an activeForm.
- Work on one task at a time. Mark it in_progress just before you start, and completed as soon as it is really done.
- Never mark a task completed that is not. Delete a task that is no longer needed, and add one when you find more work.
- Finish with a few plain sentences on what you did and anything that the person should know. Avoid jargon.`

// Tools that would move the work out of the folder, or wake Claude when nobody supervises it.
const disallowedTools = "EnterWorktree,ExitWorktree,CronCreate,CronDelete,CronList,ScheduleWakeup"

// pinnedSettings outrank the person's and the folder's. A skill's inline commands would run with no
// callback, and so with no question, receipt or copy.
const pinnedSettings = `{"disableSkillShellExecution":true}`

func (l Launch) args() []string {
	args := slices.Concat(l.Program.Args, []string{
		"-p", "--input-format=stream-json", "--output-format=stream-json", "--verbose",
		"--include-partial-messages", "--replay-user-messages",
		"--permission-prompt-tool=stdio", "--permission-mode=" + workingMode, "--disallowedTools=" + disallowedTools,
		"--settings=" + pinnedSettings,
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
