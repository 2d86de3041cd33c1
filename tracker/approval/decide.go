package approval

import (
	"slices"

	"tickmark/agent"
	"tickmark/tracker"
)

// Situation is all that bears on a decision beside the call itself.
type Situation struct {
	Mode tracker.Mode
	// Planning is set while Claude Code is in its plan mode, and PlanApproved once the person has
	// approved a plan for this request.
	Planning, PlanApproved bool
	// Rules are the person's own Claude Code rules, and Remembered is set if one of their "Always"
	// answers covers the call.
	Rules      agent.OwnRules
	Remembered bool
	// Insisted, Cautious and NoAlways are as in the call's ask, if it has come to one.
	Insisted, Cautious, NoAlways bool
}

// Decision is what to do with a call. Claude Code runs in its edit mode, in which it lets edits and
// simple file commands through, and honours the person's allow rules. A decision tightens and loosens
// that to match the job's mode.
type Decision struct {
	// Force has Claude Code ask about the call, even where it would let it through.
	Force bool
	// Pass has Claude Code let it through, where it would ask.
	Pass bool
	// Allow lets a call that it asks about go ahead without the person.
	Allow bool
	// Ask is what to ask the person for, if that is more than the call itself.
	Ask *Unmet
	// OfferAlways lets the person's answer be remembered.
	OfferAlways bool
}

// Insists reports whether only the person can meet a need. With no fence, their own allow rules can meet some.
func (a Assessment) Insists(unmet Unmet) bool {
	return a.Fenced || unmet.Need != tracker.NeedPrograms && unmet.Need != tracker.NeedFolders
}

// Decide returns the decision on a call.
func Decide(s Situation, a Assessment) Decision {
	careful := s.Mode == tracker.AskAlways || s.Mode == tracker.PlanFirst && !s.PlanApproved
	// These risks are to something that the person believes to be safe.
	grave := a.Risk.Graver(tracker.RiskOutside)
	// Only the person's own answer, now, can let such a call through.
	strict := a.Changes && (careful || grave)
	mayChange := !s.Planning || !a.Changes
	switch insisted := slices.IndexFunc(a.Unmet, a.Insists); {
	case insisted >= 0:
		return Decision{Force: true, Ask: &a.Unmet[insisted], OfferAlways: !strict && !s.NoAlways && (!s.Insisted || s.Cautious)}
	case strict:
		return Decision{Force: true}
	case a.Remembers && !a.Escapes:
		// Claude Code lets through what is in its memory for this folder, and asks about any other.
		return Decision{}
	case a.Covered && !a.Escapes:
		// What Claude Code's safety checks fear, the fence stops.
		return Decision{Pass: mayChange, Allow: mayChange && (a.Fenced && s.Cautious || !s.Insisted && !s.Rules.Guarded)}
	}
	// The edit mode lets file commands through by its own reading of them, which may be bolder than ours.
	unsure := slices.ContainsFunc(a.Acts, func(act tracker.Act) bool { return onFiles(act.Kind) && (act.Unknown || act.Outside) })
	// Where the person has rules that ask or deny, Claude Code may be asking because of one.
	harmless := a.Contained && (!s.Rules.Guarded || a.Invited)
	decision := Decision{
		Force:       a.Escapes || a.Unknown || unsure && len(s.Rules.Allow) == 0 || a.Changes && s.Mode == tracker.PlanFirst && a.Risk != tracker.Undoable,
		Allow:       (harmless || s.Remembered) && !s.Insisted && mayChange,
		OfferAlways: !s.Insisted && !s.NoAlways,
	}
	if len(a.Unmet) > 0 && !a.Escapes && (!s.Insisted || s.Cautious) {
		decision.Ask = &a.Unmet[0]
	}
	return decision
}
