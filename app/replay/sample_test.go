package replay

import (
	"slices"
	"strings"
	"testing"

	"tickmark/tracker"
)

func TestTheSamplePlaysToItsEnd(t *testing.T) {
	var last, undone *tracker.Job
	blocked, asked := false, false
	undoWanted := make(chan struct{})
	close(undoWanted)
	err := PlaySample(t.Context(), 1e6, undoWanted, func(job *tracker.Job) {
		if undone, asked = job, asked || len(job.Asks) > 0; len(job.Restores) == 0 && job.Outcome == tracker.Done {
			last = job
		}
		blocked = blocked || slices.ContainsFunc(job.Tasks(), func(task *tracker.Task) bool { return len(job.Waiting(task)) > 0 })
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range last.All.Net().Files {
		for _, version := range []*tracker.Version{file.Before, file.After} {
			if version != nil && !version.Dir {
				if _, err := OpenSample(version); err != nil {
					t.Errorf("%s: %v", file.Path, err)
				}
			}
		}
	}
	check := last.Tasks()[6]
	output, err := SampleOutput(last.Entries.At(check.Activity[len(check.Activity)-1]).Call.ID)
	for what, c := range map[string]struct{ got, want any }{
		"outcome":                            {last.Outcome, tracker.Done},
		"folder":                             {last.Folder, "/Documents/Bakery site"},
		"counts":                             {last.Counts, tracker.Counts{Done: 7, Total: 7}},
		"a task was blocked, and none asked": {blocked && !asked, true},
		"the task that is undone":            {undone.Tasks()[0].Undone, true},
		"deleted":                            {last.All.Net().Deleted, 1},
		"check":                              {check.Check, tracker.CheckPassed},
		"the check's output":                 {err == nil && strings.Contains(output, "OK"), true},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", what, c.got, c.want)
		}
	}
}
