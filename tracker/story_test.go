package tracker_test

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// story tells a tracker made-up events, on a clock of its own. A time.Duration moves the clock.
type story struct {
	*tracker.Tracker
	now time.Time
}

func newStory(t *tracker.Tracker) *story { return &story{t, time.Unix(1_800_000_000, 0)} }

// begun returns a job whose first turn is under way.
func begun() *story {
	s := newStory(tracker.New())
	s.tell(turn()...)
	return s
}

func turn() []any {
	return []any{tracker.Sent{ID: "m", Text: "Go"}, agent.Init{Conversation: "c"}, agent.Heard{ID: "m"}}
}

func (s *story) tell(steps ...any) *tracker.Job {
	for _, step := range steps {
		switch step := step.(type) {
		case time.Duration:
			s.now = s.now.Add(step)
		case []any:
			s.tell(step...)
		default:
			s.Apply(tracker.Record{At: s.now, Event: step.(agent.Event)})
		}
	}
	return s.View()
}

var (
	finished = agent.Ended{Reason: agent.Finished}
	settled  = tracker.Settled{}
)

func create(id int, subject string) agent.TaskCreated {
	return agent.TaskCreated{Task: agent.TaskState{ID: fmt.Sprint(id), Subject: subject}}
}

func set(id int, status agent.Status) agent.TaskUpdated {
	return agent.TaskUpdated{ID: fmt.Sprint(id), Status: status}
}

func rows(job *tracker.Job) string {
	var text strings.Builder
	for i, key := range job.Rows {
		if task := job.Task(key); i > 0 && task.Plan != job.Task(job.Rows[i-1]).Plan {
			text.WriteString(" | ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		fmt.Fprint(&text, job.Task(key).Subject, " ", job.Task(key).Status)
	}
	return text.String()
}

func net(changes *tracker.Changes) string {
	var all []string
	for _, file := range changes.Net().Files {
		all = append(all, strings.Join(strings.Fields(string(file.Kind)+" "+file.From+" "+file.Path), " "))
	}
	return strings.Join(all, ", ")
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// atRest checks that nothing in an ended job looks busy.
func atRest(t interface{ Errorf(string, ...any) }, job *tracker.Job) {
	later := job.Updated.Add(time.Hour)
	if len(job.Asks)+len(job.Work) > 0 || job.Typing != "" || job.Stopping || job.Retry.Attempt > 0 ||
		job.Clock.Read(later) != job.Clock.Read(job.Updated) {
		t.Errorf("the job still looks busy: %+v", job)
	}
	for entry := range job.Entries.All() {
		if entry.State == tracker.Underway || entry.State == tracker.Asking {
			t.Errorf("an entry still looks busy: %+v", entry)
		}
	}
	for _, key := range job.Rows {
		if clock := job.Task(key).Clock; clock.Read(later) != clock.Read(job.Updated) {
			t.Errorf("the clock of task %d still runs", key)
		}
	}
}
