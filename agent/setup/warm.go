package setup

import (
	"time"

	"tickmark/agent"
)

// warm is a process that was started ahead of its job, which spares the person its start-up.
type warm struct {
	plan    Plan
	session *agent.Session
	// early holds what it reported before a job took it.
	early []agent.Event
	// rules is guarded by the mutex of its Claude.
	rules agent.OwnRules
	// take hands it over, or ends it if false is sent. Once it cannot be taken, gone is closed.
	take chan bool
	gone chan struct{}
}

// Warm starts Claude Code for a job that is about to be started, unless one is waiting. It starts
// nothing in a folder whose settings the person has yet to answer for. Starting the job says what is wrong.
func (c *Claude) Warm(launch agent.Launch) {
	c.background.Go(func() {
		if w := c.startWarm(launch); w != nil {
			c.keep(w)
		}
	})
}

func (c *Claude) startWarm(launch agent.Launch) *warm {
	c.warming.Lock()
	defer c.warming.Unlock()
	plan, err := c.Plan(launch)
	if err != nil || c.isWarm(plan) {
		return nil
	}
	c.swapWarm(nil).hand(false)
	session, err := agent.Start(plan.Launch)
	if err != nil {
		return nil
	}
	w := &warm{plan: plan, session: session, take: make(chan bool), gone: make(chan struct{})}
	c.swapWarm(w)
	return w
}

// OwnRules returns the person's own permission rules for a folder, once a process that was started
// ahead in it has listed them.
func (c *Claude) OwnRules(folder string) agent.OwnRules {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.warm == nil || c.warm.plan.Folder != folder {
		return agent.OwnRules{}
	}
	return c.warm.rules
}

func (c *Claude) isWarm(plan Plan) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.warm == nil {
		return false
	}
	select {
	case <-c.warm.gone:
		return false
	default:
		return c.warm.plan.Same(plan)
	}
}

func (c *Claude) swapWarm(next *warm) *warm {
	c.mu.Lock()
	defer c.mu.Unlock()
	was := c.warm
	c.warm = next
	return was
}

// takeWarm returns the waiting process if it was started with this plan, and otherwise ends it.
func (c *Claude) takeWarm(plan Plan) *warm {
	c.warming.Lock()
	defer c.warming.Unlock()
	if w := c.swapWarm(nil); w != nil && w.hand(w.plan.Same(plan)) {
		return w
	}
	return nil
}

// hand gives the process to a job or, with over false, ends it. It reports whether a job now has it.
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

// keep listens to a warm process until a job takes it, or it has waited too long.
func (c *Claude) keep(w *warm) {
	expired := time.After(c.config.KeepWarm)
	for waiting := true; waiting; {
		select {
		case event := <-w.session.Events():
			waiting = c.keepEarly(w, event)
		case taken := <-w.take:
			if taken {
				return
			}
			waiting = false
		case <-expired:
			waiting = false
		case <-c.background.Done():
			waiting = false
		}
	}
	close(w.gone)
	w.session.Kill()
	w.session.Dismiss()
}

// keepEarly reports whether the process is still of use after an event.
func (c *Claude) keepEarly(w *warm, event agent.Event) bool {
	switch e := event.(type) {
	case agent.Ready:
		c.Observe(e)
	case agent.OwnRules:
		c.mu.Lock()
		w.rules = e
		c.mu.Unlock()
		c.config.Changed()
	case agent.Usage, agent.InputDeclined, agent.Fencing:
	default:
		return false
	}
	w.early = append(w.early, event)
	return true
}
