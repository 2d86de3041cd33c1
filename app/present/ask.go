package present

import (
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/command"
	"tickmark/widgets/words"
)

// AskTitle says what a request is for, by the act of it that matters most.
func AskTitle(ask tracker.Ask) string {
	does := func(kind command.Kind, outside bool) bool {
		return slices.ContainsFunc(ask.Consequence.Acts, func(act tracker.Act) bool { return act.Kind == kind && (act.Outside || !outside) })
	}
	switch {
	case agent.IsConnector(ask.Call.Name):
		connector, act, _ := strings.Cut(agent.ReadableName(ask.Call.Name), ": ")
		return words.T("Claude wants the connector “%[1]s” to do this: %[2]s", connector, act)
	case ask.Call.Skill() != "":
		return words.T("Claude wants to follow the skill “%s”", Plain(ask.Call.Skill()))
	case ask.Call.Tool == agent.ToolOther:
		return words.T("Claude wants to use a tool that Tickmark does not know")
	case ask.Call.Tool == agent.ToolWebSearch:
		return words.T("Claude wants to search the web")
	case does(command.DiscardHistory, false):
		return words.T("Claude wants to discard git history")
	case does(command.Delete, true):
		return words.T("Claude wants to delete files outside the folder")
	case does(command.Delete, false):
		return words.T("Claude wants to delete files")
	case does(command.Install, false):
		return words.T("Claude wants to install software")
	case does(command.Write, true), does(command.Move, true):
		return words.T("Claude wants to write outside the folder")
	case does(command.Program, false):
		return words.T("Claude wants to run a program")
	case does(command.Network, false):
		return words.T("Claude wants to reach a website")
	case does(command.Move, false):
		return words.T("Claude wants to move or rename files")
	case does(command.Write, false):
		return words.T("Claude wants to change a file")
	case does(command.Read, true):
		return words.T("Claude wants to read outside the folder")
	case does(command.Read, false):
		return words.T("Claude wants to read files")
	}
	return words.T("Claude wants your approval")
}

// Acts says, a line for each, what a request does that its title does not.
func Acts(ask tracker.Ask) []string {
	var lines []string
	acts := ask.Consequence.Acts
	for _, act := range acts {
		names := Some(act.Names, 0)
		switch {
		case agent.IsConnector(ask.Call.Name):
		case ask.Call.Tool == agent.ToolOther:
			lines = append(lines, words.T("Uses: %s", agent.ReadableName(ask.Call.Name)))
		case act.Kind == command.Program && len(acts) == 1, act.Kind == command.Read && !act.Outside && len(acts) > 1,
			ask.Call.Tool == agent.ToolWebSearch:
		case act.Kind == command.DiscardHistory:
			lines = append(lines, words.T("Discards work or history that git keeps."))
		case names == "":
			lines = append(lines, actLine(act.Kind, words.T("cannot be told from the request")))
		case act.Unknown && act.Kind != command.Program && act.Kind != command.Install:
			lines = append(lines, actLine(act.Kind, words.T("%s, and others that cannot be told from the request", names)))
		default:
			lines = append(lines, actLine(act.Kind, names))
		}
	}
	return lines
}

func actLine(kind command.Kind, names string) string {
	switch kind {
	case command.Read:
		return words.T("Reads: %s", names)
	case command.Write:
		return words.T("Writes: %s", names)
	case command.Move:
		return words.T("Moves or renames: %s", names)
	case command.Delete:
		return words.T("Deletes: %s", names)
	case command.Install:
		return words.T("Installs: %s", names)
	case command.Network:
		return words.T("Reaches: %s", names)
	}
	return words.T("Runs: %s", names)
}

// Risk says whether a request could be undone, and if not, why.
func Risk(job *tracker.Job, ask tracker.Ask) string {
	c := ask.Consequence
	folder, names := Name(job.Folder), Some(c.AtRisk, 0)
	only := func(kinds ...command.Kind) bool {
		return !slices.ContainsFunc(c.Acts, func(act tracker.Act) bool { return !slices.Contains(kinds, act.Kind) })
	}
	switch {
	case agent.IsConnector(ask.Call.Name):
		return words.T("What a connected tool sends or changes elsewhere cannot be recalled.")
	case c.Risk == tracker.RiskRuns:
		return words.T("This can make Claude Code or git run commands later, with no fence: %s.", names)
	case c.Risk == tracker.RiskLinked:
		return words.T("This may not be undoable: %s is also a file under another name, perhaps outside the folder.", names)
	case c.Risk == tracker.RiskNoCheckpoint:
		return words.Sentences(words.T("This cannot be undone."), Protection(job.Protection))
	case c.Risk == tracker.RiskHistory && names != "":
		return words.T("This cannot be undone: it can reach git history, of which no copy is saved (%s).", names)
	case c.Risk == tracker.RiskHistory:
		return words.T("This cannot be undone: no copy of git history is saved.")
	case c.Risk == tracker.RiskNotSaved:
		return words.T("This may not be undoable: no copy is saved of %s.", names)
	case c.Risk == tracker.RiskOutside:
		return words.T("This cannot be undone, as it is outside %s.", folder)
	case len(c.Acts) == 0:
		return ""
	case only(command.Read):
		return words.T("This changes nothing, but what is read is sent to Claude.")
	case only(command.Read, command.Network):
		return words.T("This changes no files. What is sent over the internet cannot be taken back.")
	case c.Fenced:
		return words.T("It runs inside the fence, and can be undone.")
	case c.Risk == tracker.RiskBeyond:
		return words.T("Changes inside %s can be undone. A program can also act outside it.", folder)
	}
	return words.T("This can be undone.")
}

// Rule says exactly what a rule lets through.
func Rule(rule tracker.Rule) string {
	switch rule.Kind {
	case tracker.RuleSite:
		return words.T("reading pages of %s", rule.Value)
	case tracker.RuleProgramSite:
		return words.T("programs reaching %s", rule.Value)
	case tracker.RuleWebSearch:
		return words.T("any web search")
	case tracker.RuleTool:
		return words.T("any use of %s", agent.ReadableName(rule.Value))
	case tracker.RuleRead:
		return words.T("reading %s", rule.Value)
	case tracker.RuleWrite:
		return words.T("writing %s", rule.Value)
	}
	if len(rule.Scripts) > 0 {
		return words.T("exactly this command, until %s changes", words.List(rule.Scripts))
	}
	return words.T("exactly this command")
}

// Waiting says what a job waits for from the person.
func Waiting(ask tracker.Ask) string {
	if ask.Type() == agent.AskQuestions || ask.Type() == agent.AskForm {
		return words.T("Waiting for your answer")
	}
	return words.T("Waiting for your approval")
}
