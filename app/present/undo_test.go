package present

import (
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/undo"
)

func TestWhatAConnectorSentCannotBeRecalled(t *testing.T) {
	call := agent.Call{ID: "1", Tool: agent.ToolOther, Name: "mcp__calendar__invite"}
	events := tracker.New()
	for _, event := range []agent.Event{tracker.Sent{Text: "Invite them"}, call, agent.CallResult{Call: "1"}} {
		events.Apply(tracker.Record{Event: event})
	}
	job := events.View()
	card := Risk(job, tracker.Ask{Call: call, Consequence: tracker.Consequence{Risk: tracker.RiskBeyond}})
	preview := strings.Join(PlanNotes(job, tracker.Target{Reach: tracker.OneRequest, Request: 1}, undo.Plan{}), " ")
	if !strings.Contains(card, "cannot be recalled") || !strings.Contains(preview, "cannot be recalled: calendar: invite") {
		t.Errorf("the card says %q, and the preview %q", card, preview)
	}
}
