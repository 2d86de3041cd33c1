package job

import (
	"context"
	"slices"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/approval"
	"tickmark/tracker/recorder"
)

// gate answers a request's hooks and asks. It lets a call that can change files run only once what it
// could change is saved, its approval is decided, and the recorder has it as active.
type gate struct {
	record    *record
	processes *processes
	mail      *mailbox
	recorder  Recorder
	previews  *previews
	assessor  assessor
	permits   permits
	sites     sites
	download  download

	// pending cancels the work on each hook or ask, by its id. It is nil once the gate is closed.
	pending map[string]context.CancelFunc
	// lastAsk is closed once the latest ask has been assessed.
	lastAsk <-chan struct{}
	// held has the hooks that wait for the end of a pause, and pauseAfter the tasks that may finish first.
	held       []agent.Hook
	pauseAfter []tracker.Key

	planApproved bool
	reminders    reminders
}

func newGate(m *machine, recorder Recorder, places approval.Places) *gate {
	g := &gate{
		record: &m.record, processes: &m.processes, mail: m.mail(), recorder: recorder, previews: &m.previews,
		assessor: assessor{job: m.job, recorder: recorder, places: places}, pending: map[string]context.CancelFunc{},
	}
	g.permits, g.sites, g.download = newPermits(g), sites{gate: g}, download{gate: g, python: m.job.config.Python}
	return g
}

func (g *gate) state() *tracker.Job { return g.record.tracker.Peek() }
func (g *gate) open() bool          { return g.pending != nil }
func (g *gate) paused() bool        { return len(g.held) > 0 }

// close gives up all that waits.
func (g *gate) close() {
	for _, cancel := range g.pending {
		cancel()
	}
	g.pending, g.held = nil, nil
	g.sites.close()
	g.download.end()
}

// resumed is the next step for a hook or an ask, after some work on the disk.
type resumed struct {
	id   string
	ctx  context.Context
	gate *gate
	next func()
}

// step runs work beside the goroutine, and what that returns on it, unless the hook or ask with this id
// has been withdrawn meanwhile. Nothing waits for the work, so a disk that hangs cannot hold up Stop.
// The channel is closed once the work is done.
func (g *gate) step(id string, work func(context.Context) (next func())) <-chan struct{} {
	ctx, cancel := context.WithCancel(context.Background())
	g.pending[id] = cancel
	posted := make(chan struct{})
	go func() {
		defer close(posted)
		g.mail.post(resumed{id, ctx, g, work(ctx)})
	}()
	return posted
}

func (c resumed) apply(*machine) {
	if c.ctx.Err() == nil {
		c.gate.forget(c.id)
		c.next()
	}
}

func (g *gate) forget(id string) {
	if cancel := g.pending[id]; cancel != nil {
		cancel()
		delete(g.pending, id)
	}
	g.held = slices.DeleteFunc(g.held, func(hook agent.Hook) bool { return hook.ID == id })
}

func (g *gate) observe(event agent.Event) {
	switch e := event.(type) {
	case agent.Withdrawn:
		g.forget(e.ID)
		g.download.withdrawn(e.ID)
	case agent.WorkStarted:
		g.permits.lingers(e.Call)
	case agent.CallResult:
		g.permits.returned(e)
	case agent.TaskCreated, agent.TaskUpdated, agent.TodosWritten:
		g.reminders.worked = true
	}
}

