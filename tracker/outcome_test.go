package tracker_test

import (
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

func TestOutcomes(t *testing.T) {
	stop, crash := tracker.Halted{Cause: tracker.ByStop}, agent.Exited{Code: 1, LastWords: "oh"}
	busy := []any{
		create(1, "A"), set(1, agent.InProgress), agent.Call{ID: "c", Tool: agent.ToolShell}, agent.Typing{Text: "I"},
		agent.WorkStarted{ID: "w"}, agent.InputDeclined{Server: "s"},
	}
	for name, c := range map[string]struct {
		events  []any
		outcome tracker.Outcome
		cause   tracker.Cause
	}{
		"no list":                     {[]any{finished}, tracker.Done, tracker.ByFinishing},
		"a dropped task":              {[]any{create(1, "A"), set(1, agent.Deleted), finished}, tracker.Done, tracker.ByFinishing},
		"an open task":                {[]any{busy, finished}, tracker.Unfinished, tracker.ByFinishing},
		"no ending":                   {busy, tracker.Unknown, ""},
		"a stop outranks a result":    {[]any{busy, stop, finished, crash}, tracker.Stopped, tracker.ByStop},
		"stragglers after a stop":     {[]any{stop, settled, busy}, tracker.Stopped, tracker.ByStop},
		"a limit explains an exit":    {[]any{agent.Ended{Reason: agent.TurnLimit}, crash}, tracker.Limit, tracker.ByTurnLimit},
		"a usage limit":               {[]any{agent.Ended{Reason: agent.Failed, Fault: agent.FaultUsageLimit}}, tracker.Limit, tracker.ByFault},
		"an exit with no result":      {[]any{busy, crash}, tracker.Failed, tracker.ByCrash},
		"an exit after the result":    {[]any{finished, crash}, tracker.Done, tracker.ByFinishing},
		"an exit with work under way": {[]any{busy, finished, crash}, tracker.Failed, tracker.ByCrash},
		"an old stop does not explain a new crash": {
			[]any{stop, settled, tracker.Sent{ID: "again"}, crash}, tracker.Failed, tracker.ByCrash,
		},
		"a follow-up mends a failure": {[]any{crash, settled, turn(), finished}, tracker.Done, tracker.ByFinishing},
	} {
		t.Run(name, func(t *testing.T) {
			job := begun().tell(c.events, settled)
			equal(t, "ending", []any{job.Outcome, job.Ending.Cause}, []any{c.outcome, c.cause})
			if c.cause == tracker.ByCrash {
				equal(t, "detail", job.Ending.Detail, "oh")
			}
			atRest(t, job)
		})
	}
}

func TestAsksAreStateAndKeepAJobRunning(t *testing.T) {
	s := begun()
	job := s.tell(finished, settled, agent.Ask{ID: "1"}, agent.Ask{ID: "2"}, agent.Ask{ID: "3"}, agent.Withdrawn{ID: "2"})
	equal(t, "job", []any{job.Outcome, len(job.Asks), job.Asks[1].ID, s.Quiet()}, []any{tracker.Running, 2, "3", false})
	job = s.tell(tracker.Answered{ID: "1"}, tracker.Answered{ID: "1"}, tracker.Answered{ID: "3", Allowed: true})
	equal(t, "declined, quiet", []any{job.Receipt(tracker.NoTask).Declined, s.Quiet()}, []any{1, true})
}

func TestOnlyClaudeIsASignOfLife(t *testing.T) {
	s := begun()
	start := s.now
	equal(t, "alive", s.tell(time.Minute, agent.Cost{USD: 1}, tracker.PauseSet{On: true}).Alive, start)
	equal(t, "alive", s.tell(agent.Typing{}).Alive, s.now)
}

func TestCostIsSharedOutAndNeverCountedTwice(t *testing.T) {
	s := begun()
	job := s.tell(create(1, "A"), create(2, "B"), set(1, agent.InProgress), agent.Cost{USD: 1},
		set(1, agent.Completed), set(2, agent.InProgress), agent.Cost{USD: 3}, agent.Cost{USD: 2},
		set(2, agent.Completed), agent.Cost{USD: 7}, agent.Ended{Reason: agent.Finished, USD: 8}, settled)
	equal(t, "shares", []float64{job.USD, job.Receipt(tracker.NoTask).USD, job.Task(1).USD, job.Task(2).USD}, []float64{8, 2, 2, 4})
	request := func(conversation string, reason agent.Reason, total float64) float64 {
		return s.tell(agent.Ready{}, agent.Init{Conversation: conversation}, agent.Ended{Reason: reason, USD: total}, settled).USD
	}
	equal(t, "after a resume", request("c", agent.Finished, 9), 9)
	equal(t, "after a failed start", request("c", agent.Failed, 0), 9)
	equal(t, "after another resume", request("c", agent.Finished, 10), 10)
	equal(t, "after a resume that lost the total", request("c", agent.Finished, 1), 11)
	equal(t, "in a new conversation", request("new", agent.Finished, 4), 15)
}

func TestTimeSurvivesAClockThatIsSetBack(t *testing.T) {
	s := begun()
	s.tell(create(1, "A"), create(2, "B"), create(3, "C"), set(1, agent.InProgress), time.Minute, agent.Said{Text: "a"})
	job := s.tell(-time.Hour, agent.Said{Text: "b"}, time.Minute)
	equal(t, "times", []time.Duration{job.Clock.Read(s.now), job.Task(1).Clock.Read(s.now)}, []time.Duration{2 * time.Minute, 2 * time.Minute})
	job = s.tell(set(1, agent.Completed), set(2, agent.InProgress), 4*time.Minute, set(2, agent.Completed), set(3, agent.InProgress), time.Minute)
	left, known := job.TimeLeft(s.now)
	equal(t, "time left", []any{left, known}, []any{2 * time.Minute, true})
	job = s.tell(finished, settled, time.Hour, turn(), time.Minute)
	equal(t, "time at work", job.Clock.Read(s.now), 8*time.Minute)
}

func TestWaitingForThePersonIsNotATasksTime(t *testing.T) {
	s := begun()
	job := s.tell(create(1, "A"), set(1, agent.InProgress), time.Minute,
		tracker.Asked{ID: "a"}, time.Hour, tracker.Answered{ID: "a", Allowed: true}, time.Minute,
		tracker.Held{Hold: tracker.HeldByPause}, time.Hour, tracker.Held{}, time.Minute, set(1, agent.Completed))
	equal(t, "times", []time.Duration{job.Clock.Read(s.now), job.Task(1).Clock.Read(s.now)}, []time.Duration{123 * time.Minute, 3 * time.Minute})
}
