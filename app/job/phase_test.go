package job

import (
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
)

// step is something that happens to a job, and the phase that it leaves the job in.
type step struct {
	act  func(*world)
	want phase
}

func emit(events ...agent.Event) func(*world) { return func(w *world) { w.emit(events...) } }
func hang(what string) func(*world)           { return func(w *world) { w.hang(what) } }
func free(what string) func(*world)           { return func(w *world) { w.free(what) } }
func after(d time.Duration) func(*world)      { return func(*world) { time.Sleep(d) } }

func all(acts ...func(*world)) func(*world) {
	return func(w *world) {
		for _, act := range acts {
			act(w)
		}
	}
}

func TestTheLifeCycle(t *testing.T) {
	logrus.SetOutput(io.Discard)
	var (
		start, stop = (*world).start, func(w *world) { w.job.Stop() }
		busy, grant = func(w *world) { w.busy.Store(true) }, func(w *world) { w.grant() }
		fill        = func(w *world) { w.full.Store(true) }
		pause       = func(on bool) func(*world) { return func(w *world) { w.job.Pause(on) } }
		send        = func(w *world) { go func() { _ = w.job.Send(message.Message{Text: "More"}) }() }
		goBack      = func(w *world) {
			go func() { _ = w.job.hold(toGoBack, func() error { w.do("restore"); return nil }) }()
		}
		finish = emit(agent.Ended{Reason: agent.Finished})
		write  = emit(agent.Hook{ID: "h", Call: agent.Call{ID: "c", Tool: agent.ToolWrite, Path: "a.txt"}})
	)
	for name, c := range map[string]struct {
		steps []step
		cause tracker.Cause
		did   map[string]int
	}{
		"each phase of a request in turn": {[]step{
			{all(busy, hang("plan"), hang("finish"), start), queued}, {grant, launching}, {free("plan"), working},
			{write, working}, {finish, settling}, {free("finish"), idle},
		}, tracker.ByFinishing, map[string]int{"start": 1, "say": 1, "capture": 1, "begin": 1, "let go": 1, "leave": 1}},
		"a follow-up uses the idle process": {
			[]step{{start, working}, {finish, idle}, {send, working}, {finish, idle}}, tracker.ByFinishing, map[string]int{"start": 1, "say": 2},
		},
		"a late follow-up starts another": {
			[]step{{start, working}, {finish, idle}, {after(time.Hour), idle}, {send, working}, {finish, idle}}, tracker.ByFinishing, map[string]int{"start": 2},
		},
		"stop in the queue": {[]step{{all(busy, start), queued}, {stop, idle}, {grant, idle}}, tracker.ByStop, map[string]int{"start": 0, "leave": 1}},
		"stop while planning hangs": {
			[]step{{all(hang("plan"), start), launching}, {stop, idle}, {free("plan"), idle}}, tracker.ByStop, map[string]int{"start": 0},
		},
		"stop while the process starts": {
			[]step{{all(hang("start"), start), launching}, {stop, idle}, {free("start"), idle}}, tracker.ByStop, map[string]int{"say": 0, "exit": 1},
		},
		"stop while the disk hangs before a call": {
			[]step{{all(hang("capture"), start), working}, {write, working}, {stop, idle}, {free("capture"), idle}}, tracker.ByStop, map[string]int{"begin": 0, "let go": 0},
		},
		"stop while the history hangs": {
			[]step{{start, working}, {all(hang("append"), emit(agent.Said{Text: "Hello"})), working}, {stop, idle}, {free("append"), idle}}, tracker.ByStop, nil,
		},
		"a process that will not stop is ended": {
			[]step{{all(hang("exit"), start), working}, {stop, stopping}, {write, stopping}, {after(time.Second), idle}}, tracker.ByStop, map[string]int{"refuse": 1},
		},
		"a crash":            {[]step{{start, working}, {func(w *world) { w.sessions[0].Kill() }, idle}}, tracker.ByCrash, nil},
		"a limit of its own": {[]step{{start, working}, {emit(agent.Ended{Reason: agent.TurnLimit}), idle}}, tracker.ByTurnLimit, map[string]int{"exit": 1}},
		"a full disk":        {[]step{{start, working}, {all(fill, emit(agent.Said{Text: "Hello"})), idle}}, tracker.ByStorage, nil},
		"a message waits for the stop": {
			[]step{{all(hang("exit"), start), working}, {stop, stopping}, {send, stopping}, {free("exit"), working}, {finish, idle}}, tracker.ByFinishing, map[string]int{"start": 2},
		},
		"going back stops the job first": {
			[]step{{all(hang("restore"), start), working}, {goBack, held}, {free("restore"), idle}, {send, working}, {stop, idle}}, tracker.ByStop, map[string]int{"restore": 1},
		},
		"Claude goes on during the last capture": {[]step{
			{all(hang("finish"), start), working}, {finish, settling}, {emit(agent.Init{}), working}, {free("finish"), working}, {finish, idle},
		}, tracker.ByFinishing, map[string]int{"finish": 2, "leave": 1}},
		"Claude goes on after the end, and waits for its folder": {[]step{
			{start, working}, {finish, idle}, {all(busy, emit(agent.Init{}), write), queued}, {func(w *world) { w.expect("capture", 0) }, queued}, {grant, working}, {finish, idle},
		}, tracker.ByFinishing, map[string]int{"start": 1, "let go": 1}},
		"background work keeps the job going": {[]step{
			{start, working}, {all(emit(agent.WorkStarted{ID: "w"}), finish), working}, {emit(agent.WorkEnded{ID: "w"}), working}, {after(wakeUpTimeout), idle},
		}, tracker.ByFinishing, nil},
		"a pause holds a call, which is saved anew": {[]step{
			{start, working}, {pause(true), working}, {write, working}, {func(w *world) { w.expect("let go", 0) }, working}, {pause(false), working}, {finish, idle},
		}, tracker.ByFinishing, map[string]int{"capture": 2, "let go": 1}},
		"the time limit leaves out the wait in the queue": {[]step{
			{all(busy, start), queued}, {func(w *world) { w.job.SetOptions(tracker.Options{Limits: tracker.Limits{Seconds: 60}}) }, queued},
			{after(time.Hour), queued}, {grant, working}, {after(59 * time.Second), working}, {after(time.Second), idle},
		}, tracker.ByTimeLimit, nil},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				w := &world{T: t, hung: map[string]chan struct{}{}}
				defer w.end()
				for i, step := range c.steps {
					if step.act(w); w.phase() != step.want {
						t.Fatalf("after step %d the job is %v, want %v", i+1, w.phase(), step.want)
					}
				}
				if got := w.job.View().Ending.Cause; got != c.cause {
					t.Errorf("it ended by %q, want %q", got, c.cause)
				}
				for what, times := range c.did {
					w.expect(what, times)
				}
			})
		})
	}
}

func (w *world) expect(what string, times int) {
	if got := w.count(what); got != times {
		w.Errorf("%q happened %d times, want %d", what, got, times)
	}
}
