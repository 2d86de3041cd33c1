package tracker_test

import (
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

func TestJudge(t *testing.T) {
	for _, c := range []struct {
		command string
		result  agent.CallResult
		want    tracker.Check
		judged  bool
	}{
		{"go test ./...", agent.CallResult{Exited: true}, tracker.CheckPassed, true},
		{"go test ./...", agent.CallResult{Exited: true, Failed: true}, tracker.CheckFailed, true},
		{"go test ./...", agent.CallResult{Failed: true}, tracker.NotChecked, true},
		{"go test ./... | tail", agent.CallResult{Exited: true}, tracker.NotChecked, true},
		{"ls", agent.CallResult{Exited: true}, tracker.NotChecked, false},
	} {
		verdict, judged := tracker.Judge(&agent.Call{Tool: agent.ToolShell, Command: c.command}, c.result)
		equal(t, c.command, []any{verdict, judged}, []any{c.want, c.judged})
	}
}
