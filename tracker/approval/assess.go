package approval

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tickmark/agent"
	"tickmark/tracker"
	"tickmark/tracker/checkpoint"
	"tickmark/tracker/command"
	"tickmark/tracker/paths"
)

// mostNamed is how many names an ask or a receipt carries for one act.
const mostNamed = 200

// Assessment is what a call would do to the disk as it is now.
type Assessment struct {
	tracker.Consequence
	// Changes is set if it can change files.
	Changes bool
	// Contained is set if all that it does is understood, inside the folder and undoable, and
	// Attached if it reads one of the job's attachments.
	Contained, Attached bool
	// Escapes is set if a path that looks to be inside the folder leads out of it, or may.
	Escapes bool

	// Elsewhere holds what it says that it changes outside the folder.
	Elsewhere []string
	// Program is set if it can change files that it does not name.
	Program bool
	// Detaches is set if a part of it goes on after the call has returned.
	Detaches bool
}

// assessor holds an assessment while it is being made.
type assessor struct {
	Assessment
	action *Action
	gaps   []checkpoint.Gap
	// copiesHistory is set if the call copies a .git, which could land on another.
	copiesHistory bool
}

// Assess works out the call's consequence, given what the folder's checkpoint covers. That is nil if
// there is none. Once ctx has ended, the result means nothing.
func (a *Action) Assess(ctx context.Context, coverage *checkpoint.Coverage) Assessment {
	s := assessor{action: a, Assessment: Assessment{Changes: a.Changes(), Contained: len(a.effects) > 0, Detaches: a.manner.Detaches}}
	if coverage != nil {
		s.gaps = coverage.Gaps
	}
	effects := a.expand(ctx)
	if s.Changes {
		s.Escapes, s.copiesHistory = a.hidesLinks(ctx, effects), a.copiesHistory(ctx, effects)
	}
	hidden := s.Escapes
	for _, effect := range effects {
		if changing(effect) {
			effect.Unknown = effect.Unknown || hidden
			s.Program = s.Program || effect.Unknown
		}
		s.addEffect(effect)
	}
	if s.Changes && s.Detaches {
		// It may act after the job's last capture.
		s.raise(tracker.RiskBeyond)
	}
	if s.Changes && coverage == nil {
		s.raise(tracker.RiskNoCheckpoint)
	}
	if tool := a.call.Tool; tool == agent.ToolRead || tool == agent.ToolSearch {
		// Claude Code only asks about a read that leaves the folder by its own reckoning, which is the one that counts.
		s.Contained = s.Contained && s.Attached && !strings.Contains(a.call.FilePattern(), "..") && !strings.Contains(a.call.FilePattern(), "{")
	}
	s.Contained = s.Contained && s.Risk == tracker.Undoable
	return s.Assessment
}

func (s *assessor) addEffect(effect command.Effect) {
	folder := s.action.places.Folder
	act := tracker.Act{Kind: effect.Kind, Names: effect.Names, Unknown: effect.Unknown}
	for _, place := range s.action.reach(effect) {
		name, inside := paths.Relative(folder, place)
		switch {
		case inside:
			s.addInside(effect, name)
			name = cmp.Or(name, filepath.Base(folder))
		case !changing(effect) && paths.Holds(paths.Real(s.action.places.Attachments), place):
			s.Attached, name = true, filepath.Base(place)
		default:
			act.Outside, name = true, place
			s.addOutside(effect, place)
		}
		if len(effect.Names) == 0 {
			act.Names = appendNames(act.Names, name)
		}
	}
	s.addUnnamed(effect)
	for i, other := range s.Acts {
		if other.Kind == act.Kind && other.Outside == act.Outside {
			s.Acts[i].Names, s.Acts[i].Unknown = appendNames(slices.Clone(other.Names), act.Names...), other.Unknown || act.Unknown
			return
		}
	}
	s.Acts = append(s.Acts, act)
}

