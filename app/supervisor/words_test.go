package supervisor_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/agent/agenttest"
	"tickmark/tracker"
)

func TestTheSummaryStaysTheAnswerAfterAReminder(t *testing.T) {
	s := newStory(t, nil)
	s.On("these tasks are still open", agenttest.Do(agenttest.Update("1", "completed")), agenttest.Do(agenttest.Say("Ticked.")))
	s.start(plan("Sum"), mark(1, "in_progress"), write("sums.csv", "1"), say("The total is 40. Shall I send it?"))
	s.ends(tracker.Done)
	s.restart()
	s.equal("the answer", s.job.View().Closing, "The total is 40. Shall I send it?")
}

func TestACallOutsideAnyTaskCanBeFound(t *testing.T) {
	s := newStory(t, nil, allowShell)
	s.start(plan("Check"), shell("ls"), mark(1, "completed"))
	view := s.ends(tracker.Done)
	s.equal("rows beside the tasks", view.Apart(), []tracker.Key{tracker.NoTask})
	s.equal("its call", view.Entries.At(view.Receipt(tracker.NoTask).Activity[0]).Call.Command, "ls")
}

func TestAMessageThatAHookBlocksIsNotDone(t *testing.T) {
	agenttest.NeedBash(t)
	s := newStory(t, nil, settings(`{"hooks": {"UserPromptSubmit": [{"hooks": [{"type": "command", "command": "echo No customer lists >&2; exit 2"}]}]}}`))
	s.start(say("Sorted."))
	view := s.ends(tracker.Failed)
	s.equal("the ending and the message", []any{view.Ending.Fault, strings.Contains(view.Ending.Detail, "No customer lists"), view.Entries.At(0).State},
		[]any{agent.FaultBlocked, true, tracker.CutShort})
}

func TestStartingAfreshLeavesOpenTasksOpen(t *testing.T) {
	s := newStory(t, nil)
	s.start(plan("Alpha", "Beta"), task(1), say("Pausing."))
	s.ends(tracker.Unfinished)
	s.restart()
	s.must(os.RemoveAll(filepath.Join(s.Home, ".claude", "projects")))
	s.followUp(say("I am back."))
	s.ends(tracker.Failed)
	s.must(s.job.Continue(goOn))
	view := s.ends(tracker.Unfinished)
	s.equal("the list", []any{len(view.Tasks()), view.Closing}, []any{2, "I am back."})

	s.followUp(plan("Beta"), task(1))
	s.equal("the new list", len(s.ends(tracker.Done).Tasks()), 1)
}

func TestARequestThatIsRefusedEachTimeStartsAfresh(t *testing.T) {
	s, refuse := newStory(t, nil), reply{agenttest.Fail(400, "invalid_request_error", "bad image")}
	s.start(refuse)
	first := s.ends(tracker.Failed)
	s.followUp(refuse)
	s.equal("stuck", []bool{first.Stuck(), s.ends(tracker.Failed).Stuck()}, []bool{false, true})
	s.followUp(say("Here I am."))
	s.equal("a new conversation", s.ends(tracker.Done).Conversation != first.Conversation, true)
}
