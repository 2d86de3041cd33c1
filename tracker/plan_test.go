package tracker_test

import (
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

func TestRows(t *testing.T) {
	batched := func(id, order int, subject string) agent.TaskCreated {
		e := create(id, subject)
		e.Batch, e.Order = "b", order
		return e
	}
	todos := func(status agent.Status, subjects ...string) (e agent.TodosWritten) {
		for _, subject := range subjects {
			e.Tasks = append(e.Tasks, agent.TaskState{Subject: subject, Status: status})
		}
		return e
	}
	for name, c := range map[string]struct {
		events []any
		want   string
	}{
		"creations keep the order of the calls": {
			[]any{batched(2, 3, "C"), batched(1, 6, "F"), batched(4, 1, "A"), batched(3, 5, "E"), batched(6, 2, "B"), batched(5, 4, "D")},
			"A pending, B pending, C pending, D pending, E pending, F pending",
		},
		"finished rows outlive an empty list": {
			[]any{create(1, "A"), set(1, agent.Completed), agent.TasksRead{Whole: true}}, "A completed",
		},
		"an id that comes again starts a plan": {[]any{create(1, "A"), create(1, "B")}, "A pending | B pending"},
		"a new conversation starts a plan": {
			[]any{create(1, "A"), agent.Init{Conversation: "other"}, create(2, "B")}, "A pending | B pending",
		},
		"an update may overtake its creation": {
			[]any{set(2, agent.InProgress), batched(1, 1, "A"), batched(2, 2, "B")}, "A pending, B in_progress",
		},
		"a read has the last word": {
			[]any{create(1, "A"), create(2, "B"), agent.TasksRead{Whole: true, Tasks: []agent.TaskState{
				{ID: "2", Subject: "Bee", Status: agent.Completed}, {ID: "3", Subject: "C", Status: agent.Pending},
			}}},
			"A deleted, Bee completed, C pending",
		},
		"an unknown status ticks nothing": {[]any{create(1, "A"), set(1, "done")}, "A pending"},
		"a rewritten list keeps what it drops": {
			[]any{todos(agent.Pending, "A", "B", "B"), todos(agent.Completed, "B", "C")},
			"B completed, C completed, A deleted, B deleted",
		},
		"a fresh list follows a finished one": {
			[]any{todos(agent.Completed, "A"), todos(agent.Pending), todos(agent.Pending, "B")}, "A completed | B pending",
		},
	} {
		equal(t, name, rows(begun().tell(c.events...)), c.want)
	}
}

func TestADependencyMayOvertakeItsTaskInARecording(t *testing.T) {
	s := newStory(tracker.NewForRecording(true))
	job := s.tell(create(1, "A"), agent.TaskUpdated{ID: "1", BlockedBy: []string{"2"}}, create(2, "B"))
	equal(t, "blockers", job.Task(1).BlockedBy, []tracker.Key{2})
	job = s.tell(set(2, agent.Completed))
	equal(t, "kept, waited for", []int{len(job.Task(1).BlockedBy), len(job.Waiting(job.Task(1)))}, []int{1, 0})
	job = s.tell(set(2, agent.Deleted))
	equal(t, "blockers after a deletion", len(job.Task(1).BlockedBy), 0)
	equal(t, "was done", job.Task(2).WasDone, true)
}

func TestAWishStandsUntilClaudeConfirmsIt(t *testing.T) {
	s := begun()
	job := s.tell(create(1, "A"), tracker.Sent{ID: "1", Skip: 1}, tracker.Sent{ID: "2", Add: "Add a map."}, create(2, "Other"))
	equal(t, "requests", []any{len(job.Wishes), job.SkipRequested(1)}, []any{2, true})
	equal(t, "requests", len(s.tell(set(1, agent.Deleted), create(3, "add a map")).Wishes), 0)
}

func TestWorkBesideAnotherTaskIsShared(t *testing.T) {
	work := func(id string) []any { return []any{agent.Call{ID: id, Tool: agent.ToolWrite}, agent.Began{Call: id}} }
	job := begun().tell(create(1, "A"), create(2, "B"), create(3, "C"), create(4, "D"),
		set(1, agent.InProgress), set(2, agent.InProgress), work("x"),
		set(1, agent.Completed), set(3, agent.InProgress), work("y"),
		set(4, agent.InProgress), set(2, agent.Completed), set(3, agent.Completed), work("z"))
	equal(t, "shared", []bool{job.Task(1).Shared, job.Task(2).Shared, job.Task(3).Shared, job.Task(4).Shared}, []bool{true, true, true, false})
	equal(t, "calls", []int{job.Receipt(tracker.SeveralTasks).Calls, job.Task(4).Calls}, []int{2, 1})
}
