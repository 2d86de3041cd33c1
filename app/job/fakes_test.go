package job

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"tickmark/agent"
	"tickmark/agent/fence"
	"tickmark/agent/setup"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/document"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// world stands in for all that surrounds a job. Each slow thing in it can be made to hang.
type world struct {
	*testing.T
	job *Job

	mu sync.Mutex
	// hung holds, for each thing that hangs, what frees it.
	hung map[string]chan struct{}
	// did lists what has been asked of it.
	did      []string
	sessions []*session
	grant    func()
	// busy keeps the folder, and full fails every write.
	busy, full atomic.Bool
}

func (w *world) do(what string) {
	w.mu.Lock()
	w.did = append(w.did, what)
	hung := w.hung[what]
	w.mu.Unlock()
	if hung != nil {
		<-hung
	}
}

func (w *world) hang(what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.hung[what] = make(chan struct{})
}

func (w *world) free(what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	close(w.hung[what])
	delete(w.hung, what)
}

func (w *world) count(what string) (n int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for _, done := range w.did {
		if done == what {
			n++
		}
	}
	return n
}

func (w *world) start() {
	var err error
	w.job, err = Start(Description{ID: "id", Folder: w.TempDir(), Message: message.Message{Text: "Bake"}}, fakeHistory{w}, Config{
		Data: w.TempDir(), ClaudeConfig: w.TempDir(), Claude: fakeClaude{w}, Folders: w, Rules: w, Documents: w, Changed: func(*View) {}, Ended: func() {},
		NewRecorder: func(recorder.Job, func(recorder.Saving)) Recorder { return fakeRecorder{w} },
		IdleAfter:   time.Minute, StopTimeout: time.Second,
	})
	if err != nil {
		w.Fatal(err)
	}
}

// end frees all that hangs, and closes the job.
func (w *world) end() {
	for what := range w.hung {
		w.free(what)
	}
	w.job.Close()
	<-w.job.Done()
}

type inspect struct{ phase *phase }

func (c inspect) apply(m *machine) { *c.phase = m.phase }

// phase returns where the job is once all has come to rest.
func (w *world) phase() (p phase) {
	synctest.Wait()
	w.job.mail.post(inspect{&p})
	synctest.Wait()
	return p
}

// emit has the latest process report some events.
func (w *world) emit(events ...agent.Event) {
	w.mu.Lock()
	s := w.sessions[len(w.sessions)-1]
	w.mu.Unlock()
	for _, event := range events {
		s.events <- event
	}
}

func (w *world) Enter(_ paths.Folders, granted func()) (bool, func()) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.grant = granted
	return !w.busy.Load(), func() { w.do("leave") }
}

func (w *world) Borrow(string, paths.Folders) (func(), error) { return func() {}, nil }

func (w *world) Rules() ([]history.FolderRule, error) { return nil, nil }
func (w *world) AddRule(history.FolderRule) error     { return nil }

func (w *world) Examine(context.Context, *tracker.Job, tracker.Key) []tracker.Examined { return nil }
func (w *world) Show(context.Context, document.File, int) agent.Sight                  { return agent.Sight{} }

type fakeClaude struct{ *world }

func (c fakeClaude) Observe(agent.Event) {}
func (c fakeClaude) Lacks(string) bool   { return false }

func (c fakeClaude) Plan(paths.Folders, tracker.Options) (setup.Plan, error) {
	c.do("plan")
	return setup.Plan{}, nil
}

func (c fakeClaude) Start(setup.Plan) (Session, []agent.Event, error) {
	c.do("start")
	s := &session{world: c.world, events: make(chan agent.Event, 100), gone: make(chan struct{})}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.sessions = append(c.sessions, s)
	return s, nil, nil
}

// session takes each message at once, and exits when its input closes, unless "exit" hangs.
type session struct {
	*world
	events chan agent.Event
	gone   chan struct{}
	exit   sync.Once
}

func (s *session) Events() <-chan agent.Event { return s.events }
func (s *session) Gone() <-chan struct{}      { return s.gone }
func (s *session) Fence() *fence.Fence        { return nil }
func (s *session) RequestCost()               {}
func (s *session) SetPlanning(bool)           {}
func (s *session) Interrupt()                 {}
func (s *session) StopWork(string)            {}
func (s *session) Close()                     { go func() { s.do("exit"); s.Kill() }() }
func (s *session) Closed() bool               { return false }
func (s *session) Dismiss()                   { s.Close(); <-s.gone }

func (s *session) Say(id string, _ ...string) {
	s.do("say")
	s.events <- agent.Heard{ID: id}
}

func (s *session) Resume(_ agent.Hook, verdict agent.Verdict) {
	s.do(map[bool]string{false: "let go", true: "refuse"}[verdict.Refuse])
}

func (s *session) Reply(agent.Ask, agent.Reply) { s.do("reply") }

func (s *session) Kill() {
	s.exit.Do(func() {
		s.events <- agent.Exited{}
		close(s.gone)
	})
}

type fakeRecorder struct{ *world }

func (r fakeRecorder) Start()                               {}
func (r fakeRecorder) Observe(agent.Event)                  {}
func (r fakeRecorder) Capture(context.Context, []string)    { r.do("capture") }
func (r fakeRecorder) CaptureIfIdle()                       {}
func (r fakeRecorder) Coverage() *checkpoint.Coverage       { return &checkpoint.Coverage{} }
func (r fakeRecorder) Begin(context.Context, recorder.Call) { r.do("begin") }
func (r fakeRecorder) Active(agent.Call) bool               { return false }
func (r fakeRecorder) Serves(string)                        {}
func (r fakeRecorder) Suspend(string)                       {}
func (r fakeRecorder) Flush(context.Context)                {}
func (r fakeRecorder) Finish()                              { r.do("finish") }
func (r fakeRecorder) Close()                               {}

type fakeHistory struct{ *world }

func (h fakeHistory) Claim() (*tracker.Tracker, error)  { return nil, nil }
func (h fakeHistory) Release()                          {}
func (h fakeHistory) Index(string, *tracker.Job)        {}
func (h fakeHistory) Pack()                             {}
func (h fakeHistory) Replay(func(tracker.Record)) error { return nil }
func (h fakeHistory) Delete() error                     { return nil }

func (h fakeHistory) Append(string, *tracker.Job, []tracker.Record) error {
	if h.do("append"); h.full.Load() {
		return errors.New("the disk is full")
	}
	return nil
}

func (s *session) Show(agent.Look, agent.Sight) {}
