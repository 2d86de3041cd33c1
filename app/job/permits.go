package job

import (
	"context"
	"time"

	"tickmark/agent"
	"tickmark/agent/fence"
	"tickmark/app/message"
	"tickmark/tracker"
)

// permits follows a request's commands, from when they are allowed until their calls return.
type permits struct {
	gate *gate
	// agreed holds the needs to which the person has said yes, by call.
	agreed map[string][]tracker.Need
	issued map[string]*permit
}

// permit is a command that has been let run. With no fence, it has no run.
type permit struct {
	assessed
	owner tracker.Key
	since time.Time
	run   *fence.Run
}

func newPermits(g *gate) permits {
	return permits{gate: g, agreed: map[string][]tracker.Need{}, issued: map[string]*permit{}}
}

// issue tells the fence of a command that is about to run.
func (p *permits) issue(call agent.Call, a assessed) *fence.Run {
	if call.Command == "" {
		return nil
	}
	p.withdraw(call.ID)
	issued := &permit{assessed: a, owner: p.gate.record.tracker.OwnerOf(call.ID), since: time.Now()}
	if p.issued[call.ID] = issued; a.fence != nil {
		issued.run = a.fence.Expect(fence.Permit{
			Command: call.Command, Exit: a.Exit, Writes: a.Changes, Cover: a.cover, Installs: a.Installs,
			Readable: append(a.given.Readable(), p.gate.assessor.places.Attachments),
			Site:     func(ctx context.Context, site string) bool { return p.gate.sites.want(ctx, call, issued, site) },
		})
	}
	return issued.run
}

func (p *permits) withdraw(call string) {
	if issued := p.issued[call]; issued != nil && issued.run != nil {
		issued.fence.Withdraw(issued.run)
	}
	delete(p.issued, call)
}

// hint puts a command that has run on record, and returns what to tell Claude of all that it was refused.
func (p *permits) hint(hook agent.Hook) string {
	issued := p.issued[hook.Call.ID]
	if issued != nil && issued.Exit && !issued.Program {
		p.gate.record.note(tracker.Changed{Owner: issued.owner, Program: true})
	}
	if issued == nil || !issued.Fenced {
		return ""
	}
	if had := (tracker.Fenced{Ran: issued.Program, Folders: issued.given.Readable(), Installed: issued.Installs}); had.Ran || had.Installed {
		p.gate.record.note(tracker.Reached{Owner: issued.owner, Fenced: had})
	}
	return message.Refused(p.gate.state(), issued.run.Refusals(), hook.Blocked, issued.fence.Scratch())
}

// returned follows a call's result. A command that was sent to the background may have yet to start.
func (p *permits) returned(result agent.CallResult) {
	delete(p.agreed, result.Call)
	issued := p.issued[result.Call]
	if issued == nil || !result.Exited && !result.Failed {
		p.lingers(result.Call)
		return
	}
	if issued.run != nil {
		issued.fence.Withdraw(issued.run)
	}
	if watched := issued.run != nil && issued.run.Watched(); watched && issued.run.Running() || !watched && issued.Detaches {
		p.lingers(result.Call)
	}
	delete(p.issued, result.Call)
}

// lingers follows a command that Claude has gone on without.
func (p *permits) lingers(call string) {
	if issued := p.issued[call]; issued != nil {
		p.gate.previews.follow(call, issued.since, issued.run, p.gate.processes.current.Gone())
	}
}
