// Package job runs one job. A goroutine owns its state, takes typed commands, and goes through the
// phases of phase.go. It never waits on a disk or a process: such work runs beside it, and comes back
// as a command.
//
// A method of [Job] that returns an error may wait, and is not for the UI thread. The others return at once.
package job

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"

	"tickmark/agent"
	"tickmark/agent/python"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/paths"
	"tickmark/tracker/recorder"
)

// Why a job cannot do what is asked of it.
var (
	ErrClosed     = errors.New("the app is closing")
	ErrRunning    = errors.New("the job is still at work")
	ErrFolderBusy = errors.New("another job is at work in this folder")
)

// Job is a handle on a job that is in use or at work. It is safe for any number of goroutines.
type Job struct {
	ID string

	config  Config
	history History
	mail    *mailbox
	view    atomic.Pointer[View]
	done    chan struct{}
	// turn lets one of the person's operations wait for the job at a time.
	turn sync.Mutex
	// indexed is the number of the last write that a search can find.
	indexed struct {
		sync.Mutex
		write int
	}
}

// View is what a window shows of a job at one moment. It never changes.
type View struct {
	*tracker.Job
	ID, Title string
	// Saving is how far the folder's first checkpoint has come.
	Saving checkpoint.Progress
	// Download is how far that of Python has come, while the job waits for it.
	Download python.Progress
	// Preview is the port of a server that Claude has started, for as long as that runs.
	Preview uint16
	// GoingBack is set while files are being put back, as opposed to after an interruption.
	GoingBack bool
	Deleted   bool
	// Unstored says why the latest events are not in the history.
	Unstored error
}

func newJob(id string, log History, config Config) *Job {
	return &Job{ID: id, config: config, history: log, mail: newMailbox(), done: make(chan struct{})}
}

// Open returns a job that has ended, as its history holds it. The caller must release it.
func Open(id, title string, state *tracker.Tracker, log History, config Config) *Job {
	j := newJob(id, log, config)
	j.start(title, state, nil)
	return j
}

// Description is all that it takes to start a job.
type Description struct {
	Folder  string
	More    []paths.Extra
	Options tracker.Options
	Message message.Message
	// The rest is for a run of a saved job. Without them, the id is a new one and the title is the message's.
	ID, Title string
	Repeats   tracker.Repeated
}

// Start stores a new job and sets it to work. The caller must release it.
func Start(d Description, log History, config Config) (*Job, error) {
	j, state, title := newJob(d.ID, log, config), tracker.New(), cmp.Or(d.Title, d.Message.Title())
	sent, err := d.Message.Accept(j.attachments())
	if err != nil {
		return nil, err
	}
	records := []tracker.Record{stamp(tracker.Placed{Folder: d.Folder, More: d.More}), stamp(d.Options), stamp(sent)}
	if d.Repeats.Saved != "" {
		records = append(records, stamp(d.Repeats))
	}
	for _, record := range records {
		state.Apply(record)
	}
	if _, err = log.Claim(); err == nil {
		err = log.Append(title, state.Peek(), records)
	}
	if err != nil {
		log.Release()
		return nil, errors.Join(err, os.RemoveAll(j.attachments()))
	}
	j.start(title, state, []tracker.Sent{sent})
	return j, nil
}

func (j *Job) start(title string, state *tracker.Tracker, outbox []tracker.Sent) {
	view := &View{Job: state.View(), ID: j.ID, Title: title}
	if j.view.Store(view); view.Running() {
		j.config.Changed(view)
	}
	m := &machine{job: j, outbox: outbox, record: record{job: j, tracker: state, shown: View{ID: j.ID, Title: title}}, processes: processes{mail: j.mail}}
	m.previews = previews{mail: j.mail, ports: map[string]uint16{}}
	go m.run()
}

// View returns the job as it is now.
func (j *Job) View() *View { return j.view.Load() }

// Retain adds a user, who must release the job. It fails if the job has been unloaded.
func (j *Job) Retain() bool { return j.mail.retain() }

// Release says that the caller has finished with the job. Work on it goes on.
func (j *Job) Release() { j.mail.release() }

// Close stops the job and unloads it, whoever uses it.
func (j *Job) Close() { j.mail.post(closeApp{}) }

// Done is closed once the job is unloaded: all is stored, and no process is left.
func (j *Job) Done() <-chan struct{} { return j.done }

// Stop ends the turn, its subagents, its background commands and whatever earlier turns left running.
func (j *Job) Stop() { j.mail.post(stop{}) }

// GiveWay ends a job that is unattended and waits for an answer, so that its folder is free.
func (j *Job) GiveWay() { j.mail.post(giveWay{}) }

// CarryOn says whether a job that has met a usage limit is to go on once that is lifted.
func (j *Job) CarryOn(on bool) error { return j.noteEnded(tracker.CarryOnSet{On: on}) }

// Dismiss takes a job that has ended from those that need the person.
func (j *Job) Dismiss() error { return j.noteEnded(tracker.Dismissed{}) }

func (j *Job) noteEnded(event agent.Event) error {
	return j.hold(toCatchUp, func() error { return j.recorded().Record(event) })
}

// Pause holds Claude before the next task changes anything, or lets it go on.
func (j *Job) Pause(on bool) { j.mail.post(pause{on}) }

// Answer answers an ask. The first answer wins.
func (j *Job) Answer(answered tracker.Answered) { j.mail.post(answer{answered}) }

// CancelDownload has the job go on without Python.
func (j *Job) CancelDownload() { j.mail.post(cancelDownload{}) }

// SetOptions changes the job's options. The mode and the time limit hold at once, and the rest from
// the next request.
func (j *Job) SetOptions(options tracker.Options) { j.mail.post(setOptions{options}) }

// Rename changes the job's title.
func (j *Job) Rename(title string) {
	if title = strings.Join(strings.Fields(title), " "); title != "" {
		j.mail.post(rename{title})
	}
}

// Output returns what a call gave back, which only the history keeps.
func (j *Job) Output(call string) (string, error) { return tracker.OutputOf(call, j.history.Replay) }

func (j *Job) attachments() string { return filepath.Join(j.config.Data, "attachments", j.ID) }

// await posts a command, and waits for its reply.
func (j *Job) await(build func(reply) command) error {
	result := make(chan error, 1)
	j.mail.post(build(result))
	select {
	case err := <-result:
		return err
	case <-j.done:
		if len(result) > 0 {
			return <-result
		}
		return ErrClosed
	}
}

// recorded returns the job as packages recorder and undo know it.
func (j *Job) recorded() recorder.Job {
	return recorder.Job{ID: j.ID, Log: log{j}, Checkpoints: j.config.Checkpoints, Data: j.config.Data, Presence: j.config.Presence, Bin: j.config.Bin}
}

// log is a job as a recorder.Log.
type log struct{ job *Job }

func (l log) Job() *tracker.Job { return l.job.View().Job }

func (l log) Record(events ...agent.Event) error {
	if len(events) == 0 {
		return nil
	}
	return l.job.await(func(r reply) command { return note{events, r} })
}
