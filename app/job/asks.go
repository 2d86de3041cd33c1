package job

import (
	"context"
	"slices"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/approval"
)

// asked lets an approval through if the mode allows it, and leaves any other ask for the person.
func (g *gate) asked(ask agent.Ask) {
	// They reach the person in Claude's order, whichever is assessed first.
	before, assess := g.lastAsk, g.assessing(ask.Call, ask.Setting)
	g.lastAsk = g.step(ask.ID, func(ctx context.Context) func() {
		if before != nil {
			<-before
		}
		if ask.Type() != agent.AskApproval {
			return func() { g.record.note(tracker.Asked{Ask: ask}) }
		}
		call := assess(ctx, false)
		rule := call.action.Rule(ctx)
		return func() {
			switch {
			case !g.decideAsk(ask, call, call.given.Has(rule)).Allow:
				g.putToPerson(ask, call, rule)
			case !ask.Call.Tool.Changes() || g.recorder.Active(ask.Call):
				g.processes.current.Reply(ask, agent.Reply{Allow: true})
			default:
				g.allow(ask, call.Risk, nil)
			}
		}
	})
}

func (g *gate) decideAsk(ask agent.Ask, call assessed, remembered bool) approval.Decision {
	s := g.situation(ask.Setting)
	s.Insisted, s.Cautious, s.NoAlways, s.Remembered = ask.Insisted, ask.Cautious, ask.NoAlways, remembered
	return approval.Decide(s, call.Assessment)
}

// putToPerson asks for the first thing that a call lacks, or else for the call itself, which a rule may cover.
func (g *gate) putToPerson(ask agent.Ask, call assessed, rule *tracker.Rule) {
	g.suspend(ask.Call.ID)
	decision := g.decideAsk(ask, call, false)
	if unmet := decision.Ask; unmet != nil {
		call.Need, call.Grants, rule = unmet.Need, unmet.Grants, unmet.Always
	}
	if decision.OfferAlways {
		call.Always = rule
	}
	g.record.note(tracker.Asked{Ask: ask, Consequence: call.Consequence})
}

// allow lets a call run once what it could change is saved. It asks again if the call lacks something else, or
// its risk has grown past the one that was agreed to. It first stores some rules.
func (g *gate) allow(ask agent.Ask, agreed tracker.Risk, rules []tracker.Rule) {
	g.suspend(ask.Call.ID)
	assess := g.assessing(ask.Call, ask.Setting)
	g.step(ask.ID, func(ctx context.Context) func() {
		g.assessor.remember(rules)
		call := assess(ctx, true)
		if slices.ContainsFunc(call.Unmet, call.Insists) || call.Changes && call.Risk.Graver(agreed) {
			offer := call.action.Rule(ctx)
			return func() { g.putToPerson(ask, call, offer) }
		}
		return func() {
			g.begin(ask.ID, ask.Call, call, func() { g.processes.current.Reply(ask, agent.Reply{Allow: true}) })
		}
	})
}

// answered passes on the person's answer.
func (g *gate) answered(ask tracker.Ask, answer tracker.Answered) {
	session, c := g.processes.current, ask.Consequence
	var rules []tracker.Rule
	if answer.Allowed && answer.Always && c.Always != nil {
		if rules = c.Grants; rules == nil {
			rules = []tracker.Rule{*c.Always}
		}
	}
	switch {
	case g.sites.asks(ask.ID):
		g.step(ask.ID, func(context.Context) func() {
			g.assessor.remember(rules)
			return func() { g.sites.answered(answer) }
		})
	case !answer.Allowed && c.Need == tracker.NeedPython:
		g.download.declined = true
		session.Reply(ask.Ask, agent.Reply{Note: message.NoPython})
	case !answer.Allowed:
		g.sites.declined = append(g.sites.declined, c.Grants...)
		session.Reply(ask.Ask, agent.Reply{Note: message.Refusal(ask.Type(), answer.Reason)})
	case ask.Type() != agent.AskApproval:
		g.planApproved = g.planApproved || ask.Type() == agent.AskPlan
		session.Reply(ask.Ask, agent.Reply{Allow: true, Answers: answer.Answers})
	case c.Need == tracker.NeedPython:
		g.download.start(ask)
	default:
		g.permits.agreed[ask.Call.ID] = append(g.permits.agreed[ask.Call.ID], c.Need)
		g.allow(ask.Ask, c.Risk, rules)
		g.reconsider()
	}
}

// reconsider takes back the asks for what the person has just given, and assesses their calls afresh.
func (g *gate) reconsider() {
	given := approval.Given{Rules: g.state().Granted}
	for _, ask := range g.state().Asks {
		grants := ask.Consequence.Grants
		if grants != nil && !g.sites.asks(ask.ID) && !slices.ContainsFunc(grants, func(rule tracker.Rule) bool { return !given.Has(&rule) }) {
			g.record.note(agent.Withdrawn{ID: ask.ID})
			g.asked(ask.Ask)
		}
	}
}
