package supervisor

import (
	"slices"

	"tickmark/tracker"
	"tickmark/tracker/history"
)

// Claude Code runs in its edit mode, in which it lets edits and simple file commands through, and
// honours the person's allow rules. The functions here tighten and loosen that to match the job's mode.

// grave reports whether a risk is to something that the person believes to be safe.
func grave(risk tracker.Risk) bool {
	return risk == tracker.RiskNotSaved || risk == tracker.RiskHistory || risk == tracker.RiskNoCheckpoint
}

// strict reports whether only the person's own answer, now, can let a call through.
func (j *Job) strict(f *flight, weighed weighing) bool {
	mode := j.job().Options.Mode
	careful := mode == tracker.AskAlways || mode == tracker.PlanFirst && !j.stretch.planApproved
	return f.changes() && (careful || grave(weighed.Risk))
}

// insists reports whether a call must come up for approval even where an allow rule covers it.
func (j *Job) insists(f *flight, weighed weighing) bool {
	// The edit mode lets file commands through by its own reading of them, which may be bolder than ours.
	unsure := slices.ContainsFunc(weighed.Acts, func(act tracker.Act) bool { return onFiles(act.Kind) && (act.Unknown || act.Outside) })
	return j.strict(f, weighed) || weighed.escapes || unsure && len(j.job().Rules.Allow) == 0 ||
		j.job().Options.Mode == tracker.PlanFirst && weighed.Risk != tracker.Undoable
}

// permits reports whether a call that came up for approval may go ahead without the person.
func (j *Job) permits(f *flight, weighed weighing) bool {
	if j.strict(f, weighed) || f.planning && f.changes() {
		return false
	}
	// Where the person has rules that ask or deny, Claude Code may be asking because of one.
	if weighed.contained && (!j.job().Rules.Guarded || weighed.attached) {
		return true
	}
	rule := ruleFor(&f.request)
	if rule == nil {
		return false
	}
	allowed, _ := j.sup.history.Allows(history.FolderRule{Folder: j.job().Folder, Rule: *rule})
	return allowed
}
