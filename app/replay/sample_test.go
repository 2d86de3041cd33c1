package replay

import (
	"slices"
	"strings"
	"testing"

	"tickmark/tracker"
)

func TestTheSamplePlaysToItsEnd(t *testing.T) {
	var last *tracker.Job
	blocked, asked := false, false
	err := PlaySample(t.Context(), 1e6, func(job *tracker.Job) {
		last, asked = job, asked || len(job.Asks) > 0
		blocked = blocked || slices.ContainsFunc(job.Tasks(), func(task *tracker.Task) bool { return len(job.Waiting(task)) > 0 })
	})
	if err != nil {
		t.Fatal(err)
	}
	check := last.Tasks()[5]
	output, err := SampleOutput(last.Entries.At(check.Activity[len(check.Activity)-1]).Call.ID)
	for what, c := range map[string]struct{ got, want any }{
		"outcome":                          {last.Outcome, tracker.Done},
		"folder":                           {last.Folder, "/Documents/Bakery site"},
		"counts":                           {last.Counts, tracker.Counts{Done: 6, Total: 6}},
		"a task was blocked and one asked": {blocked && asked, true},
		"deleted":                          {last.All.Net().Deleted, 1},
		"check":                            {check.Check, tracker.CheckPassed},
		"the check's output":               {err == nil && strings.Contains(output, "OK"), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}
