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
		{"go test ./...", agent.CallResult{Exited: true, Output: "?   \tbake\t[no test files]"}, tracker.NotChecked, true},
		{"go test ./...", agent.CallResult{Exited: true, Output: "?   \tbake\t[no test files]\nok  \tbake/oven\t0.1s"}, tracker.CheckPassed, true},
		{"python3 -m unittest", agent.CallResult{Exited: true, Output: "Ran 0 tests in 0.000s\n\nOK"}, tracker.NotChecked, true},
		{"ls", agent.CallResult{Exited: true}, tracker.NotChecked, false},
	} {
		checked, judged := tracker.Judge(&agent.Call{Tool: agent.ToolShell, Command: c.command}, c.result)
		equal(t, c.command, []any{checked.Verdict, judged}, []any{c.want, c.judged})
	}
}

func TestAPassOnlyCountsForWhatItChecked(t *testing.T) {
	ran := func(name string, verdict tracker.Check) tracker.Checked {
		return tracker.Checked{Owner: 1, Verdict: verdict, Names: []string{name}}
	}
	s := begun()
	s.tell(create(1, "A"), set(1, agent.InProgress))
	equal(t, "another check passes", s.tell(ran("pytest", tracker.CheckFailed), ran("py_compile", tracker.CheckPassed)).Task(1).Check, tracker.CheckFailed)
	job := s.tell(ran("pytest", tracker.CheckPassed))
	equal(t, "the same one passes", job.Task(1).Check, tracker.CheckPassed)

	cache, edit := step(1, 1, "add cache 1"), step(2, 1, "add code 1")
	cache.Since, edit.Since = job.Updated.UnixMilli()-1, job.Updated.UnixMilli()+1
	equal(t, "what the check itself wrote", s.tell(cache).Task(1).Check, tracker.CheckPassed)
	equal(t, "the code changes", s.tell(edit).Task(1).Check, tracker.NotChecked)
}
