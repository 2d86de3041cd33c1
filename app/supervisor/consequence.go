package supervisor

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
)

// mostNamed is how many names an ask or a receipt carries for one act.
const mostNamed = 200

// weighing is what a request would do to the disk as it is now.
type weighing struct {
	tracker.Consequence
	// contained is set if all that it does is understood, inside the folder and undoable, and
	// attached if it reads one of the job's attachments.
	contained, attached bool
	// escapes is set if a path that looks to be inside the folder leads out of it, or may.
	escapes bool
}

var risks = []tracker.Risk{
	tracker.Undoable, tracker.RiskBeyond, tracker.RiskOutside, tracker.RiskNotSaved, tracker.RiskHistory, tracker.RiskNoCheckpoint,
}

func graver(risk, than tracker.Risk) bool {
	return slices.Index(risks, risk) > slices.Index(risks, than)
}

// raise keeps the gravest risk, and the files that it is about.
func (w *weighing) raise(risk tracker.Risk, names ...string) {
	if graver(risk, w.Risk) {
		w.Risk, w.AtRisk = risk, nil
	}
	if risk == w.Risk {
		w.AtRisk = appendNames(w.AtRisk, names...)
	}
}

func appendNames(names []string, more ...string) []string {
	for _, name := range more {
		if len(names) < mostNamed && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// weigh works out a request's consequence, and notes in its flight what it names.
func (j *Job) weigh(f *flight) weighing {
	w := weighing{contained: true, escapes: f.doubtful}
	f.named, f.elsewhere = names{}, nil
	for _, effect := range f.effects {
		act := tracker.Act{Kind: effect.Kind, Names: effect.Names, Unknown: effect.Unknown}
		for _, place := range f.reach(effect) {
			name, inside := relative(f.folder, place)
			switch {
			case inside:
				j.weighInside(&w, f, effect, name)
				name = cmp.Or(name, filepath.Base(f.folder))
			case !changing(effect) && holds(checkpoint.Resolve(j.attachments()), place):
				w.attached, name = true, filepath.Base(place)
			default:
				act.Outside, name = true, place
				weighOutside(&w, f, effect, place)
			}
			if len(effect.Names) == 0 {
				act.Names = appendNames(act.Names, name)
			}
		}
		j.weighUnnamed(&w, effect)
		w.addAct(act)
	}
	if f.changes() && f.Detaches {
		// It may act after the job's last look.
		w.raise(tracker.RiskBeyond)
	}
	if f.changes() && (j.job().Protection.Trouble != "" || !j.stretch.saved) {
		w.raise(tracker.RiskNoCheckpoint)
	}
	w.contained = w.contained && w.Risk == tracker.Undoable && len(f.effects) > 0
	return w
}

func (w *weighing) addAct(act tracker.Act) {
	for i, other := range w.Acts {
		if other.Kind == act.Kind && other.Outside == act.Outside {
			w.Acts[i].Names, w.Acts[i].Unknown = appendNames(slices.Clone(other.Names), act.Names...), other.Unknown || act.Unknown
			return
		}
	}
	w.Acts = append(w.Acts, act)
}

// startsPrograms lists names whose content makes some tool run commands later, or widens what Claude may do.
var startsPrograms = []string{".claude", ".claude.json", ".mcp.json", ".git", ".gitconfig", ".gitmodules", ".husky", ".vscode", ".idea", ".envrc"}

func (j *Job) weighInside(w *weighing, f *flight, effect command.Effect, name string) {
	parts := strings.Split(strings.ToLower(name), "/")
	// A tool would take a matched name that starts with a dash for an option.
	if effect.Glob && strings.HasPrefix(parts[len(parts)-1], "-") {
		w.contained = false
	}
	if !changing(effect) {
		return
	}
	f.named.add(name)
	if slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(startsPrograms, part) }) {
		w.contained = false
	}
	if slices.Contains(parts, ".git") {
		w.raise(tracker.RiskHistory, name)
	}
	for _, gap := range j.chores.gaps {
		switch {
		case gap.Reason == checkpoint.GapRebuilt || !overlap(name, gap.Path):
		case gap.Reason != checkpoint.GapGit:
			w.raise(tracker.RiskNotSaved, gap.Path)
		case effect.Kind != command.Write || f.copiesHistory:
			w.raise(tracker.RiskHistory, gap.Path)
		}
	}
}

func weighOutside(w *weighing, f *flight, effect command.Effect, place string) {
	w.contained = false
	if !changing(effect) {
		return
	}
	f.elsewhere = appendNames(f.elsewhere, place)
	w.raise(tracker.RiskOutside, place)
	w.escapes = w.escapes || slices.ContainsFunc(effect.Paths, func(path string) bool { return holds(f.folder, path) })
	if effect.Kind == command.Write {
		return
	}
	_, err := os.Lstat(filepath.Join(place, ".git"))
	if err == nil || strings.EqualFold(filepath.Base(place), ".git") {
		w.raise(tracker.RiskHistory, place)
	}
	if holds(place, f.folder) {
		w.raise(tracker.RiskNotSaved, place)
	}
}

// weighUnnamed allows for what an effect can do beside the paths that it names.
func (j *Job) weighUnnamed(w *weighing, effect command.Effect) {
	w.contained = w.contained && !effect.Unknown
	switch {
	case effect.Kind == command.DiscardHistory:
		w.raise(tracker.RiskHistory)
	case effect.Kind == command.Network:
		w.raise(tracker.RiskBeyond)
	case effect.Unknown && changing(effect):
		w.raise(tracker.RiskBeyond)
		for _, gap := range j.chores.gaps {
			if personal(gap) {
				w.raise(tracker.RiskNotSaved, gap.Path)
			} else if gap.Reason == checkpoint.GapGit && effect.Kind == command.Delete {
				w.raise(tracker.RiskHistory, gap.Path)
			}
		}
	}
}

// personal reports whether a gap leaves a file of the person's unsaved.
func personal(gap checkpoint.Gap) bool {
	return gap.Reason != checkpoint.GapGit && gap.Reason != checkpoint.GapRebuilt && gap.Reason != checkpoint.GapSpecial
}
