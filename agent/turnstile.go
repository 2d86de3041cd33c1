package agent

import (
	"slices"
	"sync"
	"time"
)

// patience is how long a task call may hold up others, should its end never be reported.
const patience = 10 * time.Second

// turnstile passes on a process's events, but keeps back a BeforeCall hook until the task calls
// before it are over. Left alone, Claude Code runs task calls at once with each other, with reads and
// with subagents. They would then take effect out of order, and work would go to the wrong task.
type turnstile struct {
	deliver func(Event)

	mu sync.Mutex
	// line holds, in Claude's order, task calls until they are over and other calls until they begin.
	line    []*waiter
	running *waiter
	timer   *time.Timer
}

type waiter struct {
	call, parent string
	task         bool
	hook         *Hook // set while it is kept back
}

// taskCallMade and taskCallOver bracket a task call, and stay inside the package.
type (
	taskCallMade struct{ call, parent string }
	taskCallOver struct{ call string }
)

func (taskCallMade) Kind() string { return "taskCallMade" }
func (taskCallOver) Kind() string { return "taskCallOver" }

func (t *turnstile) take(event Event) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case taskCallMade:
		t.line = append(t.line, &waiter{call: e.call, parent: e.parent, task: true})
		return
	case taskCallOver:
		t.drop(func(w *waiter) bool { return w.call == e.call })
		return
	case Hook:
		if e.Point == BeforeCall {
			t.keepBack(e)
			return
		}
	case Call:
		t.line = append(t.line, &waiter{call: e.ID, parent: e.Parent})
	case CallResult:
		t.drop(func(w *waiter) bool { return w.call == e.Call })
	case Withdrawn:
		t.drop(func(w *waiter) bool { return w.hook != nil && w.hook.ID == e.ID })
	case Ended:
		t.drop(func(w *waiter) bool { return w.parent == "" && w.hook == nil })
	case Exited:
		t.drop(func(*waiter) bool { return true })
	}
	t.deliver(event)
}

func (t *turnstile) keepBack(hook Hook) {
	at := slices.IndexFunc(t.line, func(w *waiter) bool { return w.call == hook.Call.ID && w.hook == nil && w != t.running })
	if at < 0 {
		at, t.line = len(t.line), append(t.line, &waiter{call: hook.Call.ID, task: hook.Call.Tool == ToolTasks})
	}
	t.line[at].hook = &hook
	t.advance()
}

func (t *turnstile) drop(gone func(*waiter) bool) {
	if t.running != nil && gone(t.running) {
		t.running = nil
	}
	t.line = slices.DeleteFunc(t.line, gone)
	t.advance()
}

// advance lets through every hook that need wait no longer.
func (t *turnstile) advance() {
	var obstacle *waiter
	ahead := map[string]*waiter{} // the first task call of Claude's, and of each subagent's
	t.line = slices.DeleteFunc(t.line, func(w *waiter) bool {
		before := ahead[w.parent]
		if before == nil && w.task {
			ahead[w.parent] = w
		}
		if t.running != nil {
			before = t.running
		}
		if w.hook == nil {
			return false
		}
		if before != nil {
			obstacle = before
			return false
		}
		if w.task {
			t.running = w
		} else {
			t.deliver(Began{Call: w.call})
		}
		t.deliver(*w.hook)
		w.hook = nil
		return !w.task
	})
	t.waitFor(obstacle)
}

// waitFor gives up on a task call if nothing moves. The call may be nil.
func (t *turnstile) waitFor(obstacle *waiter) {
	if t.timer != nil {
		t.timer.Stop()
	}
	if obstacle != nil {
		t.timer = time.AfterFunc(patience, func() {
			t.mu.Lock()
			defer t.mu.Unlock()
			t.drop(func(w *waiter) bool { return w.task && w.hook == nil && w.parent == obstacle.parent })
		})
	}
}
