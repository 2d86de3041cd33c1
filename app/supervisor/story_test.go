package supervisor_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"tickmark/agent/agenttest"
	"tickmark/app/backend"
	"tickmark/app/job"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/undo"
)

// patience only bounds a story that has gone wrong. One of them downloads and installs Python.
const patience = 5 * time.Minute

// story is a person at the app without its window, with the real Claude Code and a scripted model behind it.
type story struct {
	testing.TB
	*agenttest.Rig
	app     *backend.Backend
	config  backend.Config
	options tracker.Options
	more    []paths.Extra
	job     *job.Job
	bin     string
}

// newStory runs beside the other tests. The folder starts out with the given files.
func newStory(t *testing.T, given files, adjust ...func(*story)) *story {
	t.Parallel()
	return openStory(t, given, adjust...)
}

func openStory(t testing.TB, given files, adjust ...func(*story)) *story {
	t.Helper()
	s := &story{TB: t, Rig: agenttest.New(t, nil)}
	s.bin = t.TempDir()
	s.config = backend.Config{Data: t.TempDir(), Home: s.Home, Bin: s.putInBin}
	s.Rig.Setenv("CLAUDE_CODE_MAX_RETRIES", "1")
	s.save(given)
	for _, change := range adjust {
		change(s)
	}
	s.app = s.open()
	return s
}

// open starts the app on the story's data.
func (s *story) open() *backend.Backend {
	s.Helper()
	s.config.Env = s.Env
	app, err := backend.Open(s.config)
	s.must(err)
	app.Claude.Use(s.Claude)
	s.Cleanup(func() { _ = app.Close() })
	return app
}

// history opens the story's history beside the app.
func (s *story) history() *history.Store {
	store, err := history.Open(s.config.Data)
	if err != nil {
		s.Fatal(err)
	}
	s.Cleanup(func() { _ = store.Close() })
	return store
}

// restart quits the app, starts it again and opens the job.
func (s *story) restart() {
	s.Helper()
	s.must(s.app.Close())
	s.app = s.open()
	s.must(s.app.Jobs.LoadJobs())
	if s.job != nil {
		s.reopen(s.job.ID)
	}
}

func (s *story) reopen(id string) {
	s.Helper()
	var err error
	s.job, err = s.app.Jobs.Job(id)
	s.must(err)
}

func (s *story) must(err error) {
	s.Helper()
	if err != nil {
		s.Fatalf("%v\n%s", err, s.dump())
	}
}

func (s *story) equal(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Fatalf("%s:\n got %#v\nwant %#v\n%s", what, got, want, s.dump())
	}
}

// dump returns the job's events, for a test that has failed.
func (s *story) dump() string {
	if s.job == nil {
		return ""
	}
	var records []tracker.Record
	_ = s.history().Replay(s.job.ID, func(record tracker.Record) { records = append(records, record) })
	lines, _ := history.Encode(records)
	var text strings.Builder
	for line := range strings.Lines(string(lines)) {
		_, _ = fmt.Fprintf(&text, "%.330s\n", strings.TrimSpace(line[8:]))
	}
	return text.String()
}

// prompt gives the model its replies to a new message, and returns that message.
func (s *story) prompt(replies ...reply) message.Message {
	text := fmt.Sprintf("Request number %d.", prompts.Add(1))
	s.On(text, slices.Concat(replies...)...)
	return message.Message{Text: text}
}

// start begins a job to which the model gives these replies.
func (s *story) start(replies ...reply) {
	s.Helper()
	var err error
	s.job, err = s.app.Jobs.Start(job.Description{Folder: s.Folder, More: s.more, Options: s.options, Message: s.prompt(replies...)})
	s.must(err)
}

func (s *story) followUp(replies ...reply) {
	s.Helper()
	s.must(s.job.Send(s.prompt(replies...)))
}

// beside returns the same story with room for another job.
func (s *story) beside(folder string) *story {
	other, rig := *s, *s.Rig
	rig.Folder, other.Rig, other.job = folder, &rig, nil
	return &other
}

func (s *story) eventually(what string, holds func() bool) {
	s.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			s.Fatalf("gave up waiting until %s\n%s", what, s.dump())
		}
	}
}

// until waits for a view, and fails if the job ends without it.
func (s *story) until(what string, holds func(*job.View) bool) *job.View {
	s.Helper()
	var view *job.View
	s.eventually(what, func() bool { view = s.job.View(); return holds(view) || !view.Running() })
	if !holds(view) {
		s.Fatalf("the job ended before %s\n%s", what, s.dump())
	}
	return view
}

