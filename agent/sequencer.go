package agent

import (
	"slices"
	"sync"
	"time"
)

// taskCallTimeout is how long a task call may hold up others, should its end never be reported.
const taskCallTimeout = 10 * time.Second

// sequencer passes on a process's events, but holds a BeforeCall hook until the task calls
// before it are over. Left alone, Claude Code runs task calls at once with each other, with reads and
// with subagents. They would then take effect out of order, and work would go to the wrong task.
type sequencer struct {
	deliver func(Event)

	mu sync.Mutex
	// queue holds, in Claude's order, task calls until they are over and other calls until they begin.
	queue   []*waiter
	running *waiter
	timer   *time.Timer
}

type waiter struct {
	call, parent string
	task         bool
	hook         *Hook // set while it is held
}

// taskCallMade and taskCallOver bracket a task call, and stay inside the package.
type (
	taskCallMade struct{ call, parent string }
	taskCallOver struct{ call string }
)

func (taskCallMade) Kind() string { return "taskCallMade" }
func (taskCallOver) Kind() string { return "taskCallOver" }

func (s *sequencer) take(event Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch e := event.(type) {
	case taskCallMade:
		s.queue = append(s.queue, &waiter{call: e.call, parent: e.parent, task: true})
		return
	case taskCallOver:
		s.drop(func(w *waiter) bool { return w.call == e.call })
		return
	case Hook:
		if e.Point == BeforeCall {
			s.hold(e)
			return
		}
	case Call:
		s.queue = append(s.queue, &waiter{call: e.ID, parent: e.Parent})
	case CallResult:
		s.drop(func(w *waiter) bool { return w.call == e.Call })
	case Withdrawn:
		s.drop(func(w *waiter) bool { return w.hook != nil && w.hook.ID == e.ID })
	case Ended:
		s.drop(func(w *waiter) bool { return w.parent == "" && w.hook == nil })
	case Exited:
		s.drop(func(*waiter) bool { return true })
	}
	s.deliver(event)
}

func (s *sequencer) hold(hook Hook) {
	at := slices.IndexFunc(s.queue, func(w *waiter) bool { return w.call == hook.Call.ID && w.hook == nil && w != s.running })
	if at < 0 {
		at, s.queue = len(s.queue), append(s.queue, &waiter{call: hook.Call.ID, task: hook.Call.Tool == ToolTasks})
	}
	s.queue[at].hook = &hook
	s.advance()
}

func (s *sequencer) drop(gone func(*waiter) bool) {
	if s.running != nil && gone(s.running) {
		s.running = nil
	}
	s.queue = slices.DeleteFunc(s.queue, gone)
	s.advance()
}

// advance lets through every hook that need wait no longer.
func (s *sequencer) advance() {
	var blocker *waiter
	ahead := map[string]*waiter{} // the first task call of Claude's, and of each subagent's
	s.queue = slices.DeleteFunc(s.queue, func(w *waiter) bool {
		before := ahead[w.parent]
		if before == nil && w.task {
			ahead[w.parent] = w
		}
		if s.running != nil {
			before = s.running
		}
		if w.hook == nil {
			return false
		}
		if before != nil {
			blocker = before
			return false
		}
		if w.task {
			s.running = w
		} else {
			s.deliver(Began{Call: w.call})
		}
		s.deliver(*w.hook)
		w.hook = nil
		return !w.task
	})
	s.waitFor(blocker)
}

// waitFor gives up on a task call if nothing moves. The call may be nil.
func (s *sequencer) waitFor(blocker *waiter) {
	if s.timer != nil {
		s.timer.Stop()
	}
	if blocker != nil {
		s.timer = time.AfterFunc(taskCallTimeout, func() {
			s.mu.Lock()
			defer s.mu.Unlock()
			s.drop(func(w *waiter) bool { return w.task && w.hook == nil && w.parent == blocker.parent })
		})
	}
}
