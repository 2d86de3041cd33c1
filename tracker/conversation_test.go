package tracker

import (
	"testing"

	"tickmark/agent"
)

func TestAMessageThatComesWhileFilesAreExaminedIsANewRequest(t *testing.T) {
	tracker := New()
	for _, event := range []agent.Event{
		Sent{ID: "1", Text: "Add it up"}, agent.Init{}, agent.Heard{ID: "1"}, agent.Ended{Reason: agent.Finished},
		Sent{ID: "2", Text: "Now chart it"}, Sent{ID: "3", Text: "In green"},
	} {
		tracker.Apply(Record{Event: event})
	}
	if requests := tracker.View().Requests; len(requests) != 2 || requests[1].Text != "Now chart it" {
		t.Errorf("got %+v", requests)
	}
}
