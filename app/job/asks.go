package job

import (
	"context"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/app/message"
	"tickmark/tracker"
	"tickmark/tracker/approval"
	"tickmark/tracker/history"
)

// asked lets an approval through if the mode allows it, and leaves any other ask for the person.
func (g *gate) asked(ask agent.Ask) {
	// They reach the person in Claude's order, whichever is assessed first.
	before := g.lastAsk
	g.lastAsk = g.step(ask.ID, func(ctx context.Context) func() {
		if before != nil {
			<-before
		}
		if ask.Type() != agent.AskApproval {
			return func() { g.record.note(tracker.Asked{Ask: ask}) }
		}
		call := g.assess(ctx, ask.Call, ask.Setting, false)
		rule, remembered := call.action.Rule(ctx), false
		if rule != nil {
			remembered, _ = g.rules.Allows(history.FolderRule{Folder: g.places.Folder, Rule: *rule}) // If that fails, the person is asked.
		}
		return func() {
			switch {
			case !g.decideAsk(ask, call, remembered).Allow:
				g.putToPerson(ask, call, rule)
			case !call.Changes || g.recorder.Active(ask.Call):
				g.processes.current.Reply(ask, agent.Reply{Allow: true})
			default:
				g.allow(ask, call.Risk, nil)
			}
		}
	})
}

func (g *gate) decideAsk(ask agent.Ask, call assessed, remembered bool) approval.Decision {
	s := g.situation(ask.Setting)
	s.Insisted, s.NoAlways, s.Remembered = ask.Insisted, ask.NoAlways, remembered
	return approval.Decide(s, call.Assessment)
}

func (g *gate) putToPerson(ask agent.Ask, call assessed, rule *tracker.Rule) {
	// The call is not running while it waits, so what changes meanwhile is the person's.
	g.recorder.Suspend(ask.Call.ID)
	if g.decideAsk(ask, call, false).OfferAlways {
		call.Always = rule
	}
	g.record.note(tracker.Asked{Ask: ask, Consequence: call.Consequence})
}

// allow lets a call run once what it could change is saved, and asks again if its risk has grown past
// the one that was agreed to. It first stores the rule, if there is one.
func (g *gate) allow(ask agent.Ask, agreed tracker.Risk, rule *tracker.Rule) {
	g.recorder.Suspend(ask.Call.ID)
	letGo := func() { g.processes.current.Reply(ask, agent.Reply{Allow: true}) }
	g.step(ask.ID, func(ctx context.Context) func() {
		if rule != nil {
			if err := g.rules.AddRule(history.FolderRule{Folder: g.places.Folder, Rule: *rule}); err != nil {
				logrus.WithError(err).Warn("could not store a rule")
			}
		}
		switch call := g.assess(ctx, ask.Call, ask.Setting, true); {
		case !call.Changes:
			return letGo
		case call.Risk.Graver(agreed):
			offer := call.action.Rule(ctx)
			return func() { g.putToPerson(ask, call, offer) }
		default:
			return func() { g.begin(ask.ID, ask.Call, call, letGo) }
		}
	})
}

// answered passes on the person's answer.
func (g *gate) answered(ask tracker.Ask, answer tracker.Answered) {
	session := g.processes.current
	switch {
	case !answer.Allowed:
		session.Reply(ask.Ask, agent.Reply{Note: message.Refusal(ask.Type(), answer.Reason)})
	case ask.Type() != agent.AskApproval:
		g.planApproved = g.planApproved || ask.Type() == agent.AskPlan
		session.Reply(ask.Ask, agent.Reply{Allow: true, Answers: answer.Answers})
	case answer.Always:
		g.allow(ask.Ask, ask.Consequence.Risk, ask.Consequence.Always)
	case ask.Call.Tool.Changes():
		g.allow(ask.Ask, ask.Consequence.Risk, nil)
	default:
		session.Reply(ask.Ask, agent.Reply{Allow: true})
	}
}
