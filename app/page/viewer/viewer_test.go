package viewer

import (
	"io"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2/test"

	"tickmark/agent"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/ui"
	"tickmark/tracker"
	"tickmark/widgets/look"
)

// rig is a viewer on a job that goes on, none of whose files can be read.
type rig struct {
	*Page
	events *tracker.Tracker
	view   *job.View
	// asked is sent the content of each version that the viewer tries to read.
	asked chan string
}

func newRig(t *testing.T, target Target, events ...agent.Event) *rig {
	r := &rig{events: tracker.New(), asked: make(chan string, 64)}
	r.apply(events...)
	toolkit, loop := test.NewApp(), ui.NewLoop(func(func()) {})
	toolkit.Settings().SetTheme(look.New(look.Light, 1))
	documents := (&backend.Documents{}).From(func(version *tracker.Version) (io.ReadCloser, error) {
		r.asked <- version.Content
		return nil, io.ErrUnexpectedEOF
	})
	source := Source{Documents: documents, Job: func() *job.View { return r.view }}
	r.Page = Open(ui.NewWindow(loop, toolkit, toolkit.NewWindow(""), ui.System{}, ""), source, target)
	t.Cleanup(r.Close)
	return r
}

func (r *rig) apply(events ...agent.Event) {
	for _, event := range events {
		r.events.Apply(tracker.Record{Event: event})
	}
	r.view = &job.View{Job: r.events.View()}
}

func request(text string) []agent.Event {
	return []agent.Event{agent.Ended{Reason: agent.Finished}, tracker.Settled{}, tracker.Sent{ID: text, Text: text}, agent.Heard{ID: text}}
}

func wrote(step int, path, content string) agent.Event {
	return tracker.Changed{Step: step, Owner: tracker.NoTask, Files: []tracker.FileChange{{Path: path, Kind: tracker.FileAdded, After: &tracker.Version{Content: content}}}}
}

func TestTheOpenFileKeepsItsRequestWhileALaterOneChangesFiles(t *testing.T) {
	r := newRig(t, Target{Of: tracker.Target{Request: 1}, Path: "a.txt"},
		slices.Concat(request("one"), []agent.Event{wrote(1, "a.txt", "a")}, request("two"), []agent.Event{wrote(2, "b.txt", "b")}, request("three"))...)
	last := len(r.shelves) - 1
	r.source.Do.Show(last, "b.txt")
	files := r.shelves[last].Files
	r.apply(wrote(3, "c.txt", "c"))
	if !r.Draw() {
		t.Fatal("the viewer closed")
	}
	if shelf := r.shelves[r.state.Get().Shelf]; shelf.Title != "two" || &shelf.Files[0] != &files[0] {
		t.Errorf("the shelf %q was made anew", shelf.Title)
	}
}

func TestAFileThatChangesWhileItIsBeingReadIsReadAgain(t *testing.T) {
	r := newRig(t, Target{Path: "a.txt"}, append(request("one"), wrote(1, "a.txt", "first"))...)
	r.apply(tracker.Changed{Step: 2, Owner: tracker.NoTask, Files: []tracker.FileChange{
		{Path: "a.txt", Kind: tracker.FileChanged, Before: &tracker.Version{Content: "first"}, After: &tracker.Version{Content: "second"}},
	}})
	r.Draw()
	for giveUp := time.After(time.Minute); ; {
		select {
		case content := <-r.asked:
			if content == "second" {
				return
			}
		case <-giveUp:
			t.Fatal("the new version was never read")
		}
	}
}
