package supervisor

import (
	"errors"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/tracker"
)

// wakeUp is how long Claude Code gets to start the turn that follows the end of background work.
const wakeUp = 1500 * time.Millisecond

// stretch is the state of one stretch of work, from a message to the job's next ending.
type stretch struct {
	outbox []tracker.Sent
	// fresh starts a new conversation, which is told the story so far.
	fresh    bool
	launched bool
	// exited is set when the process has gone, so that no message can join this stretch.
	exited bool

	// begun is set once the first checkpoint is under way, and saved once it is whole.
	begun, saved bool
	saving       Progress
	// unseen is set when the folder has not been looked at since a turn ended or a call began.
	unseen bool
	// calls holds the calls that have no result yet, and flights those that may be changing
	// files right now.
	calls   map[string]*flight
	flights []*flight

	// paused holds the callbacks that wait for Continue, and pauseAfter the tasks that may finish first.
	paused     []agent.Hook
	pauseAfter []tracker.Key

	planApproved bool
	// planned is set once Claude has touched its list or the folder.
	planned                     bool
	remindedNoTask, remindedEnd bool
	// woken is set when background work has ended and Claude has yet to hear of it.
	woken bool
	// grace keeps the job running while Claude wakes up to the end of background work.
	grace alarm

	worked    time.Duration
	since     time.Time
	timeLimit alarm
}

// track files a flight under its call.
func (st *stretch) track(f *flight) {
	if st.calls == nil {
		st.calls = map[string]*flight{}
	}
	st.calls[f.call.ID] = f
}

// advance does whatever the job's state now calls for.
func (j *Job) advance() {
	if j.job().Running() {
		j.proceed()
		j.keepTime()
	}
	if !j.job().Running() && !j.restoring && j.process.leaving == 0 && j.chores.idle() {
		j.leaveQueue()
		j.chores.keeper.close()
		if len(j.afterStop) > 0 {
			next := j.afterStop[0]
			j.afterStop = j.afterStop[1:]
			j.mail.wake()
			next()
		}
	}
	j.admit()
	j.startChore()
}

func (j *Job) proceed() {
	st := &j.stretch
	if j.place == nil {
		j.place = j.sup.queue.enter(j.job().Folder, j.mail.wake)
	}
	granted := j.sup.queue.granted(j.place)
	if granted && !j.job().Stopping {
		if len(st.outbox) > 0 {
			j.deliver()
		}
		if !st.begun && j.process.session != nil {
			st.begun = true
			j.saveFolder()
		}
	}
	hold := tracker.NotHeld
	switch {
	case !granted:
		hold = tracker.HeldInQueue
	case len(st.paused) > 0:
		hold = tracker.HeldByPause
	case !st.saved && j.chores.keepsClaudeWaiting():
		hold = tracker.HeldForCopy
	}
	if hold != j.job().Hold {
		j.note(tracker.Held{Hold: hold})
	}
	if j.over() {
		j.conclude()
	}
}

// over reports whether nothing of the job can change the folder any more.
func (j *Job) over() bool {
	if j.job().Stopping {
		return !j.process.alive()
	}
	return j.record.tracker.Quiet() && j.process.leaving == 0 && !j.stretch.grace.pending()
}

// conclude takes a last look at the folder, and settles the job once that is stored.
func (j *Job) conclude() {
	st := &j.stretch
	j.chores.dropOptional(!st.saved || !j.sup.queue.granted(j.place))
	if !j.chores.idle() {
		return
	}
	if st.saved && st.unseen {
		st.unseen = false
		for _, f := range st.flights {
			f.over = true
		}
		j.look(nil, func() {})
		return
	}
	if st.saved && len(st.flights) > 0 {
		j.keepTrace()
	}
	st.timeLimit.stop()
	st.grace.stop()
	j.stretch = stretch{}
	j.note(tracker.Settled{})
	logrus.WithFields(logrus.Fields{"job": j.ID, "outcome": j.job().Outcome}).Info("a job ended")
	j.file()
	if j.sup.ctx.Err() != nil {
		j.endProcesses()
		return
	}
	j.process.idle.set(&j.mail, j.sup.config.IdleAfter, func() {
		if !j.job().Running() {
			j.retire()
		}
	})
	j.sup.spawn(j.sup.keepToCap)
}

func (j *Job) leaveQueue() {
	if j.place != nil {
		j.sup.queue.leave(j.place)
		j.place = nil
	}
}

func (j *Job) turnEnded(e agent.Ended) {
	st := &j.stretch
	st.unseen = true
	if _, err := realFolder(j.job().Folder); errors.Is(err, ErrFolderGone) {
		j.halt(tracker.Halted{Cause: tracker.ByMissingFolder})
	}
	if e.Fault == agent.FaultSignedOut {
		j.sup.spawn(func() { _ = j.sup.CheckClaude() }) // The result shows through Readiness.
	}
	if e.Reason != agent.Finished {
		j.halt(tracker.Halted(tracker.EndingOf(e)))
	} else if st.woken {
		st.grace.set(&j.mail, wakeUp, func() {})
	}
}
