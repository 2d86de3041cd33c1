package report_test

import (
	"bytes"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markup "github.com/yuin/goldmark/renderer/html"

	"tickmark/agent"
	"tickmark/app/report"
	"tickmark/tracker"
)

// jobSaying returns a job in which every piece of text from outside is the same.
func jobSaying(text string) report.Job {
	t := tracker.New()
	for _, event := range []agent.Event{
		tracker.Placed{Folder: "/bakery"}, tracker.Sent{ID: "m", Text: text}, agent.Heard{ID: "m"},
		agent.TaskCreated{Task: agent.TaskState{ID: "1", Subject: text, Description: text}},
		tracker.Changed{Step: 1, Owner: 1, Files: []tracker.FileChange{{Path: text, Kind: tracker.FileAdded, After: &tracker.Version{}}}},
		agent.Said{Text: text}, agent.Ended{Reason: agent.Finished}, tracker.Settled{},
	} {
		t.Apply(tracker.Record{At: time.Unix(1e9, 0), Event: event})
	}
	return report.Job{Job: t.View(), Title: text}
}

func TestExportsHoldOutsideTextOnlyAsText(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>`)
	answer := regexp.MustCompile(`(?s)<div class="answer">.*</div>`)
	renderer := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markup.WithUnsafe()))
	pages := func(text string) map[string]string {
		var rendered bytes.Buffer
		if err := renderer.Convert(report.Markdown(jobSaying(text), time.Now()), &rendered); err != nil {
			t.Fatal(err)
		}
		return map[string]string{"Markdown": rendered.String(), "HTML": string(report.HTML(jobSaying(text), time.Now()))}
	}
	harmless := pages("bread")
	for _, text := range []string{
		"<script>alert(1)</script>", "![x](http://a.example/x.png)", "http://a.example www.a.example b@a.example",
		"# *a* _b_ `c` ~~d~~ &amp;", "1. first", "- item", "---", "===", "> | a |", "[ ] box", `back\slash\`, "</title>",
	} {
		for format, page := range pages(text) {
			if page = answer.ReplaceAllString(page, ""); !slices.Equal(tags.FindAllString(page, -1), tags.FindAllString(answer.ReplaceAllString(harmless[format], ""), -1)) {
				t.Errorf("%q became markup in %s:\n%s", text, format, page)
			}
			if got := strings.Count(html.UnescapeString(tags.ReplaceAllString(page, "")), text); got < 5 {
				t.Errorf("%q is whole only %d times in %s:\n%s", text, got, format, page)
			}
		}
	}
}

func TestAWebPageShowsAnAnswerAsTheWindowDoesAndLeadsNowhere(t *testing.T) {
	page := string(report.HTML(jobSaying("|Item|Cost|\n|-|-:|\n|**Rye** <img src=x>|[2](http://a.example)|\n\n![x](http://a.example/x.png)"), time.Now()))
	if !strings.Contains(page, `<td style="text-align: start"><strong>Rye</strong> &lt;img src=x&gt;</td><td style="text-align: end">2 (a.example)</td>`) ||
		strings.Contains(page, "<a ") || strings.Contains(page, "<img") {
		t.Error(page)
	}
}

func TestAnExportSaysWhatWasBroughtBack(t *testing.T) {
	events, old := tracker.New(), &tracker.Version{Content: "1"}
	deleted := []tracker.FileChange{{Path: "a.jpg", Kind: tracker.FileDeleted, Before: old}, {Path: "b.jpg", Kind: tracker.FileDeleted, Before: old}}
	exportAfter := func(more ...agent.Event) string {
		for _, event := range more {
			events.Apply(tracker.Record{At: time.Unix(1e9, 0), Event: event})
		}
		return string(report.HTML(report.Job{Job: events.View()}, time.Now()))
	}
	bringBack := func(step int, path string) string {
		return exportAfter(tracker.GoingBack{Reach: tracker.SomeFiles, Taken: []tracker.Taken{{Step: 1, Path: path, By: path}}},
			tracker.WentBack{Reach: tracker.SomeFiles, Step: step, Files: []tracker.FileChange{{Path: path, Kind: tracker.FileAdded, After: old}}})
	}
	exportAfter(agent.TaskCreated{Task: agent.TaskState{ID: "1"}}, tracker.Changed{Step: 1, Owner: 1, Files: deleted},
		agent.TaskUpdated{ID: "1", Status: agent.Completed}, agent.Said{Text: "Both are gone."}, agent.Ended{Reason: agent.Finished}, tracker.Settled{})
	for page, wanted := range map[string][]string{
		bringBack(2, "a.jpg"): {"1 partly undone", "1 of 2 brought back", "Brought back: a.jpg", "Deleted: b.jpg", "You brought back a.jpg", "may no longer hold"},
		bringBack(3, "b.jpg"): {"0 of 1 task done · 1 undone", "Brought back: b.jpg", "This job is undone"},
	} {
		for _, want := range wanted {
			if !strings.Contains(page, want) {
				t.Errorf("%q is not in\n%s", want, page)
			}
		}
	}
}

func TestAnExportInventsNoDateAndNeverChargesASubscription(t *testing.T) {
	for account, want := range map[agent.Account]string{{Subscription: "Claude Max"}: "done", {APIKey: true}: `done · about \$0.50`} {
		job := tracker.New()
		for _, event := range []agent.Event{agent.Ready{Account: account}, agent.Ended{Reason: agent.Finished, USD: 0.5}, tracker.Settled{}} {
			job.Apply(tracker.Record{Event: event})
		}
		if page := string(report.Markdown(report.Job{Job: job.View(), Title: "Bake"}, time.Now())); !strings.Contains(page, "\n"+want+"\n") {
			t.Errorf("with %+v the report reads:\n%s", account, page)
		}
	}
}

func TestAnExportListsCallsMadeWhileSeveralTasksWereInProgress(t *testing.T) {
	job := tracker.New()
	for _, event := range []agent.Event{
		agent.TodosWritten{Tasks: []agent.TaskState{{Subject: "Mix", Status: agent.InProgress}, {Subject: "Bake", Status: agent.InProgress}}},
		agent.Call{ID: "c", Tool: agent.ToolRead, Path: "recipe"}, agent.CallResult{Call: "c"},
	} {
		job.Apply(tracker.Record{Event: event})
	}
	if page := string(report.Markdown(report.Job{Job: job.View()}, time.Now())); !strings.Contains(page, "- Read recipe\n") {
		t.Errorf("the report reads:\n%s", page)
	}
}
