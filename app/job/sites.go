package job

import (
	"context"
	"slices"
	"uuid"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/approval"
)

// sites asks the person about each site that a fenced program tries to reach. Such an ask is Tickmark's own,
// and stays when the program gives up waiting.
type sites struct {
	gate *gate
	open []*siteAsk
	// declined lists what the person has said no to during this request.
	declined []tracker.Rule
}

type siteAsk struct {
	id, site string
	// calls lists those that have tried to reach it, and then has what waits for the answer.
	calls []string
	then  []func()
}

// siteWanted comes from the fence's proxy.
type siteWanted struct {
	sites  *sites
	call   agent.Call
	permit *permit
	site   string
	answer chan<- bool
}

// want waits for the answer, beside the goroutine.
func (s *sites) want(ctx context.Context, call agent.Call, issued *permit, site string) bool {
	answer := make(chan bool, 1)
	s.gate.mail.post(siteWanted{s, call, issued, site, answer})
	select {
	case allowed := <-answer:
		return allowed
	case <-ctx.Done():
		return false
	}
}

func (c siteWanted) apply(*machine) {
	s, g, need := c.sites, c.sites.gate, approval.ForSites(c.site)
	allowed := func() bool {
		return g.open() && (c.permit.given.Has(need.Always) || slices.ContainsFunc(g.state().Granted, need.Always.Same))
	}
	reply := func() {
		if allowed() && !slices.Contains(g.state().Receipt(c.permit.owner).Fenced.Sites, c.site) {
			g.record.note(tracker.Reached{Owner: c.permit.owner, Fenced: tracker.Fenced{Sites: []string{c.site}}})
		}
		c.answer <- allowed()
	}
	if !g.open() || allowed() || slices.ContainsFunc(s.declined, need.Always.Same) {
		reply()
		return
	}
	at := slices.IndexFunc(s.open, func(ask *siteAsk) bool { return ask.site == c.site })
	if at < 0 {
		// It has an id of its own for a call too, as the real one may return first.
		ask := agent.Ask{ID: uuid.NewV4().String(), Call: c.call}
		ask.Call.ID, at = ask.ID, len(s.open)
		s.open = append(s.open, &siteAsk{id: ask.ID, site: c.site})
		g.record.note(tracker.Asked{Ask: ask, Consequence: tracker.Consequence{Need: need.Need, Grants: need.Grants, Always: need.Always, Fenced: true}})
	}
	s.open[at].calls, s.open[at].then = append(s.open[at].calls, c.call.ID), append(s.open[at].then, reply)
}

// afterAnswers keeps Claude from going on without a site that it may yet be given.
func (s *sites) afterAnswers(call string, then func()) {
	if at := slices.IndexFunc(s.open, func(ask *siteAsk) bool { return slices.Contains(ask.calls, call) }); at >= 0 {
		s.open[at].then = append(s.open[at].then, func() { s.afterAnswers(call, then) })
	} else {
		then()
	}
}

func (s *sites) find(id string) int {
	return slices.IndexFunc(s.open, func(ask *siteAsk) bool { return ask.id == id })
}

// asks reports whether an ask is one of its own.
func (s *sites) asks(id string) bool { return s.find(id) >= 0 }

func (s *sites) answered(answer tracker.Answered) {
	at := s.find(answer.ID)
	ask := s.open[at]
	if s.open = slices.Delete(s.open, at, at+1); !answer.Allowed {
		s.declined = append(s.declined, *approval.ForSites(ask.site).Always)
	}
	for _, then := range ask.then {
		then()
	}
}

func (s *sites) close() {
	for len(s.open) > 0 {
		s.answered(tracker.Answered{ID: s.open[0].id})
	}
}
