package approval

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tickmark/agent"
	"tickmark/agent/fence/limits"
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
	// Invited if it reaches something beside that folder which the job has been given.
	Contained, Invited bool
	// Covered is set if it has all the leave that it needs to run a program.
	Covered bool
	// Unmet lists what it needs beside that, in the order in which to ask.
	Unmet []Unmet
	// Exit is set if it leaves the fence, and Installs if it installs inside it.
	Exit, Installs bool
	// Temporary is set for an edit in the system's temporary folder, which the fence's programs cannot read.
	Temporary bool
	// Unknown is set for a tool, or an option of one, whose reach is not known.
	Unknown bool
	// Remembers is set for an edit of what Claude keeps in mind from job to job.
	Remembers bool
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
	given  Given
	// read lists what it reads outside the folder.
	read []string
	// written and removed name what it changes inside the folder with no fence. A move counts as removing both ends.
	written, removed []string
	gaps             []checkpoint.Gap
	gitReaches       func() []string
	// copiesHistory is set if the call copies a .git, which could land on another.
	copiesHistory bool
}

// Assess works out the call's consequence. Once ctx has ended, the result means nothing.
func (a *Action) Assess(ctx context.Context, given Given) Assessment {
	s := assessor{action: a, given: given, Changes: a.Changes(), Contained: len(a.effects) > 0, Detaches: a.manner.Detaches}
	if given.Coverage != nil {
		s.gaps = given.Coverage.Gaps
	}
	s.gitReaches = sync.OnceValue(func() []string {
		return limits.GitReaches(a.places.Home, slices.Concat(a.places.Folders().Changeable(), a.places.Repositories(s.gaps))...)
	})
	if given.Fence != nil && a.call.Tool == agent.ToolShell {
		// The wrapper is only put in front of Bash.
		s.Exit = a.call.Unfenced || a.call.PowerShell
		s.Fenced = !s.Exit
	}
	s.Unknown = a.call.Unknown()
	s.Exit = s.Exit || given.Fence != nil && a.call.Unusual() && a.call.Command != ""
	effects := a.expand(ctx)
	if s.Changes && !s.Fenced {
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
	s.addGaps()
	if s.Changes && s.Detaches {
		// It may act after the job's last capture.
		s.raise(tracker.RiskBeyond)
	}
	if s.Fenced {
		// Whatever it says, it can do nothing that would not be undone.
		s.Risk, s.AtRisk, s.Elsewhere, s.Escapes = tracker.Undoable, nil, nil, false
		s.Acts = slices.DeleteFunc(s.Acts, func(act tracker.Act) bool { return act.Outside && onFiles(act.Kind) })
	}
	if s.Changes && given.Coverage == nil {
		s.raise(tracker.RiskNoCheckpoint)
	}
	if tool := a.call.Tool; tool == agent.ToolRead || tool == agent.ToolSearch {
		// Claude Code only asks about a read that leaves the folder by its own reckoning, which is the one that counts.
		s.Contained = s.Contained && s.Invited && !strings.Contains(a.call.FilePattern(), "..") && !strings.Contains(a.call.FilePattern(), "{")
	}
	s.Contained = s.Contained && s.Risk == tracker.Undoable
	s.addNeeds(ctx)
	return s.Assessment
}

func (s *assessor) addEffect(effect command.Effect) {
	folders := s.action.places.Folders()
	act := tracker.Act{Kind: effect.Kind, Names: effect.Names, Unknown: effect.Unknown}
	for _, place := range s.action.reach(effect) {
		name, inside := folders.Name(place)
		switch {
		case inside:
			s.addInside(effect, name)
			name, s.Invited = cmp.Or(name, filepath.Base(folders.Folder)), s.Invited || !paths.Holds(folders.Folder, place)
		case s.given.Fence != nil && paths.Holds(s.given.Fence.Scratch(), place), !changing(effect) && s.mayRead(place):
			s.Invited, name = true, filepath.Base(place)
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
	if !changing(effect) || s.Fenced {
		return
	}
	if effect.Kind == command.Write && s.sharesContent(name) {
		s.raise(tracker.RiskLinked, name)
	}
	if slices.ContainsFunc(parts, startsPrograms) {
		s.Contained = false
	}
	if s.wouldRun(name) {
		s.raise(tracker.RiskRuns, name)
	}
	if slices.Contains(parts, ".git") {
		s.raise(tracker.RiskHistory, name)
	}
	if effect.Kind == command.Write {
		s.written = append(s.written, name)
	} else {
		s.removed = append(s.removed, name)
	}
}

// addGaps allows for the unsaved files that the call's changes in the folder touch.
func (s *assessor) addGaps() {
	if len(s.written)+len(s.removed) == 0 {
		return
	}
	// Unlike the other two, writtenInto leaves out what lies below a name.
	written, removed, writtenInto := paths.SetOf(s.written), paths.SetOf(s.removed), paths.Set{}
	for _, name := range s.written {
		writtenInto.Add(name)
	}
	copiesOnlyFiles := s.action.copiesOnlyFiles()
	for _, gap := range s.gaps {
		risk, atRisk := tracker.RiskNotSaved, written.Has(gap.Path)
		if gap.Reason == checkpoint.GapGit {
			risk, atRisk = tracker.RiskHistory, atRisk && s.copiesHistory
		} else if gap.Reason == checkpoint.GapRebuilt && copiesOnlyFiles {
			atRisk = writtenInto.Has(gap.Path) // A file that is copied into a folder keeps clear of a gap further down.
		}
		if atRisk || removed.Has(gap.Path) {
			s.raise(risk, gap.Path)
		}
	}
}

func (s *assessor) wouldRun(name string) bool {
	folder, name := s.action.places.Folders().Split(name)
	path := filepath.Join(folder, name)
	return limits.WouldRun(folder, name, s.action.call.Tool == agent.ToolShell) ||
		slices.ContainsFunc(s.gitReaches(), func(reached string) bool { return paths.Holds(reached, path) })
}

// sharesContent reports whether a file has a hard link, which a write to it changes too.
func (s *assessor) sharesContent(name string) bool {
	return paths.HardLinks(s.action.places.Folders().Abs(name)) > 1
}

func (s *assessor) addOutside(effect command.Effect, place string) {
	s.Contained = false
	if !changing(effect) {
		s.read = appendNames(s.read, place)
		return
	}
	s.Temporary = s.given.Fence != nil && s.action.call.Tool != agent.ToolShell && s.action.places.temporary(place)
	s.Remembers = s.action.call.Tool != agent.ToolShell && len(s.Elsewhere) == 0 && agent.IsMemory(place) && paths.Holds(paths.Real(s.action.places.Config), place)
	s.Elsewhere = appendNames(s.Elsewhere, place)
	s.raise(tracker.RiskOutside, place)
	folders := s.action.places.Folders()
	s.Escapes = s.Escapes || slices.ContainsFunc(effect.Paths, func(path string) bool {
		_, inside := folders.Name(path)
		return inside
	})
	if effect.Kind == command.Write {
		return
	}
	_, err := os.Lstat(filepath.Join(place, ".git"))
	if err == nil || strings.EqualFold(filepath.Base(place), ".git") {
		s.raise(tracker.RiskHistory, place)
	}
	if slices.ContainsFunc(folders.Changeable(), func(folder string) bool { return paths.Holds(place, folder) }) {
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
