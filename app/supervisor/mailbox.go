package supervisor

import (
	"sync"
	"time"
)

// mailbox carries work to a job's goroutine. Posting never waits and never drops anything.
type mailbox struct {
	mu      sync.Mutex
	letters []func()
	arrived chan struct{}
}

func (m *mailbox) post(letter func()) {
	m.mu.Lock()
	m.letters = append(m.letters, letter)
	m.mu.Unlock()
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

// wake has the job's goroutine look again at what its state calls for.
func (m *mailbox) wake() { m.post(func() {}) }

func (m *mailbox) take() []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	letters := m.letters
	m.letters = nil
	return letters
}

func (m *mailbox) empty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.letters) == 0
}

// alarm is a timer that rings on a job's goroutine, and never after it was stopped there.
type alarm struct {
	timer *time.Timer
}

func (a *alarm) set(mail *mailbox, after time.Duration, ring func()) {
	a.stop()
	var timer *time.Timer
	timer = time.AfterFunc(after, func() {
		mail.post(func() {
			if a.timer == timer {
				a.timer = nil
				ring()
			}
		})
	})
	a.timer = timer
}

func (a *alarm) stop() {
	if a.timer != nil {
		a.timer.Stop()
		a.timer = nil
	}
}

func (a *alarm) pending() bool { return a.timer != nil }