// hooked answers a hook. Claude is only held when it is about to change something.
func (g *gate) hooked(hook agent.Hook) {
	session, arrived := g.processes.current, time.Now()
	letGo := func(verdict agent.Verdict) {
		session.Resume(hook, verdict)
		logrus.WithFields(logrus.Fields{"tool": hook.Call.Tool, "waited": time.Since(arrived)}).Debug("held a call for a checkpoint")
	}
	switch {
	case hook.Point == agent.BeforeEnd:
		note := g.reminders.ofOpenTasks(g.state(), hook)
		if note != "" {
			g.record.note(tracker.Reminded{})
		}
		session.Resume(hook, agent.Verdict{Note: note})
	case hook.Point == agent.BeforeCall && hook.Call.Isolated:
		session.Resume(hook, agent.Verdict{Refuse: true, Note: message.NoIsolation})
	case hook.Point == agent.BeforeCall && slices.ContainsFunc(g.state().Options.Off, hook.Call.Of):
		session.Resume(hook, agent.Verdict{Refuse: true, Note: message.SwitchedOff})
	case hook.Point == agent.BeforeCall && hook.Call.Tool == agent.ToolTasks:
		// Going back to before the next task must not take the last changes of this one.
		g.step(hook.ID, func(ctx context.Context) func() {
			g.recorder.Flush(ctx)
			return func() { letGo(agent.Verdict{}) }
		})
	case hook.Point == agent.BeforeCall && hook.Call.Tool.Changes():
		assess := g.assessing(hook.Call, hook.Setting)
		g.step(hook.ID, func(ctx context.Context) func() {
			call := assess(ctx, true)
			return func() { g.decide(hook, call, letGo) }
		})
	case hook.Point == agent.AfterCall:
		g.sites.afterAnswers(hook.Call.ID, func() { session.Resume(hook, agent.Verdict{Note: g.permits.hint(hook)}) })
	default:
		session.Resume(hook, agent.Verdict{})
	}
}

// assessing takes from the job's state what it needs to assess a call beside the goroutine.
func (g *gate) assessing(call agent.Call, setting agent.Setting) func(ctx context.Context, save bool) assessed {
	has := holdings{
		fence: g.processes.current.Fence(), granted: g.state().Granted, agreed: g.permits.agreed[call.ID], offersPython: !g.download.declined,
	}
	return func(ctx context.Context, save bool) assessed { return g.assessor.assess(ctx, call, setting, has, save) }
}

func (g *gate) decide(hook agent.Hook, call assessed, letGo func(agent.Verdict)) {
	switch {
	case call.Temporary:
		letGo(agent.Verdict{Refuse: true, Note: message.UseScratch(call.fence.Scratch())})
	case call.Changes && g.pauseDue():
		g.held = append(g.held, hook)
	default:
		decision := approval.Decide(g.situation(hook.Setting), call.Assessment)
		verdict := agent.Verdict{Ask: decision.Force, Pass: decision.Pass}
		if call.Changes {
			verdict.Note = g.reminders.ofNoTask(g.state())
		}
		// With no permit, a command that ran unasked all the same could only read.
		if decision.Force && (call.Fenced || call.Exit) {
			letGo(verdict)
		} else {
			g.begin(hook.ID, hook.Call, call, func() { letGo(verdict) })
		}
	}
}

func (g *gate) situation(setting agent.Setting) approval.Situation {
	job := g.state()
	return approval.Situation{Mode: job.Options.Mode, Rules: job.Rules, Planning: setting.Planning, PlanApproved: g.planApproved}
}

// begin gives a call its permit, has the recorder count it as active, and then lets it run.
func (g *gate) begin(id string, call agent.Call, a assessed, letGo func()) {
	run := g.permits.issue(call, a)
	if !a.Changes {
		letGo()
		return
	}
	active := recorder.Call{
		Call: call, Owner: g.record.tracker.OwnerOf(call.ID), Writes: a.scope, Elsewhere: a.Elsewhere,
		Program: a.Program && !a.Fenced, Detaches: a.Detaches,
	}
	if run != nil && run.Watched() {
		active.Watch = run
	}
	g.step(id, func(ctx context.Context) func() {
		g.recorder.Begin(ctx, active)
		return letGo
	})
}

// suspend takes back begin. A call is not running while it waits, so what changes meanwhile is the person's.
func (g *gate) suspend(call string) {
	g.permits.withdraw(call)
	g.recorder.Suspend(call)
}

// pauseSet follows a request for a pause, or its end. What was held starts again, since the person may
// have changed files meanwhile.
func (g *gate) pauseSet() {
	held := g.held
	g.held, g.pauseAfter = nil, g.state().Active
	for _, hook := range held {
		g.hooked(hook)
	}
}

// pauseDue reports whether the work in hand has gone past the tasks that were to finish first.
func (g *gate) pauseDue() bool {
	job := g.state()
	next := func(key tracker.Key) bool { return !slices.Contains(g.pauseAfter, key) }
	return job.PauseAsked && (len(job.Active) == 0 || slices.ContainsFunc(job.Active, next))
}
