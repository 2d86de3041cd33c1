package agent

import (
	"slices"
	"sync"
	"time"
)

// patience is how long a task call may hold up the next, should its end never be reported.
const patience = 10 * time.Second

// turnstile lets task calls run one at a time. Left alone, Claude Code runs neighbouring ones at
// once, and may then store them in one order and confirm them in another.
type turnstile struct {
	mu    sync.Mutex
	queue []*waiter // The first is running, or is next to.
}

// waiter is a task call, from its BeforeCall hook to its end.
type waiter struct {
	call, hook string
	// answer replies to the hook. It is nil until the verdict is in.
	answer  func()
	running *time.Timer
}

// taskCallOver says that a task call has done all that it will do.
type taskCallOver struct{ call string }

func (taskCallOver) Kind() string { return "taskCallOver" }

// observe follows the process's events, each before the caller sees it.
func (t *turnstile) observe(event Event) {
	switch e := event.(type) {
	case Hook:
		if e.Point == BeforeCall && e.Call.Tool == ToolTasks {
			t.mu.Lock()
			t.queue = append(t.queue, &waiter{call: e.Call.ID, hook: e.ID})
			t.mu.Unlock()
		}
	case taskCallOver:
		t.remove(func(w *waiter) bool { return w.call == e.call })
	case Withdrawn:
		t.remove(func(w *waiter) bool { return w.hook == e.ID })
	case Exited:
		t.remove(func(*waiter) bool { return true })
	}
}

// pass answers a hook at once or, for a task call, when those before it are over.
func (t *turnstile) pass(hook string, answer func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	at := slices.IndexFunc(t.queue, func(w *waiter) bool { return w.hook == hook })
	if at < 0 {
		answer()
		return
	}
	t.queue[at].answer = answer
	t.advance()
}

func (t *turnstile) remove(gone func(*waiter) bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.queue) > 0 && t.queue[0].running != nil && gone(t.queue[0]) {
		t.queue[0].running.Stop()
	}
	t.queue = slices.DeleteFunc(t.queue, gone)
	t.advance()
}

func (t *turnstile) advance() {
	if len(t.queue) == 0 || t.queue[0].answer == nil || t.queue[0].running != nil {
		return
	}
	next := t.queue[0]
	next.running = time.AfterFunc(patience, func() { t.remove(func(w *waiter) bool { return w == next }) })
	next.answer()
}
