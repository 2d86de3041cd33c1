package tracker_test

import (
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

func TestGoingBack(t *testing.T) {
	s := begun()
	job := s.tell(create(1, "A"), create(2, "B"), create(3, "C"),
		set(1, agent.InProgress), step(1, 1, "add a 1"), set(1, agent.Completed),
		set(2, agent.InProgress), step(2, 2, "add b 2"), set(2, agent.Completed), set(3, agent.Deleted), finished, settled)
	equal(t, "tasks", [][]tracker.Key{job.TasksFrom(0), job.TasksFrom(2), job.TasksFrom(3)}, [][]tracker.Key{{1, 2}, {2}, nil})
	equal(t, "first step", job.Task(2).From, 2)

	back := func(reach tracker.Reach, files string, tasks ...tracker.Key) []any {
		if s.tell(tracker.GoingBack{Reach: reach}).Restoring == nil {
			t.Error("the restore was not announced")
		}
		job = s.tell(tracker.WentBack{Reach: reach, Step: job.Steps + 1, Tasks: tasks, Files: step(0, 0, files).Files})
		_, reversible := job.Reversible()
		return []any{job.Outcome, job.Counts.Done, net(&job.All), reversible && job.Restoring == nil}
	}
	equal(t, "a task", back(tracker.BeforeTask, "delete b 2", 2), []any{tracker.Unfinished, 1, "added a", true})
	equal(t, "reversed", back(tracker.Reversal, "add b 2", 2), []any{tracker.Done, 2, "added a, added b", false})
	equal(t, "the job", back(tracker.WholeJob, "delete b 2", 1, 2), []any{tracker.Undone, 1, "added a", true})
	equal(t, "a kept file", back(tracker.SomeFiles, "delete a 1"), []any{tracker.Undone, 0, "", true})
	equal(t, "that reversed", back(tracker.Reversal, "add a 1"), []any{tracker.Undone, 1, "added a", false})
	equal(t, "untold", job.Untold, 5)

	job = s.tell(turn(), set(1, agent.InProgress), set(1, agent.Completed), finished, settled)
	equal(t, "redone", []any{job.Untold, job.Task(1).Done(), job.Task(2).Done(), job.Outcome}, []any{0, true, false, tracker.Unfinished})
	back(tracker.SomeFiles, "delete a 1")
	_, reversible := s.tell(tracker.Freed{}).Reversible()
	equal(t, "reversible once freed", reversible, false)
}

func TestWorkAfterGoingBack(t *testing.T) {
	undone := func(status agent.Status) *story {
		s := begun()
		s.tell(create(1, "A"), set(1, agent.InProgress), step(1, 1, "add a 1"), set(1, status), finished, settled,
			tracker.WentBack{Reach: tracker.WholeJob, Step: 2, Tasks: []tracker.Key{1}, Files: step(0, 0, "delete a 1").Files}, turn())
		return s
	}
	state := func(job *tracker.Job) []any {
		return []any{job.Task(1).Undone, net(&job.Task(1).Changes), job.Task(1).From, job.Counts.Done, job.Counts.Total}
	}
	for _, status := range []agent.Status{agent.InProgress, agent.Completed} {
		equal(t, "done again", state(undone(status).tell(set(1, agent.InProgress), step(3, 1, "add b 2"))), []any{false, "added b", 3, 0, 1})
		equal(t, "dropped", state(undone(status).tell(set(1, agent.Deleted))), []any{true, "added a", 1, 0, 0})

		s := undone(status)
		job := s.tell(create(2, "B"), set(2, agent.InProgress))
		equal(t, "in progress", job.Active, []tracker.Key{2})
		job = s.tell(set(2, agent.Completed), finished, settled)
		equal(t, "done another way", append(state(job), job.Outcome), []any{true, "added a", 1, 1, 1, tracker.Done})
		equal(t, "and then reopened", state(s.tell(turn(), set(1, agent.Pending))), []any{false, "", 0, 1, 2})
	}
	job := undone(agent.Completed).tell(set(1, agent.InProgress), set(1, agent.Completed), finished, settled,
		tracker.WentBack{Reach: tracker.Reversal, Step: 3, Tasks: []tracker.Key{1}, Files: step(0, 0, "add a 1").Files})
	equal(t, "reversed after all", state(job), []any{false, "added a", 1, 1, 1})
}

func TestWhatCannotBeUndoneStaysInAReceipt(t *testing.T) {
	reach := func(site string) []any {
		return []any{tracker.Reached{Owner: 1, Fenced: tracker.Fenced{Ran: true, Sites: []string{site}}}, tracker.Changed{Owner: 1, Elsewhere: []string{"/" + site}}}
	}
	beyond := func(job *tracker.Job) [][]string { return [][]string{job.Task(1).Fenced.Sites, job.Task(1).Elsewhere} }
	s := begun()
	job := s.tell(create(1, "A"), set(1, agent.InProgress), reach("a"), step(1, 1, "add a 1"), set(1, agent.Completed), finished, settled,
		tracker.WentBack{Reach: tracker.WholeJob, Step: 2, Tasks: []tracker.Key{1}, Files: step(0, 0, "delete a 1").Files},
		turn(), set(1, agent.InProgress))
	equal(t, "taken up again", beyond(job), [][]string{{"a"}, {"/a"}})
	job = s.tell(reach("b"), set(1, agent.Completed), finished, settled,
		tracker.WentBack{Reach: tracker.Reversal, Step: 3, Tasks: []tracker.Key{1}, Files: step(0, 0, "add a 1").Files})
	equal(t, "the undo reversed", beyond(job), [][]string{{"a", "b"}, {"/a", "/b"}})
	equal(t, "its files", net(&job.Task(1).Changes), "added a")
}

func TestWhatSeveralTasksDidBeyondTheFolderIsListedOnce(t *testing.T) {
	s := begun()
	for id := 1; id <= 2; id++ {
		s.tell(create(id, "A"), set(id, agent.InProgress), tracker.Changed{Owner: tracker.Key(id), Elsewhere: []string{"/x"}})
		for _, name := range []string{"mcp__mail__send", "mcp__diary__add"} {
			s.tell(agent.Call{ID: name, Name: name, Tool: agent.ToolOther}, agent.CallResult{Call: name})
		}
		s.tell(set(id, agent.Completed))
	}
	beyond := s.tell(finished, settled).Beyond(tracker.Target{Reach: tracker.BeforeTask, Task: 1})
	equal(t, "files", beyond.Elsewhere, []string{"/x"})
	equal(t, "connectors", beyond.Connectors, []string{"mcp__diary__add", "mcp__mail__send"})
}
