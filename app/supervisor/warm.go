package supervisor

import (
	"time"

	"tickmark/agent"
	"tickmark/tracker"
)

// warm is a Claude Code that was started ahead of its job, which spares the person its start-up.
type warm struct {
	launch  launch
	session *agent.Session
	// early holds what it reported before a job took it.
	early []agent.Event
	// take hands it over, or dismisses it if false is sent. Once it is neither's, gone is closed.
	take chan bool
	gone chan struct{}
}

// Warm starts Claude Code for a job that is about to be started in a folder, unless one is waiting.
// It starts nothing in a folder whose settings the person has yet to answer for.
func (s *Supervisor) Warm(folder string, options tracker.Options) {
	p := &s.preparer
	s.spawn(func() {
		p.warming.Lock()
		defer p.warming.Unlock()
		path, err := ResolveFolder(folder, s.config.Home)
		if err != nil {
			return
		}
		wanted, err := s.planLaunch(path, options)
		if err != nil || p.isWarm(wanted) {
			return
		}
		s.swapWarm(nil).hand(false)
		session, err := agent.Start(wanted.Launch)
		if err != nil {
			return
		}
		w := &warm{launch: wanted, session: session, take: make(chan bool), gone: make(chan struct{})}
		s.swapWarm(w)
		s.working.Go(func() { s.tend(w) })
	})
}

func (p *preparer) isWarm(wanted launch) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.warm == nil {
		return false
	}
	select {
	case <-p.warm.gone:
		return false
	default:
		return p.warm.launch.same(wanted)
	}
}

func (s *Supervisor) swapWarm(next *warm) *warm {
	p := &s.preparer
	p.mu.Lock()
	defer p.mu.Unlock()
	was := p.warm
	p.warm = next
	return was
}

// takeWarm returns the waiting process if it is the one that is wanted, and otherwise dismisses it.
func (s *Supervisor) takeWarm(wanted launch) *warm {
	s.preparer.warming.Lock()
	defer s.preparer.warming.Unlock()
	if w := s.swapWarm(nil); w != nil && w.hand(w.launch.same(wanted)) {
		return w
	}
	return nil
}

func (w *warm) hand(over bool) bool {
	if w == nil {
		return false
	}
	select {
	case w.take <- over:
		return over
	case <-w.gone:
		return false
	}
}

// tend listens to a warm process until a job takes it, or it has waited too long.
func (s *Supervisor) tend(w *warm) {
	expired := time.After(2 * s.config.IdleAfter)
	for waiting := true; waiting; {
		select {
		case event := <-w.session.Events():
			waiting = s.keepEarly(w, event)
		case taken := <-w.take:
			if taken {
				return
			}
			waiting = false
		case <-expired:
			waiting = false
		case <-s.ctx.Done():
			waiting = false
		}
	}
	close(w.gone)
	w.session.Kill()
	dismiss(w.session)
}

// keepEarly reports whether the process is still of use after an event.
func (s *Supervisor) keepEarly(w *warm, event agent.Event) bool {
	switch e := event.(type) {
	case agent.Ready:
		s.noteModels(e.Models)
	case agent.OwnRules:
		s.preparer.mu.Lock()
		if s.preparer.state.Folder == w.launch.Folder {
			s.preparer.state.Rules = e
		}
		s.preparer.mu.Unlock()
		s.config.Changed()
	case agent.Usage, agent.InputDeclined:
	default:
		return false
	}
	w.early = append(w.early, event)
	return true
}
