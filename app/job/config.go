package job

import (
	"context"
	"time"

	"tickmark/agent"
	"tickmark/agent/fence"
	"tickmark/agent/python"
	"tickmark/agent/setup"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/document"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Config is what a job needs from its surroundings.
type Config struct {
	// Data is Tickmark's own folder, and Home the person's. ClaudeConfig is Claude Code's.
	Data, Home, ClaudeConfig string
	Claude                   Claude
	Folders                  Folders
	Rules                    Rules
	Python                   Python
	Documents                Documents
	Checkpoints              *checkpoint.Store
	Presence                 *recorder.Presence
	Bin                      recorder.Bin
	NewRecorder              func(recorder.Job, func(recorder.Saving)) Recorder
	// Changed is given each new view, once its events are stored.
	Changed func(*View)
	// Ended is called after a request has let go of its checkpoints, and Changed has been given its ending.
	Ended func()
	// IdleAfter is how long an ended job keeps its process, for a quick follow-up.
	IdleAfter time.Duration
	// StopTimeout is how long Claude Code has to stop by itself before it is ended.
	StopTimeout time.Duration
}

// Claude starts processes. Observe is given their events, and must not wait.
type Claude interface {
	Plan(folders paths.Folders, options tracker.Options) (setup.Plan, error)
	Start(setup.Plan) (session Session, early []agent.Event, err error)
	Observe(agent.Event)
	Lacks(program string) bool
}

// Python is Tickmark's own, as in the package of that name.
type Python interface {
	Download(context.Context) error
	Progress() python.Progress
}

// Documents reads files in a process of their own.
type Documents interface {
	// Examine looks for faults in what a task wrote.
	Examine(ctx context.Context, job *tracker.Job, key tracker.Key) []tracker.Examined
	// Show returns a page of a file, for Claude.
	Show(ctx context.Context, file document.File, page int) agent.Sight
}

// Session is a process, as in package agent.
type Session interface {
	Events() <-chan agent.Event
	Fence() *fence.Fence
	Say(id string, parts ...string)
	Resume(agent.Hook, agent.Verdict)
	Reply(agent.Ask, agent.Reply)
	Show(agent.Look, agent.Sight)
	RequestCost()
	SetPlanning(bool)
	Interrupt()
	StopWork(id string)
	Close()
	Closed() bool
	Dismiss()
	Kill()
	Gone() <-chan struct{}
}

// Folders gives each folder to one job at a time.
type Folders interface {
	// Enter joins the queue without waiting. If the turn does not come at once, granted is called when it does.
	Enter(folders paths.Folders, granted func()) (atOnce bool, leave func())
	// Borrow takes a job's folders now, or fails with ErrFolderBusy.
	Borrow(id string, folders paths.Folders) (leave func(), err error)
}

// Rules holds the person's "Always" answers.
type Rules interface {
	Rules() ([]history.FolderRule, error)
	AddRule(history.FolderRule) error
}

// Recorder records a request's changes, as in package recorder.
type Recorder interface {
	Start()
	Observe(agent.Event)
	Capture(ctx context.Context, scope []string)
	CaptureIfIdle()
	Coverage() *checkpoint.Coverage
	Begin(context.Context, recorder.Call)
	Active(agent.Call) bool
	Suspend(call string)
	Serves(call string)
	Flush(context.Context)
	Finish()
	Close()
}

// History stores the job's events, as a history.Log does.
type History interface {
	Claim() (*tracker.Tracker, error)
	Release()
	Append(title string, job *tracker.Job, records []tracker.Record) error
	Index(title string, job *tracker.Job)
	Pack()
	Replay(each func(tracker.Record)) error
	Delete() error
}
