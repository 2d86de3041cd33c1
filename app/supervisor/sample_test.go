package supervisor

import (
	"slices"
	"strings"
	"testing"

	"tickmark/tracker"
)

const (
	sampleFolder  = "/Documents/Bakery site"
	sampleRequest = "Make a website for the bakery. It needs a home page, the menu from my price list, and a gallery of the photos."
	sampleClosing = `The website is ready. Open **index.html** to see it.

| Page | What is on it |
|---|---|
| Home | Your opening hours and the photo gallery |
| Menu | Everything on your price list |

- The photos now load quickly on a phone. Your originals are untouched.
- I deleted the old "coming soon" page, which the home page replaces.
- Every link works.`
)

func TestTheSamplePlaysToItsEnd(t *testing.T) {
	s := &story{TB: t}
	var last *tracker.Job
	blocked, asked := false, false
	s.must(PlaySample(t.Context(), 1e6, func(job *tracker.Job) {
		last, asked = job, asked || len(job.Asks) > 0
		blocked = blocked || slices.ContainsFunc(job.Tasks(), func(task *tracker.Task) bool { return len(job.Waiting(task)) > 0 })
	}))
	s.equal("outcome", last.Outcome, tracker.Done)
	s.equal("folder", last.Folder, sampleFolder)
	s.equal("counts", last.Counts, tracker.Counts{Done: 6, Total: 6})
	s.equal("a task was blocked and one asked", blocked && asked, true)
	s.equal("deleted", last.All.Net().Deleted, 1)
	check := last.Tasks()[5]
	s.equal("check", check.Check, tracker.CheckPassed)
	output, err := SampleOutput(last.Entries.At(check.Activity[len(check.Activity)-1]).Call.ID)
	s.must(err)
	s.equal("the check's output", strings.Contains(output, "OK"), true)
}
