// Package backend opens the data folder and puts together all of Tickmark that needs no window. The
// window and the command line each open one, and hand out its parts.
//
// A method that returns an error may wait on a disk or a process, and is not for the UI thread.
// The others return at once.
package backend

import (
	"cmp"
	"errors"
	"io"
	"path/filepath"
	"sync"
	"time"

	"github.com/jonboulle/clockwork"

	"tickmark/agent"
	"tickmark/agent/background"
	"tickmark/agent/fence"
	"tickmark/agent/python"
	"tickmark/agent/setup"
	"tickmark/app/job"
	"tickmark/app/schedule"
	"tickmark/app/supervisor"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/history"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Config is what a backend needs from its surroundings.
type Config struct {
	// Data is Tickmark's own folder, and Home the person's.
	Data, Home string
	// Env is the environment that the app inherited.
	Env []string
	// Bin is nil where there is none.
	Bin recorder.Bin

	// The rest may be left out.

	// Clock is what schedules go by.
	Clock clockwork.Clock
	// StayAwake keeps the computer from going to sleep by itself, until its result is called.
	StayAwake func() (end func())
	// Changed is called, from any goroutine, when something that can be read has changed.
	Changed func()
	Limits  checkpoint.Limits
	Python  python.Source
	// Sites is as in fence.Config.
	Sites map[string]string
	// IdleAfter and StopTimeout are as in job.Config.
	IdleAfter, StopTimeout time.Duration
}

// Backend is safe for any number of goroutines, and so is each of its parts.
type Backend struct {
	// Presence is told when the person goes to another app and comes back.
	Presence  recorder.Presence
	Jobs      *supervisor.Supervisor
	Saved     *schedule.Saved
	Claude    *setup.Claude
	Next      *Preparer
	Copies    *Copies
	Documents *Documents
	Python    *python.Store
	Choices   history.Choices
	Drafts    Drafts

	history    *history.Store
	background *background.Group
}

// Open opens the data folder. It starts no process, and changes no job.
func Open(config Config) (*Backend, error) {
	limits, idleAfter := cmp.Or(config.Limits, checkpoint.DefaultLimits()), cmp.Or(config.IdleAfter, time.Minute)
	if config.Changed == nil {
		config.Changed = func() {}
	}
	store, err := history.Open(config.Data)
	if err != nil {
		return nil, err
	}
	checkpoints, err := checkpoint.Open(filepath.Join(config.Data, "checkpoints"), limits)
	if err != nil {
		return nil, errors.Join(err, store.Close())
	}
	b := &Backend{history: store, background: background.NewGroup(), Choices: store.Choices(), Drafts: Drafts{store.Choices()}}
	b.Documents = OpenDocuments(config.Data).From(func(v *tracker.Version) (io.ReadCloser, error) { return recorder.Open(checkpoints, v) })
	b.Python = python.NewStore(filepath.Join(config.Data, "python"), cmp.Or(config.Python, python.Official()), config.Env)
	b.Claude = setup.NewClaude(setup.Config{
		Home: config.Home, Env: config.Env, Store: b.Choices, Untype: paths.Untype, Changed: config.Changed, KeepWarm: 2 * idleAfter,
		Python: b.Python, Fence: fence.Config{Packages: filepath.Join(config.Data, "packages"), Vital: []string{config.Data}, Sites: config.Sites},
	})
	b.Jobs = supervisor.New(store, job.Config{
		Data: config.Data, Home: config.Home, ClaudeConfig: agent.ConfigDir(config.Env, config.Home),
		Claude: launcher{b.Claude, b.Choices}, Rules: b.Choices, Python: b.Python, Documents: b.Documents,
		Checkpoints: checkpoints, Presence: &b.Presence, Bin: config.Bin,
		NewRecorder: func(j recorder.Job, report func(recorder.Saving)) job.Recorder { return recorder.New(j, report) },
		Ended:       func() { b.background.Go(b.Copies.keepToCap) },
		IdleAfter:   idleAfter, StopTimeout: cmp.Or(config.StopTimeout, 3*time.Second),
	}, config.Changed)
	b.Copies = &Copies{ctx: b.background, store: checkpoints, history: store, jobs: b.Jobs, data: config.Data, most: limits.DiskCap}
	clock := cmp.Or(config.Clock, clockwork.NewRealClock())
	b.Next = &Preparer{background: b.background, claude: launcher{b.Claude, b.Choices}, checkpoints: checkpoints, home: config.Home, changed: config.Changed, clock: clock}
	b.Saved = schedule.New(schedule.Config{
		Data: config.Data, Home: config.Home, Choices: b.Choices, Jobs: b.Jobs, Clock: clock, Changed: config.Changed,
	})
	if config.StayAwake != nil {
		b.background.Go(func() { b.stayAwake(config.StayAwake) })
	}
	return b, nil
}

// Begin reads the jobs and the saved ones, and from then on does what falls due. It is for the one Tickmark that has the window.
func (b *Backend) Begin(wording schedule.Wording) error {
	if err := errors.Join(b.Saved.Load(wording), b.Jobs.LoadJobs()); err != nil {
		return err
	}
	b.Next.dropSoon()
	b.background.Go(func() { b.Saved.Serve(b.background) })
	return nil
}

// Close stops every job, and returns when all is stored and no process is left.
func (b *Backend) Close() error {
	var parts sync.WaitGroup
	parts.Go(b.Jobs.Close)
	parts.Go(b.Claude.Close)
	parts.Go(b.Documents.Close)
	b.background.Close()
	parts.Wait()
	return b.history.Close()
}
