package present

import (
	"cmp"
	"net/url"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/widgets/words"
)

// Activity returns one plain line for an entry that is not a message.
func Activity(job *tracker.Job, entry *tracker.Entry) string {
	switch entry.Kind {
	case tracker.InputDeclined:
		return words.T("A connected tool asked for input and was told no: %s", entry.Text)
	case tracker.Restored:
		return Restored(job, job.Restores[entry.Number])
	}
	doing, done := deed(entry.Call)
	switch entry.State {
	case tracker.Underway:
		return doing
	case tracker.Asking:
		return words.T("Waiting for you: %s", doing)
	case tracker.Errored:
		return words.T("Did not work: %s", doing)
	case tracker.Declined:
		return words.T("Not allowed: %s", doing)
	case tracker.CutShort:
		return words.T("Cut short: %s", doing)
	}
	return done
}

// deed words a call as it happens, and once it has.
func deed(call *agent.Call) (doing, done string) {
	name, text := Name(call.Path), firstLine(call.Text)
	switch call.Tool {
	case agent.ToolRead:
		return words.T("Reading %s", name), words.T("Read %s", name)
	case agent.ToolSearch:
		return words.T("Looking through files"), words.T("Looked through files")
	case agent.ToolWrite:
		return words.T("Writing %s", name), words.T("Wrote %s", name)
	case agent.ToolEdit:
		return words.T("Editing %s", name), words.T("Edited %s", name)
	case agent.ToolShell:
		if text == "" {
			return words.T("Running a command"), words.T("Ran a command")
		}
		return words.T("Running “%s”", text), words.T("Ran “%s”", text)
	case agent.ToolFetch:
		if address, err := url.Parse(text); err == nil {
			text = cmp.Or(address.Hostname(), text)
		}
		return words.T("Visiting %s", text), words.T("Visited %s", text)
	case agent.ToolWebSearch:
		return words.T("Searching the web for “%s”", text), words.T("Searched the web for “%s”", text)
	case agent.ToolHelper:
		return words.T("A helper is working on “%s”", text), words.T("Gave “%s” to a helper", text)
	case agent.ToolQuestion:
		return words.T("Asking you a question"), words.T("Asked you a question")
	case agent.ToolPlan:
		return words.T("Showing you the plan"), words.T("You approved the plan")
	}
	return words.T("Using %s", agent.ReadableName(call.Name)), words.T("Used %s", agent.ReadableName(call.Name))
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}

// Work words a subagent or a background command.
func Work(work tracker.Work) string {
	if work.Helper {
		return words.T("A helper is working on “%s”", firstLine(work.Description))
	}
	return words.T("Still running: %s", firstLine(work.Description))
}
