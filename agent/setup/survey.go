package setup

import (
	"context"
	"errors"
	"slices"
	"time"

	"tickmark/agent"
)

// connectTimeout is how long connectors get to start before they are reported as they stand.
const connectTimeout = 35 * time.Second

// Connectors reports those that a job in a folder would have, and again as their states change. With no
// folder, it reports those that every job has. It returns once none is still connecting.
func (c *Claude) Connectors(ctx context.Context, folder string, report func([]agent.Connector)) error {
	began := time.Now()
	return c.survey(ctx, folder, (*agent.Session).RequestConnectors, func(found agent.Survey) bool {
		report(found.Connectors)
		return time.Since(began) < connectTimeout && slices.ContainsFunc(found.Connectors, func(one agent.Connector) bool { return one.State == agent.Connecting })
	})
}

// survey starts a process that is given no message, and puts a request to it for as long as again says so.
func (c *Claude) survey(ctx context.Context, folder string, request func(*agent.Session), again func(agent.Survey) bool) error {
	if folder == "" {
		private, remove, err := privateFolder()
		if err != nil {
			return err
		}
		defer remove()
		folder = private
	}
	plan, err := c.Plan(agent.Launch{Folder: folder})
	if _, untrusted := errors.AsType[*TrustError](err); err != nil && !untrusted {
		return err
	}
	plan.Fence = nil
	session, err := agent.Start(plan.Launch)
	if err != nil {
		return err
	}
	defer session.Dismiss()
	defer session.Kill()
	for due := time.After(0); ; {
		select {
		case <-due:
			request(session)
		case <-ctx.Done():
			return ctx.Err()
		case event := <-session.Events():
			switch e := event.(type) {
			case agent.Survey:
				if due = time.After(250 * time.Millisecond); e.Failure != "" {
					return diagnose(e.Failure)
				} else if !again(e) {
					return nil
				}
			case agent.Exited:
				return diagnose(e.LastWords)
			}
		}
	}
}
