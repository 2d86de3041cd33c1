package present

import (
	"fmt"
	"testing"
	"time"

	"tickmark/agent"
	"tickmark/agent/setup"
	"tickmark/tracker"
)

// adding returns a step in which the first task adds some files.
func adding(step int, paths ...string) tracker.Changed {
	changed := tracker.Changed{Step: step, Owner: 1}
	for _, path := range paths {
		changed.Files = append(changed.Files, tracker.FileChange{Path: path, Kind: tracker.FileAdded, After: &tracker.Version{Content: path}})
	}
	return changed
}

func TestARequestsCardsAreKeptWhileALaterOneChangesFiles(t *testing.T) {
	events := []agent.Event{adding(1, "menu.pdf"), agent.Ended{Reason: agent.Finished}, tracker.Settled{}, tracker.Sent{ID: "n", Text: "More"}, agent.Heard{ID: "n"}}
	var thread Thread
	follow := func(more ...agent.Event) {
		events = append(events, more...)
		thread.Follow(viewAfter(events...).Job, true)
	}
	follow(adding(2, "prices.pdf"))
	first, second := thread.Results(1), thread.Results(2)
	follow(adding(3, "rota.pdf"))
	if &thread.Results(1)[0] != &first[0] {
		t.Error("the first request's files were summed again")
	}
	if now := thread.Results(2); len(second) != 1 || len(now) != 2 {
		t.Errorf("the second request had %d cards, and has %d", len(second), len(now))
	}
	follow(tracker.GoingBack{Reach: tracker.SomeFiles, Taken: []tracker.Taken{{Step: 1, Path: "menu.pdf", By: "menu.pdf"}}},
		tracker.WentBack{Reach: tracker.SomeFiles, Step: 4, Files: []tracker.FileChange{{Path: "menu.pdf", Kind: tracker.FileDeleted, Before: &tracker.Version{}}}})
	if cards := thread.Results(1); len(cards) > 0 {
		t.Errorf("what was undone still has the cards %v", cards)
	}
}

// BenchmarkRedraw times what is asked for at each redraw of a job that has changed 100,000 files.
func BenchmarkRedraw(b *testing.B) {
	var photos []string
	for i := range 100_000 {
		photos = append(photos, fmt.Sprintf("holiday/IMG_%06d.jpg", i))
	}
	view := viewAfter(adding(1, photos...), agent.TaskUpdated{ID: "1", Status: agent.Completed}, agent.Ended{Reason: agent.Finished}, tracker.Settled{})
	var thread Thread
	thread.Follow(view.Job, true)
	gallery := Viewer{Job: view, Shelves: []Shelf{NewShelf(view.Job, tracker.Target{})}}
	for name, draw := range map[string]func(){
		"card":    func() { thread.Card(view, "", setup.Readiness{}, time.Now(), ownJob) },
		"gallery": func() { gallery.Page() },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				draw()
			}
		})
	}
}
