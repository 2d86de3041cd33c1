package report_test

import (
	"strings"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/app/report"
	"tickmark/tracker"
)

func TestAFindingIsInEveryForm(t *testing.T) {
	replay := tracker.New()
	for _, event := range []agent.Event{
		tracker.Sent{ID: "1", Text: "Write it up"}, agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: "Write"}},
		tracker.Changed{Owner: 1, Files: []tracker.FileChange{{Path: "notes", Kind: tracker.FileAdded, After: &tracker.Version{}}}},
		tracker.Examined{Owner: 1, Path: "notes", Findings: []tracker.Finding{{Kind: tracker.FoundEmpty}}},
	} {
		replay.Apply(tracker.Record{Event: event})
	}
	job := report.Job{Job: replay.View()}
	var text, data strings.Builder
	if report.Text(&text, job, time.Time{}) != nil || report.JSON(&data, job) != nil {
		t.Fatal("cannot write")
	}
	for _, form := range []string{text.String(), data.String(), string(report.HTML(job, time.Time{})), string(report.Markdown(job, time.Time{}))} {
		if !strings.Contains(form, "notes is empty") {
			t.Errorf("it is missing from:\n%s", form)
		}
	}
}
