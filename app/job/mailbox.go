package job

import "sync"

// mailbox carries commands to a job's goroutine, and counts those who may yet send one. Posting never waits.
type mailbox struct {
	arrived chan struct{}

	mu       sync.Mutex
	commands []command
	users    int
	closed   bool
}

func newMailbox() *mailbox { return &mailbox{arrived: make(chan struct{}, 1), users: 1} }

func (m *mailbox) post(c command) {
	m.mu.Lock()
	m.commands = append(m.commands, c)
	m.mu.Unlock()
	m.wake()
}

// spawn runs work beside the goroutine, and posts its result.
func (m *mailbox) spawn(work func() command) { go func() { m.post(work()) }() }

func (m *mailbox) wake() {
	select {
	case m.arrived <- struct{}{}:
	default:
	}
}

func (m *mailbox) take() []command {
	m.mu.Lock()
	defer m.mu.Unlock()
	commands := m.commands
	m.commands = nil
	return commands
}

func (m *mailbox) retain() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.users++
	return !m.closed
}

func (m *mailbox) release() {
	m.mu.Lock()
	m.users--
	m.mu.Unlock()
	m.wake()
}

// close reports whether the mailbox is now closed. Unless forced, it stays open for its users and their commands.
func (m *mailbox) close(force bool) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.closed = force || m.users == 0 && len(m.commands) == 0
	return m.closed
}
