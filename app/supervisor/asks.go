package supervisor

import (
	"slices"
	"strings"

	"github.com/sirupsen/logrus"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/history"
)

// asked lets a request through if the mode allows it, and otherwise leaves it for the person.
func (j *Job) asked(ask agent.Ask) {
	session := j.process.session
	if j.job().Stopping {
		session.Deny(ask, noteStopped)
		return
	}
	if tool := ask.Call.Tool; tool == agent.ToolQuestion || tool == agent.ToolPlan {
		j.note(tracker.Asked{Ask: ask})
		return
	}
	f := j.flightFor(ask)
	weighed := j.weigh(f)
	if !ask.Insisted && j.permits(f, weighed) {
		j.allow(ask, f, weighed, slices.Contains(j.stretch.flights, f))
		return
	}
	// The call is not running while it waits, so what changes meanwhile is the person's.
	j.land(f)
	j.putToPerson(ask, f, weighed)
}

// flightFor returns the flight of an ask's call. A hook of the person's may have rewritten the call
// since our callback saw it, and then it is read anew.
func (j *Job) flightFor(ask agent.Ask) *flight {
	st := &j.stretch
	f := st.calls[ask.Call.ID]
	if f != nil && f.call.Command == ask.Call.Command && f.call.Path == ask.Call.Path {
		return f
	}
	dir, planning := j.job().Folder, false
	if f != nil {
		j.land(f)
		dir, planning = f.dir, f.planning
	}
	fresh := &flight{request: j.readRequest(ask.Call, dir), planning: planning}
	st.track(fresh)
	return fresh
}

func (j *Job) putToPerson(ask agent.Ask, f *flight, weighed weighing) {
	if !ask.NoAlways && !ask.Insisted && !j.strict(f, weighed) {
		weighed.Always = ruleFor(&f.request)
	}
	j.note(tracker.Asked{Ask: ask, Consequence: weighed.Consequence})
}

// allow lets a call run, once what it could change is saved.
func (j *Job) allow(ask agent.Ask, f *flight, agreed weighing, saved bool) {
	session := j.process.session
	if saved || !f.changes() {
		session.Allow(ask)
		return
	}
	j.lookBefore(f, func(now weighing) {
		if graver(now.Risk, agreed.Risk) {
			j.putToPerson(ask, f, now)
			return
		}
		j.takeOff(f)
		session.Allow(ask)
	})
}

// Answer answers an ask. The first answer wins.
func (j *Job) Answer(answer tracker.Answered) {
	j.mail.post(func() {
		ask, open := j.job().Ask(answer.ID)
		session := j.process.session
		if !open || session == nil {
			return
		}
		j.note(answer)
		switch tool := ask.Call.Tool; {
		case !answer.Allowed:
			session.Deny(ask.Ask, refusal(tool, answer.Reason))
		case tool == agent.ToolQuestion:
			session.Answer(ask.Ask, answer.Answers)
		case tool == agent.ToolPlan:
			j.stretch.planApproved = true
			session.ApprovePlan(ask.Ask)
		default:
			if rule := ask.Consequence.Always; answer.Always && rule != nil {
				if err := j.sup.history.AddRule(history.FolderRule{Folder: j.job().Folder, Rule: *rule}); err != nil {
					logrus.WithError(err).Warn("could not store a rule")
				}
			}
			j.allow(ask.Ask, j.flightFor(ask.Ask), weighing{Consequence: ask.Consequence}, false)
		}
	})
}

func refusal(tool agent.Tool, reason string) string {
	note := noteDeclined
	switch tool {
	case agent.ToolQuestion:
		note = noteNoAnswers
	case agent.ToolPlan:
		note = noteReplan
	}
	if reason = strings.TrimSpace(reason); reason != "" {
		note += " They say: " + reason
	}
	return note
}
