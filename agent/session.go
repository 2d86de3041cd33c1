package agent

import (
	"fmt"
	"sync"

	"github.com/sirupsen/logrus"

	"tickmark/agent/fence/limits"
	"tickmark/agent/process"
)

// Session is one Claude Code process. None of its methods waits for the process, except Dismiss and Kill.
type Session struct {
	child  *process.Process
	events chan Event
	stderr tail
	// rules is what the reader last passed on.
	rules *OwnRules
	// unreadable matches the files that those rules keep from Claude.
	unreadable limits.Patterns
	fencing
	gone chan struct{}

	mu       sync.Mutex
	outbox   [][]byte
	unsent   []object
	closing  bool
	requests int
	wake     chan struct{}
}

// Start launches Claude Code. The caller must receive from Events until it closes.
func Start(launch Launch) (*Session, error) {
	s := &Session{events: make(chan Event, 256), wake: make(chan struct{}, 1), gone: make(chan struct{})}
	if err := s.openFence(launch); err != nil {
		return nil, fmt.Errorf("setting up the fence: %w", err)
	}
	child, err := process.Start(process.Spec{
		Path: launch.Program.Path, Args: launch.args(s.fence), Env: launch.env(), Dir: launch.Folder, Stderr: &s.stderr, Adopts: s.fence != nil,
	})
	if err != nil {
		s.closeFence()
		return nil, fmt.Errorf("starting Claude Code: %w", err)
	}
	s.child = child
	s.initialize(launch)
	go s.read()
	go s.write()
	go func() {
		<-child.Gone()
		s.closeFence()
		close(s.gone)
	}()
	return s, nil
}

// Events delivers everything that the process reports, in order. The last event is Exited.
func (s *Session) Events() <-chan Event { return s.events }

// Close ends the input, upon which an idle Claude Code saves its conversation and exits.
func (s *Session) Close() {
	s.mu.Lock()
	s.closing = true
	s.mu.Unlock()
	s.signal()
}

// Closed reports whether it takes no more messages, as once its process has exited.
func (s *Session) Closed() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.closing
}

// Dismiss closes a session that nobody listens to, and waits for its exit.
func (s *Session) Dismiss() {
	s.Close()
	for range s.events {
		continue
	}
}

// Kill ends the process and everything that it started, and returns when they are gone.
func (s *Session) Kill() {
	s.child.Kill()
	<-s.gone
}

// Gone is closed once the process and everything that it started have ended.
func (s *Session) Gone() <-chan struct{} { return s.gone }

func (s *Session) read() {
	order := &sequencer{deliver: s.deliver}
	d := newDecoder(order.take)
	lines := newLineReader(s.child.Stdout)
	for {
		text, err := lines.next()
		d.decode(text)
		if err != nil {
			break
		}
	}
	s.Close()
	code := s.child.Wait()
	_ = s.child.Stdout.Close()
	logrus.WithField("code", code).Info("Claude Code exited")
	order.take(Exited{Code: code, LastWords: s.stderr.String()})
	close(s.events)
}

func (s *Session) deliver(event Event) {
	switch e := event.(type) {
	case unanswerable:
		s.turnDown(e)
	case listedRules:
		s.rulesRead(e)
	case toolMessage:
		s.serveTool(e)
	case setUp:
		s.setUpRead(e)
	case SettingsChanged:
		s.respond(e.id, object{"decision": "block"})
		s.events <- e
	default:
		s.events <- event
	}
}

// write feeds the process from a queue, so that one which has stopped reading holds up nobody.
func (s *Session) write() {
	defer func() { _ = s.child.Stdin.Close() }()
	for range s.wake {
		s.mu.Lock()
		lines, closing := s.outbox, s.closing
		s.outbox = nil
		s.mu.Unlock()
		for _, text := range lines {
			if _, err := s.child.Stdin.Write(text); err != nil {
				return // The reader reports the exit.
			}
		}
		if closing {
			return
		}
	}
}

func (s *Session) enqueue(text []byte) {
	s.mu.Lock()
	if !s.closing {
		s.outbox = append(s.outbox, text)
	}
	s.mu.Unlock()
	s.signal()
}

func (s *Session) signal() {
	select {
	case s.wake <- struct{}{}:
	default:
	}
}
