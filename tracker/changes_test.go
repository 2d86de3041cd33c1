package tracker_test

import (
	"strings"
	"testing"

	"tickmark/agent"
	"tickmark/tracker"
)

// step reads changes such as "add a 1", "change a 1 2", "delete a 2" and "move a b 1", in which the
// digits stand for contents and "/" for a folder.
func step(number int, owner tracker.Key, text string) tracker.Changed {
	version := func(content string) *tracker.Version {
		if content == "/" {
			return &tracker.Version{Dir: true}
		}
		return &tracker.Version{Content: content, Size: int64(content[0] - '0')}
	}
	e := tracker.Changed{Step: number, Owner: owner}
	for one := range strings.SplitSeq(text, ",") {
		words := strings.Fields(one)
		file := tracker.FileChange{Path: words[1]}
		switch words[0] {
		case "add":
			file.Kind, file.After = tracker.FileAdded, version(words[2])
		case "delete":
			file.Kind, file.Before = tracker.FileDeleted, version(words[2])
		case "change":
			file.Kind, file.Before, file.After = tracker.FileChanged, version(words[2]), version(words[3])
		case "move":
			file = tracker.FileChange{Kind: tracker.FileMoved, From: words[1], Path: words[2], Before: version(words[3]), After: version(words[3])}
		}
		e.Files = append(e.Files, file)
	}
	return e
}

func TestNetChanges(t *testing.T) {
	for steps, want := range map[string]string{
		"add a 1; change a 1 2":                "added a",
		"add a 1; move a b 1; delete b 1":      "",
		"change a 1 2; change a 2 1":           "",
		"move a b 1; move b c 1":               "moved a c",
		"move a b 1; move b a 1":               "",
		"move a b 1; delete b 1":               "deleted a",
		"move a b 1, move b a 2":               "moved b a, moved a b",
		"move a t 1; move b a 2; move t b 1":   "moved b a, moved a b",
		"move a b 1, add a 2":                  "added a, moved a b",
		"move a b 1; add a 2; delete b 1":      "changed a",
		"add b 2; move a b 1":                  "moved a b",
		"delete a 1; add a 2":                  "changed a",
		"delete a 1; add a 1":                  "",
		"delete a 1; add b 1":                  "moved a b",
		"add b 1; delete a 1":                  "moved a b",
		"delete a 1, delete b 1; add c 1":      "deleted b, moved a c",
		"delete a 0; add b 0":                  "deleted a, added b",
		"add d /, add d/a 1, add e /, add z 2": "added e, added z, added d/a",
		"delete d /, delete d/a 1; add d 2":    "changed d, deleted d/a",
	} {
		s := begun()
		for i, text := range strings.Split(steps, ";") {
			s.tell(step(i+1, tracker.NoTask, text))
		}
		changes := &s.View().All
		equal(t, steps, net(changes), want)
		equal(t, steps, changes.Net().Deleted, strings.Count(want, "deleted"))
	}
}

func TestAFileElsewhereIsListedOnceInEachReceipt(t *testing.T) {
	touch := func(owner tracker.Key) tracker.Changed {
		return tracker.Changed{Owner: owner, Elsewhere: []string{"/x"}}
	}
	job := begun().tell(create(1, "A"), touch(1), touch(1), touch(tracker.NoTask))
	equal(t, "lists", [][]string{job.All.Elsewhere, job.Task(1).Elsewhere, job.Receipt(tracker.NoTask).Elsewhere}, [][]string{{"/x"}, {"/x"}, {"/x"}})
}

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
	equal(t, "the job", back(tracker.WholeJob, "delete b 2", 1, 2), []any{tracker.Undone, 0, "added a", true})
	equal(t, "a kept file", back(tracker.SomeFiles, "delete a 1"), []any{tracker.Undone, 0, "", true})
	equal(t, "that reversed", back(tracker.Reversal, "add a 1"), []any{tracker.Undone, 0, "added a", false})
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