// startsPrograms reports whether what has this name makes some tool run commands later, or widens what Claude may do.
func startsPrograms(name string) bool {
	return agent.IsSettings(name) || slices.Contains([]string{".git", ".gitconfig", ".gitmodules", ".husky", ".vscode", ".idea", ".envrc"}, name)
}

func (s *assessor) addInside(effect command.Effect, name string) {
	parts := strings.Split(strings.ToLower(name), "/")
	// A tool would take a matched name that starts with a dash for an option.
	if effect.Glob && strings.HasPrefix(parts[len(parts)-1], "-") {
		s.Contained = false
	}
	if !changing(effect) {
		return
	}
	if effect.Kind == command.Write && s.sharesContent(name) {
		s.raise(tracker.RiskLinked, name)
	}
	if slices.ContainsFunc(parts, startsPrograms) {
		s.Contained = false
	}
	if slices.Contains(parts, ".git") {
		s.raise(tracker.RiskHistory, name)
	}
	for _, gap := range s.gaps {
		switch {
		case !paths.Overlap(name, gap.Path):
		case gap.Reason == checkpoint.GapRebuilt && effect.Kind == command.Write && s.action.manner.Copies && s.copiesBeside(name, gap.Path):
		case gap.Reason != checkpoint.GapGit:
			s.raise(tracker.RiskNotSaved, gap.Path)
		case effect.Kind != command.Write || s.copiesHistory:
			s.raise(tracker.RiskHistory, gap.Path)
		}
	}
}

// copiesBeside reports whether what is copied into a folder keeps clear of a gap further down.
func (s *assessor) copiesBeside(dir, gap string) bool {
	return !paths.Holds(gap, dir) && !slices.ContainsFunc(s.action.effects, func(effect command.Effect) bool {
		return effect.Kind == command.Read && (effect.Unknown || effect.Glob || slices.ContainsFunc(effect.Paths, isDir))
	})
}

// sharesContent reports whether a file has a hard link, which a write to it changes too.
func (s *assessor) sharesContent(name string) bool {
	return paths.HardLinks(filepath.Join(s.action.places.Folder, name)) > 1
}

func (s *assessor) addOutside(effect command.Effect, place string) {
	s.Contained = false
	if !changing(effect) {
		return
	}
	s.Elsewhere = appendNames(s.Elsewhere, place)
	s.raise(tracker.RiskOutside, place)
	s.Escapes = s.Escapes || slices.ContainsFunc(effect.Paths, func(path string) bool { return paths.Holds(s.action.places.Folder, path) })
	if effect.Kind == command.Write {
		return
	}
	_, err := os.Lstat(filepath.Join(place, ".git"))
	if err == nil || strings.EqualFold(filepath.Base(place), ".git") {
		s.raise(tracker.RiskHistory, place)
	}
	if paths.Holds(place, s.action.places.Folder) {
		s.raise(tracker.RiskNotSaved, place)
	}
}

// addUnnamed allows for what an effect can do beside the paths that it names.
func (s *assessor) addUnnamed(effect command.Effect) {
	s.Contained = s.Contained && !effect.Unknown
	switch {
	case effect.Kind == command.DiscardHistory:
		s.raise(tracker.RiskHistory)
	case effect.Kind == command.Network:
		s.raise(tracker.RiskBeyond)
	case effect.Unknown && changing(effect):
		s.raise(tracker.RiskBeyond)
		for _, gap := range s.gaps {
			// A program may be the tool that rebuilds a folder. A file command never is.
			if gap.Personal() || gap.Reason == checkpoint.GapRebuilt && onFiles(effect.Kind) {
				s.raise(tracker.RiskNotSaved, gap.Path)
			} else if gap.Reason == checkpoint.GapGit && effect.Kind == command.Delete {
				s.raise(tracker.RiskHistory, gap.Path)
			}
		}
	}
}

// raise keeps the gravest risk, and the files that it is about.
func (s *assessor) raise(risk tracker.Risk, names ...string) {
	if risk.Graver(s.Risk) {
		s.Risk, s.AtRisk = risk, nil
	}
	if risk == s.Risk {
		s.AtRisk = appendNames(s.AtRisk, names...)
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
