package tracker

import (
	"tickmark/agent"
	"tickmark/tracker/command"
)

// Check is the verdict of a task's last test, build or lint command.
type Check string

// The verdicts. NotChecked claims nothing.
const (
	NotChecked  Check = ""
	CheckPassed Check = "passed"
	CheckFailed Check = "failed"
)

// Checked is a verdict. It is stored, so that opening a job need not parse its commands again.
type Checked struct {
	Owner   Key   `json:"owner"`
	Verdict Check `json:"verdict"`
}

func (Checked) Kind() string { return "checked" }

// Judge returns what a call's result says, if the call ran a test, build or lint command. It says
// NotChecked where the command's own status is hidden, as by a pipe.
func Judge(call *agent.Call, result agent.CallResult) (Check, bool) {
	if call.Tool != agent.ToolShell || !command.HoldsCheck(call.Command, DialectOf(call)) {
		return NotChecked, false
	}
	switch {
	case !result.Exited || !command.IsCheck(call.Command, DialectOf(call)):
		return NotChecked, true
	case result.Failed:
		return CheckFailed, true
	}
	return CheckPassed, true
}

// CheckIn returns the verdict in a result that has yet to be applied. A command that was declined or
// stopped has none.
func (t *Tracker) CheckIn(result agent.CallResult) (Checked, bool) {
	open := t.calls[result.Call]
	if open == nil || open.declined || t.job.Stopping {
		return Checked{}, false
	}
	verdict, ok := Judge(open.call, result)
	return Checked{Owner: t.OwnerOf(result.Call), Verdict: verdict}, ok
}

// DialectOf returns the language of a call's command.
func DialectOf(call *agent.Call) command.Dialect {
	if call.PowerShell {
		return command.PowerShell
	}
	return command.Bash
}
