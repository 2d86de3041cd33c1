package tracker

import (
	"regexp"
	"slices"

	"tickmark/agent"
	"tickmark/tracker/command"
)

// Check is the verdict of test, build and lint commands.
type Check string

// The verdicts. NotChecked claims nothing.
const (
	NotChecked  Check = ""
	CheckPassed Check = "passed"
	CheckFailed Check = "failed"
)

// Checked is the verdict of one command. It is stored, so that opening a job need not parse them again.
type Checked struct {
	Owner   Key   `json:"owner"`
	Verdict Check `json:"verdict"`
	// Names holds the checks that it ran, such as "pytest" or "go vet".
	Names []string `json:"names"`
}

func (Checked) Kind() string { return "checked" }

var (
	foundNoTests = regexp.MustCompile(`(?im)no tests? (ran|found|were found|to run|files)|\b(ran|running|collected) 0 (tests|items)|\b0 (passing|examples)\b|^(#|ℹ) tests 0$`)
	ranSomeTests = regexp.MustCompile(`(?im)^ok\s[^[]*$|\b(ran|running) [1-9]\d* tests?|\b[1-9]\d* (passed|passing)`)
)

// Judge returns what a call's result says, if the call ran a test, build or lint command. It claims
// nothing where the command's own status is hidden, as by a pipe, or where it found nothing to test.
func Judge(call *agent.Call, result agent.CallResult) (Checked, bool) {
	if call.Tool != agent.ToolShell {
		return Checked{}, false
	}
	checked := Checked{Names: command.Checks(call.Command, DialectOf(call))}
	switch {
	case checked.Names == nil:
		return checked, false
	case !result.Exited || !command.IsCheck(call.Command, DialectOf(call)):
	case result.Failed:
		checked.Verdict = CheckFailed
	case !foundNoTests.MatchString(result.Output) || ranSomeTests.MatchString(result.Output):
		checked.Verdict = CheckPassed
	}
	return checked, true
}

// checked lets a failure stand until that same check has been run again.
func (t *Tracker) checked(e Checked) {
	receipt := t.editReceipt(e.Owner)
	receipt.failing = without(receipt.failing, func(name string) bool { return slices.Contains(e.Names, name) })
	if e.Verdict == CheckFailed && len(e.Names) > 0 {
		receipt.failing = slices.Concat(receipt.failing, e.Names[len(e.Names)-1:])
	}
	if receipt.Check, receipt.checkedAt = e.Verdict, t.now; len(receipt.failing) > 0 {
		receipt.Check = CheckFailed
	}
}

// CheckIn returns the verdict in a result that has yet to be applied. A command that was declined or
// stopped has none.
func (t *Tracker) CheckIn(result agent.CallResult) (Checked, bool) {
	open := t.calls[result.Call]
	if open == nil || open.declined || t.job.Stopping {
		return Checked{}, false
	}
	checked, ok := Judge(open.call, result)
	checked.Owner = t.OwnerOf(result.Call)
	return checked, ok
}

// DialectOf returns the language of a call's command.
func DialectOf(call *agent.Call) command.Dialect {
	if call.PowerShell {
		return command.PowerShell
	}
	return command.Bash
}