// ends waits for the job to end as expected, with nothing more to ask.
func (s *story) ends(want tracker.Outcome) *job.View {
	s.Helper()
	view := s.until("it ends", func(v *job.View) bool { return !v.Running() || len(v.Asks) > 0 })
	s.equal("open asks", len(view.Asks), 0)
	s.equal("outcome", view.Outcome, want)
	return view
}

func (s *story) asked() tracker.Ask {
	s.Helper()
	return s.until("it asks", func(v *job.View) bool { return len(v.Asks) > 0 }).Asks[0]
}

func (s *story) answer(answer tracker.Answered) {
	s.Helper()
	s.job.Answer(answer)
	s.eventually("the ask is closed", func() bool { _, open := s.job.View().Ask(answer.ID); return !open })
}

func (s *story) allow() { s.Helper(); s.answer(tracker.Answered{ID: s.asked().ID, Allowed: true}) }
func (s *story) deny()  { s.Helper(); s.answer(tracker.Answered{ID: s.asked().ID}) }

// stop presses Stop, and waits for the job to end.
func (s *story) stop() *job.View {
	s.Helper()
	s.job.Stop()
	s.eventually("it has stopped", func() bool { return !s.job.View().Running() })
	return s.ends(tracker.Stopped)
}

// thinking waits until the model has come to a think in its reply.
func (s *story) thinking() {
	s.Helper()
	s.until("the model thinks", func(v *job.View) bool { return v.Closing == thought })
}

func (s *story) heard(text string) {
	s.Helper()
	if !s.Heard(text) {
		s.Fatalf("the model was never told %q\n%s", text, s.dump())
	}
}

// key returns the key of a task of the current plan, counted from 1.
func (s *story) key(position int) tracker.Key { return s.job.View().Tasks()[position-1].Key }

func (s *story) receipt(position int) *tracker.Receipt { return s.job.View().Receipt(s.key(position)) }

// lists checks changes against lines such as "added a.txt" and "moved a.txt b.txt".
func (s *story) lists(changes tracker.Changes, want ...string) {
	s.Helper()
	var got []string
	for _, file := range changes.Net().Files {
		got = append(got, strings.Join(strings.Fields(string(file.Kind)+" "+file.From+" "+file.Path), " "))
	}
	slices.Sort(got)
	slices.Sort(want)
	s.equal("changes", got, want)
}

func (s *story) before(position int) tracker.Target {
	return tracker.Target{Reach: tracker.BeforeTask, Task: s.key(position)}
}

func (s *story) only(position int) tracker.Target {
	return tracker.Target{Reach: tracker.OneTask, Task: s.key(position)}
}

func (s *story) some(position int, paths ...string) tracker.Target {
	return tracker.Target{Reach: tracker.SomeFiles, Task: s.key(position), Paths: paths}
}

// hindered returns what stands in the way of each item of a preview that has anything in its way.
func (s *story) hindered(target tracker.Target) map[string]checkpoint.Obstacle {
	s.Helper()
	plan, err := s.job.Preview(target)
	s.must(err)
	all := map[string]checkpoint.Obstacle{}
	for _, item := range plan.Items {
		if item.Why != 0 && !item.Dir {
			all[item.Path] = item.Why
		}
	}
	return all
}

var wholeJob = tracker.Target{Reach: tracker.WholeJob}

func (s *story) goBack(target tracker.Target) {
	s.Helper()
	restored, err := s.job.GoBack(target, undo.Choices{Doubted: undo.NotMine})
	s.must(err)
	s.equal("files that could not be put back", len(restored.Failed), 0)
}

// settings writes the person's own Claude Code settings.
func settings(text string) func(*story) {
	return func(s *story) { agenttest.WriteFiles(s.TB, s.Home, files{".claude/settings.json": text}) }
}

// needsFence skips a story on Windows.
func needsFence(s *story) {
	if runtime.GOOS == "windows" {
		s.Skip("it needs the fence")
	}
}

// noFence is a computer on which the fence does not hold.
func noFence(s *story) { s.Rig.Setenv("TICKMARK_NO_FENCE", "1") }

func inMode(mode tracker.Mode) func(*story) { return func(s *story) { s.options.Mode = mode } }

func (s *story) path(name string) string { return filepath.Join(s.Folder, name) }

func (s *story) exists(name string) bool {
	_, err := os.Lstat(s.path(name))
	return err == nil
}
