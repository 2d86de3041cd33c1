package agent_test

import (
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
)

const resultLine = `{"type":"result","subtype":"success","session_id":"s"}`

func startStandIn(t *testing.T, acts ...agenttest.Act) *run {
	return start(t, agent.Launch{Program: agent.Program{Path: agenttest.StandIn(t, acts...)}, Folder: t.TempDir()})
}

func TestAHugeLineEndsNothing(t *testing.T) {
	r := startStandIn(t,
		agenttest.PrintHuge(`{"type":"user","message":{"content":[{"type":"tool_result","content":"`, 70<<20, `","tool_use_id":"c"}]}}`),
		agenttest.Print(resultLine))
	result := next[agent.CallResult](r)
	equal(t, "result", []any{result.Call, len(result.Output) < 5000}, []any{"c", true})
	equal(t, "ending", next[agent.Ended](r).Reason, agent.Finished)
}

func TestWhatIsUnknownIsPassedOverOrTurnedDown(t *testing.T) {
	r := startStandIn(t,
		agenttest.Print("not JSON", `{"type":"novel"}`, `{"type":"assistant","message":{"content":[{"type":"novel"}]}}`,
			`{"type":"control_request","request_id":"r1","request":{"subtype":"novel"}}`),
		agenttest.Await(`"request_id":"r1","subtype":"error"`),
		agenttest.Print(`{"type":"control_request","request_id":"r2","request":{"subtype":"elicitation","mcp_server_name":"s","requested_schema":{"properties":{"a":{"type":"object"}}}}}`),
		agenttest.Await(`"action":"decline"`), agenttest.Print(resultLine))
	next[agent.Ended](r)
	equal(t, "events", r.seen[1:], []agent.Event{agent.Fencing{}, agent.OwnRules{}, agent.InputDeclined{Server: "s"}, agent.Ended{Reason: agent.Finished}})
}

func TestAnApprovalAfterTheResultIsAnswered(t *testing.T) {
	r := startStandIn(t,
		agenttest.Print(resultLine, `{"type":"control_request","request_id":"late","request":{"subtype":"can_use_tool","tool_name":"Write"}}`),
		agenttest.Await(`"behavior":"allow"`), agenttest.Exit(7))
	r.Reply(next[agent.Ask](r), agent.Reply{Allow: true})
	equal(t, "exit", next[agent.Exited](r).Code, 7)
}

func TestAFloodAndAnExitLeaveTheLastWords(t *testing.T) {
	exit := next[agent.Exited](startStandIn(t, agenttest.FloodStderr(20<<20), agenttest.Stderr("out of memory"), agenttest.Exit(3)))
	equal(t, "exit", []any{exit.Code, strings.HasSuffix(exit.LastWords, "out of memory"), len(exit.LastWords) < 5000}, []any{3, true, true})
}

func TestAFrozenProcessHoldsUpNobody(t *testing.T) {
	r := startStandIn(t, agenttest.Freeze())
	next[agent.Ready](r)
	r.say(strings.Repeat("more than a pipe holds ", 100_000))
	r.Interrupt()
	r.Kill()
	equal(t, "killed", next[agent.Exited](r).Code != 0, true)
}
